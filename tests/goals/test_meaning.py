"""Goals mean what they say."""

import pytest

import groundplan
from groundplan.goals.luck import lucky_choice
from groundplan.model.formula import conjuncts, literals, show
from tests.support import APARTMENT, instance_of


@pytest.mark.parametrize("goal", ["on(plate, plate)", "inside(cup, cup)", "next_to(cup, cup)", "on(plate, plate.69)"])
def test_the_objects_of_one_fact_differ(goal):
    assert all(leaf.fact[1] != leaf.fact[2] for leaf in literals(instance_of(goal).goal))
    last = groundplan.plan(APARTMENT, goal).actions[-1].split()
    assert last[2] != last[4]


def test_the_first_mention_of_a_class_is_the_one_that_the_goal_shares():
    for case in instance_of("on(book, book) and clean(book)").goal.parts:
        *placements, cleanness = literals(case)
        assert {leaf.fact[1] for leaf in placements} == {cleanness.fact[1]}


def test_all_of_a_class_leaves_out_the_instance_beside_it():
    assert len(conjuncts(instance_of("all(on(book, book.101))").goal)) == 3


@pytest.mark.parametrize("goal", ["on(peach, peach)", "on(peach, peach.75)", "did(put_back, peach, peach)"])
def test_one_instance_cannot_be_both(goal):
    with pytest.raises(groundplan.InputError, match="needs another peach"):
        instance_of(goal)


def test_none_covers_every_instance_of_every_class():
    instance = instance_of("holding(plate) and none(inside(plate, kitchencabinet))")
    plates, cabinets = (instance.scene.by_class[kind] for kind in ("plate", "kitchencabinet"))
    assert {show(part) for part in conjuncts(instance.goal)[1:]} == {
        f"not inside({plate}, {cabinet})" for plate in plates for cabinet in cabinets
    }
    assert groundplan.plan(APARTMENT, "none(inside(plate, kitchencabinet))").actions


def test_none_of_an_event_bans_it():
    assert groundplan.plan(APARTMENT, "holding(book) and none(did(grab, book))").status == "unsolvable"
    with pytest.raises(groundplan.InputError, match="cannot be negated"):
        instance_of("none(once(holding(book)))")


@pytest.mark.parametrize(
    ("goal", "advice"),
    [
        ("all(not inside(plate, kitchencabinet))", "write none(inside(plate, kitchencabinet))"),
        ("on(plate, kitchentable)", "write all(on(plate, kitchentable))"),
        ("closed(kitchencabinet)", None),
        ("closed(fridge) or open(closet)", None),
        ("on(plate, bed)", None),
    ],
)
def test_a_goal_that_holds_by_a_lucky_choice_gets_a_warning(goal, advice):
    instance = instance_of(goal)
    warning = lucky_choice(instance.goal, instance.simulator("builtin").holds, instance.scene.objects)
    assert warning is None if advice is None else warning.endswith(advice)


@pytest.mark.parametrize("goal", [{}, [], "{}", "[]"])
def test_an_empty_goal_is_refused(goal):
    with pytest.raises(groundplan.InputError, match="is empty"):
        groundplan.plan(APARTMENT, goal)


def test_plan_and_solve_give_the_warning(caplog):
    goal = "all(not inside(plate, kitchencabinet))"
    assert groundplan.plan(APARTMENT, goal).actions == []
    groundplan.solve([{"id": "tidy", "scene": APARTMENT, "goal": goal}])
    assert [message.endswith("none(inside(plate, kitchencabinet))") for message in caplog.messages] == [True, True]
    assert caplog.messages[1].startswith("tidy: ")


def test_a_predicate_of_a_rule_file_cannot_be_in_a_goal(tmp_path):
    (tmp_path / "mine.yaml").write_text("predicates:\n  polished(x): it shines\n")
    with pytest.raises(groundplan.InputError, match="the simulator cannot judge it"):
        groundplan.plan(APARTMENT, "polished(plate)", rules=tmp_path / "mine.yaml")
