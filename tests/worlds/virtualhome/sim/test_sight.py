from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from tests.worlds.virtualhome.homes import edges, node, read_value, small_home


def seen_after(program, nodes=(), more_edges=""):
    """The classes in view after steps such as "Walk 5, Grab 5"."""
    home = small_home()
    home["nodes"] += nodes
    home["edges"] += edges(more_edges)
    simulator = GraphSimulator(read_value(home))
    for verb, *numbers in [step.split() for step in program.split(",") if step]:
        assert simulator.step(f"[{verb}]" + "".join(f" <thing> ({number})" for number in numbers)).ok
    return {name.split(".")[0] for name in simulator.in_view()}


def test_the_agent_sees_its_own_room_and_no_other():
    assert seen_after("Walk 3") == {"bedroom", "sofa", "tv", "lamp", "shirt", "book", "keyboard", "man", "painting"}


def test_what_is_shut_away_is_seen_once_it_is_opened():
    nested = [node(40, "tray"), node(41, "egg", "GRABBABLE"), node(42, "pip")], "40 INSIDE 6, 41 ON 40, 42 INSIDE 7"
    contents = {"apple", "tray", "egg", "pip"}
    assert seen_after("Walk 6, Open 6", *nested) - seen_after("", *nested) == contents
    assert seen_after("Walk 6, Open 6, Close 6", *nested).isdisjoint(contents)


def test_a_thing_is_seen_where_it_is_although_its_room_edge_lags():
    carried = "Walk 5, Grab 5, Walk 20"
    assert "cup" in seen_after(carried)
    for put_down in "PutBack 5 20", "PutIn 5 20", "Drop 5":
        assert "cup" in seen_after(f"{carried}, {put_down}")
        assert "cup" not in seen_after(f"{carried}, {put_down}, Walk 2")


def test_a_thing_that_is_put_on_itself_is_still_seen():
    assert "cup" in seen_after("Walk 5, Grab 5, PutBack 5 5")


def test_what_lies_on_furniture_is_seen_although_the_graph_has_the_furniture_inside_something():
    assert "cup" in seen_after("", more_edges="4 INSIDE 6")


def test_another_character_is_seen_with_what_it_holds():
    other = [node(40, "character")], "40 INSIDE 3, 40 HOLDS_LH 16"
    assert {"character", "towel"} <= seen_after("Walk 3", *other)
    assert {"character", "towel"}.isdisjoint(seen_after("", *other))


def test_a_door_is_seen_from_both_sides():
    door = [node(40, "door")], "40 INSIDE 2, 40 BETWEEN 2, 40 BETWEEN 3"
    assert "door" in seen_after("", *door) & seen_after("Walk 3", *door)


def test_closed_curtains_that_are_inside_each_other_are_seen():
    curtains = [node(number, "curtain", "CAN_OPEN", "CLOSED") for number in (40, 41)]
    assert "curtain" in seen_after("", curtains, "40 INSIDE 41, 41 INSIDE 40, 40 INSIDE 2, 41 INSIDE 2")
