"""VirtualHome's own goal formats: EAI's, Watch-And-Help's, and a final graph."""

import pytest

import groundplan
from groundplan import InputError
from groundplan.model.formula import show
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from tests.support import APARTMENT, instance_of
from tests.worlds.virtualhome.homes import node, read_value, small_home


def edge(source, relation, target):
    return {"from_id": source, "relation_type": relation, "to_id": target}


def after(*program, home=None):
    simulator = GraphSimulator(read_value(home or small_home()))
    assert all(simulator.step(line).ok for line in program)
    return simulator.snapshot().to_document()


def nobody_home():
    home = small_home()
    return {"nodes": home["nodes"][1:], "edges": [item for item in home["edges"] if item["from_id"] != 1]}


@pytest.mark.parametrize(
    ("goal", "meaning"),
    [
        ({"goal": [{"id": "21", "state": "on"}] * 2}, "switched_on(tv.21)"),
        ([edge(5, "inside", 6), edge(1, "HOLDS_LH", 24)], "inside(cup.5, fridge.6) and holding_left(book.24)"),
        ([edge(20, "CLOSE", 1), {"id": 1, "state": "SITTING"}], "near(sofa.20) and seated()"),
        ({"vh_goal": {"goal": [], "actions": ["LOOKAT|WATCH", "GRAB"]}}, "(did(look_at) or did(watch)) then did(grab)"),
        ({"on_cup_20": 1, "inside_apple_6": 0, "turnOn_21": 1}, "on(cup.5, sofa.20) and switched_on(tv.21)"),
        (
            {"holds_book_1": 1, "sit_1_20": 1, "close_sofa_1": 1},
            "holding(book.24) and sitting(sofa.20) and near(sofa.20)",
        ),
        ({"on_cup_couch": {"count": 1}, "sit_sofa": [1, True, 2]}, "on(cup.5, sofa.20) and sitting(sofa.20)"),
        ({"0": {"holds_book": 1}, "1": {"holds_book": 1}}, "holding(book.24)"),
        ({"on_cup_20": [1, True, 60], "holds_cup_1": [1, False, 2]}, "on(cup.5, sofa.20)"),
        ({"holds_book": {"count": 1, "final": True}, "holds_yak": {"count": 1, "final": False}}, "holding(book.24)"),
        ({"offOn_cup_4": 1, "offInside_7_6": [1, True, 2]}, "not on(cup.5, table.4) and not inside(apple.7, fridge.6)"),
        ({"offOn_cup_4": 0, "offOn_yak_4": 0, "offOn_knife_4": [1, 0, 2]}, "not on(cup.5, table.4)"),
    ],
)
def test_a_goal_means_what_its_benchmark_means(goal, meaning):
    assert show(instance_of(goal, small_home()).goal) == meaning
    assert groundplan.plan(small_home(), goal).status == "solved"


def test_a_count_asks_for_that_many_in_one_place():
    program = groundplan.plan(APARTMENT, {"on_cupcake_91": 2}).actions
    assert groundplan.validate(APARTMENT, program, "count(2, on(cupcake, coffeetable))").passed
    assert groundplan.validate(APARTMENT, program[:-1], {"on_cupcake_91": 2}).goal_met is False
    assert groundplan.plan(APARTMENT, {"on_cupcake_91": 3}).status == "unsolvable"


def test_off_asks_that_none_be_left_whatever_the_count():
    home = small_home()
    home["nodes"].append(node(40, "cup", "GRABBABLE"))
    home["edges"] += [edge(40, "ON", 4), edge(40, "INSIDE", 2)]
    program = groundplan.plan(home, {"offOn_cup_4": 1}).actions
    assert groundplan.validate(home, program, "not on(cup.5, table) and not on(cup.40, table)").passed


def test_class_names_may_hold_underscores():
    home = small_home()
    home["nodes"] += [node(40, "food_egg"), node(41, "coffee_table")]
    assert show(instance_of({"on_food_egg_coffee_table": 1}, home).goal) == "on(food_egg.40, coffee_table.41)"


@pytest.mark.parametrize("goal", [{"holds_book_65": 1}, [edge(65, "HOLDS_RH", 24)]])
def test_an_added_character_takes_the_id_that_the_goal_gives_it(goal):
    result = groundplan.plan(nobody_home(), goal)
    assert result.status == "solved"
    assert result.assumptions == ["the scene has no character, so one was added, with id 65"]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ([{"id": 99, "state": "ON"}], r"goal\[0\]: the scene has no node with the id 99"),
        ([{"id": 21, "state": "ONN"}], "unknown state 'ONN'; nearest: ON"),
        ([edge(5, "INSID", 6)], "unknown relation 'INSID'; nearest: INSIDE"),
        ([edge(5, "HOLDS_RH", 6)], "HOLDS_RH is said of cup.5"),
        ([{"relation_type": "ON", "from_id": 5}], "'to_id' is missing"),
        ({"actions": ["STIR"]}, r"actions\[0\]: unknown verb 'STIR'"),
        ({"under_cup_4": 1}, "unknown predicate 'under'"),
        ({"on_cupp_4": 1}, "the scene has no 'cupp'; nearest: cup"),
        ({"offOn_cupp_4": 1}, "the scene has no 'cupp'; nearest: cup"),
        ({"on_cup_4": [1, "no", 2]}, "on_cup_4: expected true or false for whether it is mandatory, found 'no'"),
        ({"on_cup_4": "many"}, "expected a count"),
        ({"0": {"holds_book": 1}, "1": {"holds_cup": 1}}, "holds 2 different goals"),
    ],
)
def test_a_bad_goal_names_the_place_and_the_cause(goal, message):
    with pytest.raises(InputError, match=message):
        groundplan.plan(small_home(), goal)


def test_a_final_graph_asks_for_what_changed_and_not_for_how():
    fetch = ["[Walk] <cup> (5)", "[Grab] <cup> (5)", "[Walk] <sofa> (20)", "[PutBack] <cup> (5) <sofa> (20)"]
    final = after(*fetch, "[Sit] <sofa> (20)", "[StandUp]", "[Walk] <tv> (21)", "[SwitchOn] <tv> (21)")
    pair = {"init_graph": small_home(), "final_graph": final}
    for instance in instance_of(None, pair), instance_of(final, small_home()), instance_of(pair, small_home()):
        assert show(instance.goal) == "on(cup.5, sofa.20) and switched_on(tv.21)"
    assert len(groundplan.plan(pair).actions) == 6


def test_a_final_graph_may_ask_only_to_let_go_or_to_change_rooms():
    holding = after("[Walk] <cup> (5)", "[Grab] <cup> (5)")
    assert show(instance_of(after("[Drop] <cup> (5)", home=holding), holding).goal) == "not holding_right(cup.5)"
    assert show(instance_of(after("[Walk] <bedroom> (3)"), small_home()).goal) == "inside(agent, bedroom.3)"


def test_a_final_graph_of_another_scene_is_bad_input():
    final = small_home()
    final["nodes"].append(node(40, "radio", states="ON"))
    with pytest.raises(InputError, match=r"the final graph has radio\.40, which the scene lacks"):
        groundplan.plan(small_home(), final)
