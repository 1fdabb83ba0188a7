import pytest

import groundplan
from groundplan import InputError
from tests.worlds.virtualhome.homes import edges, needs_official, node, small_home
from tests.worlds.virtualhome.loopback import StandIn, client_of

pytestmark = needs_official
pytest.importorskip("requests", reason="VirtualHome's client needs requests")


def two_cups():
    home = small_home()
    return {"nodes": [*home["nodes"], node(40, "cup", "GRABBABLE")], "edges": home["edges"] + edges("40 INSIDE 3")}


def execute(unity, goal, **options):
    with client_of(unity) as client:
        return groundplan.execute(client, goal, **options)


def test_a_goal_is_reached_and_checked_in_the_simulators_own_graph():
    unity = StandIn(small_home())
    goal = "did(grab, apple) then on(apple, table) and closed(fridge) and sitting(sofa)"
    result = execute(unity, goal, client_arguments={"skip_animation": True})
    assert (result.status, result.validated_by, unity.settings["skip_animation"]) == ("solved", "live", True)
    assert unity.simulator.holds(("on", "apple.7", "table.4"))
    assert groundplan.validate(small_home(), result.actions, goal, target="unity").passed


@pytest.mark.parametrize(
    ("fault", "cause"), [("failing", "Cannot reach it"), ("ignored", "the scene does not show it")]
)
def test_a_step_that_fails_or_only_seems_to_run_is_avoided(fault, cause):
    unity = StandIn(two_cups(), **{fault: ["[Grab] <cup> (5)"]})
    result = execute(unity, "on(cup, plate)")
    assert result.status == "solved"
    assert result.assumptions == [f"grab(cup.5) failed ({cause})"]
    assert unity.simulator.holds(("on", "cup.40", "plate.12"))


def test_with_no_way_round_a_failure_it_gives_up():
    result = execute(StandIn(small_home(), failing=["[SwitchOn]"]), "switched_on(tv)")
    assert (result.status, result.actions, result.validated_by) == ("gave_up", ["<char0> [Walk] <tv> (21)"], None)
    assert result.reason.startswith("switch_on(tv.21) failed (Cannot reach it); no other way was found")


def test_success_is_not_taken_on_trust():
    result = execute(StandIn(small_home(), ignored=["[Walk]"]), "inside(agent, bedroom)", attempts=2)
    assert result.reason == "after 2 plan(s), the simulator's scene does not meet inside(agent, bedroom.3)"


def test_characters_are_added_and_only_the_part_that_failed_is_avoided():
    home = two_cups()
    empty = {"nodes": home["nodes"][1:], "edges": [edge for edge in home["edges"] if edge["from_id"] != 1]}
    unity = StandIn(empty, failing=["[Grab] <cup> (5)"])
    result = execute(unity, "on(cup, plate) and on(book, table)", agents=2)
    assert (result.status, unity.characters) == ("solved", 2)
    assert result.assumptions == ["grab(cup.5) failed (Cannot reach it)"]
    assert "|" in result.actions[0]


@pytest.mark.parametrize("recording", [False, True])
def test_a_refused_step_is_not_done_although_another_character_succeeded(recording):
    home = small_home()
    home["nodes"].append(node(50, "character"))
    unity = StandIn(home, failing=["[Touch]"])
    result = execute(unity, "did(touch, tv)", client_arguments={"recording": recording})
    assert (result.status, result.actions) == ("gave_up", ["<char0> [Walk] <tv> (21)"])
    assert result.reason.startswith("touch(tv.21) failed (Cannot reach it)")


def test_a_failure_that_is_no_characters_own_fails_the_step():
    unity = StandIn(small_home())
    unity.render_script = lambda *_: (False, "Error parsing script: no such verb")
    assert "(Error parsing script: no such verb)" in execute(unity, "did(touch, tv)", attempts=1).reason


def test_a_new_plan_knows_what_earlier_steps_have_named():
    unity = StandIn(two_cups(), failing=["[Grab] <cup> (5)"])
    result = execute(unity, "did(walk, tv) then holding(cup) then (sitting(sofa) and did(watch, tv))")
    assert result.status == "solved"
    assert result.actions[-1] == "<char0> [Watch] <tv> (21)"
    assert result.actions.count("<char0> [Walk] <tv> (21)") == 1


def test_anything_else_is_not_a_client():
    with pytest.raises(InputError, match="a dict is not the client of a simulator"):
        groundplan.execute(small_home(), "switched_on(tv)")
