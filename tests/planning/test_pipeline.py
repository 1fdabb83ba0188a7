import json

import pytest

import groundplan
from tests.support import APARTMENT, APARTMENT_TASKS, needs_official, read_rows, run_command


def plan(goal, **options):
    return groundplan.plan(APARTMENT, goal, **options)


def verbs(result):
    return " ".join(line[1 : line.index("]")] for line in result.actions)


@needs_official
def test_the_bundled_tasks_are_solved_for_the_official_simulator():
    results = groundplan.solve(APARTMENT_TASKS, simulator="official")
    assert [result.id for result in results if result.status != "solved"] == ["impossible"]
    assert {result.validated_by for result in results if result.status == "solved"} == {"official"}


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("closed(fridge)", ""),
        ("switched_on(tablelamp.111)", "Walk PlugIn SwitchOn"),
        ("holding(keys)", "Walk Open Walk Open Grab"),
        ("sitting(chair.146)", "Walk Grab Walk Sit"),
        ("holding_left(apple.74)", "Walk Grab Walk Grab"),
        ("inside(water, cup.95)", "Walk Grab Walk Pour"),
        ("wearing(clothesshirt.147)", "Walk Grab PutOn"),
        ("on(apple.74, ceilinglamp.4)", "Walk Grab Walk PutBack"),
        ("on(apple.74, bed) and on(peach, bed)", "Walk Grab Walk Grab Walk PutBack PutBack"),
        ("did(drink, cup.95) then sitting(sofa)", "Walk Grab Drink Walk Sit"),
        ("switched_on(tv) then open(closet)", "Walk SwitchOn Walk Open"),
        ("inside(peach, bedroom)", "Walk Grab Walk Walk PutBack"),
        ("not inside(agent, livingroom)", "Walk"),
        ("inside(peach, microwave) and switched_on(microwave)", "Walk Grab Walk Open PutIn Close SwitchOn"),
        ("open(closet) then closed(closet)", "Walk Open Close"),
        ("sitting(sofa) and switched_on(tv) and did(watch, tv)", "Walk SwitchOn Walk Sit Watch"),
    ],
)
def test_plans_are_ones_a_person_would_accept(goal, expected):
    assert verbs(plan(goal)) == expected


def test_every_verb_can_be_asked_for():
    for verb in groundplan.inspect(APARTMENT)["verbs"]:
        result = plan(f"did({verb})")
        assert verbs(result).lower().endswith(verb.replace("_", "")), result
        assert "<character>" not in result.actions[-1]


def test_full_hands_are_emptied_onto_furniture():
    full = ["[Walk] <apple> (74)", "[Grab] <apple> (74)", "[Walk] <peach> (75)", "[Grab] <peach> (75)"]
    parked = [line for line in plan("open(closet)", after=full).actions if "PutBack" in line]
    assert len(parked) == 1
    assert any(word in parked[0] for word in ("table", "counter", "nightstand", "shelf", "desk"))


def test_a_thing_that_is_to_leave_a_room_ends_up_in_another():
    episode = groundplan.Episode(APARTMENT, "not inside(peach, kitchen)")
    last = [episode.step(action) for action in episode.expert().actions][-1]
    assert last.goal_met and last.changes.added[0].startswith("on(peach.75")
    assert "inside kitchen" not in episode.observe().splitlines()[0]


@pytest.mark.parametrize("simulator", ["builtin", pytest.param("official", marks=needs_official)])
def test_only_the_last_seat_taken_is_sat_on(simulator):
    def sat_on(*seats):
        program = [line for seat in seats for line in ("[StandUp]", f"[Walk] {seat}", f"[Sit] {seat}")][1:]
        return groundplan.validate(APARTMENT, program, "sitting(sofa)", simulator=simulator).goal_met

    sofa, bed = "<sofa> (89)", "<bed> (129)"
    assert (sat_on(sofa, bed), sat_on(sofa, bed, sofa)) == (False, True)


def test_with_several_agents_character_is_a_class():
    result = plan("count(2, sitting(character, sofa))", agents=2)
    assert "".join(result.actions).count("[Sit] <sofa>") == 2


def test_two_counts_of_one_class_take_different_instances():
    result = plan("count(2, on(book, bed)) and count(2, on(book, desk))")
    assert len({line.split()[2] for line in result.actions if "PutBack" in line}) == 4


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("dirty(bed)", "no action makes dirty(bed.129) true"),
        ("holding(sofa)", "grab needs grabbable(sofa.89)"),
        ("holding_left(peach) and holding_right(peach)", "a thing is in one place at a time"),
        ("count(3, holding(book))", "a hand holds one thing"),
        ("open(closet) and closed(closet)", "each state ends the other"),
        ("open(closet) and not open(closet)", "one denies the other"),
        ("on(peach, bed) and inside(peach, fridge)", "a thing is in one place at a time"),
        ("inside(agent, kitchen) and inside(agent, bedroom)", "one room at a time"),
        ("sitting(sofa) and sitting(bed)", "one seat at a time"),
        ("count(9, on(book, bed))", "there are only 4"),
        ("did(read, peach)", "read needs readable(peach.75)"),
        ("holding(sofa) then open(closet)", "holding(sofa.89) cannot be reached"),
    ],
)
def test_an_unsolvable_goal_says_which_facts_and_why(goal, reason):
    result = plan(goal)
    assert (result.status, result.actions) == ("unsolvable", None)
    assert reason in result.reason


def test_an_exhausted_slice_proves_nothing():
    # Worn clothes can never be grabbed again, which only shows when deletes are heeded.
    result = plan("did(put_on, clothesshirt.147) then on(clothesshirt.147, bed)", timeout=2)
    assert result.status == "gave_up"


def test_avoided_actions_are_planned_around():
    first = plan("holding(book)").actions[-1]
    name = f"book.{first.rpartition('(')[2][:-1]}"
    assert plan("holding(book)", avoid=f"grab({name})").actions[-1] != first
    assert plan("holding(book)", avoid="grab(book)").status == "unsolvable"


def test_optimal_is_shortest_and_the_default_is_close():
    goal = " and ".join(f"on({name}, bed)" for name in ("peach", "plum", "bananas", "magazine"))
    assert len(plan(goal, optimal=True).actions) == len(plan(goal).actions) == 14


def test_a_large_goal_is_planned_in_parts():
    task = next(row for row in read_rows(APARTMENT.with_name("ladder.jsonl")) if row["id"] == "carry-20")
    result = plan(task["goal"])
    assert "parts" in result.planner
    assert len(result.actions) <= 4 * 20


def test_more_things_to_use_than_hands_to_hold_them():
    task = next(row for row in read_rows(APARTMENT.with_name("ladder.jsonl")) if row["id"] == "chores-12")
    assert plan(task["goal"], planner="auto:quick").status == "solved"


def test_the_scene_can_be_a_dict_and_is_left_alone():
    scene = json.loads(APARTMENT.read_text())
    assert groundplan.plan(scene, "open(closet)").actions == plan("open(closet)").actions
    assert scene == json.loads(APARTMENT.read_text())


@pytest.mark.parametrize("planner", ["auto", "pyperplan"])
def test_results_do_not_depend_on_the_hash_seed_or_the_workers(tmp_path, planner):
    outputs = []
    for seed in 1, 2:
        options = "--out", tmp_path / "out.jsonl", "--jobs", seed, "--planner", planner
        assert run_command("solve", APARTMENT_TASKS, *options, PYTHONHASHSEED=str(seed)).returncode == 0
        outputs.append([row | {"seconds": 0} for row in read_rows(tmp_path / "out.jsonl")])
    assert outputs[0] == outputs[1]


def test_the_parts_of_a_large_goal_do_not_undo_each_other():
    episode = groundplan.Episode(APARTMENT, "all(inside(plate, bedroom))")
    actions = episode.expert().actions
    changes = [episode.step(action).changes for action in actions]
    assert [
        fact for each in changes for fact in each.removed if fact.startswith("inside(plate") and "bedroom" in fact
    ] == []
    assert len(actions) <= 33
