"""What a person would expect of a demonstration, beyond its being valid."""

import pytest

import groundplan
from benchmarks.common_sense import RULES
from benchmarks.demos import agreement, demonstrations
from groundplan.harness.demos.dataset import read_manifest
from groundplan.harness.demos.expectations import Expectations
from groundplan.harness.demos.families import load_families
from groundplan.harness.demos.wording import Wording
from groundplan.validation.replay import Run
from tests.support import APARTMENT, instance_of


def run_of(goal, scene=APARTMENT, planned=None):
    return Run(instance_of(goal, scene), "builtin").play(groundplan.plan(scene, planned or goal).actions)


def objection_to(run, expectations):
    return expectations.objection(run.instance.goal, run, may_relax=False)


def test_no_record_breaks_a_rule(data):
    each_record = demonstrations(data, read_manifest(data))
    assert [(each.record.id, rule.__name__) for each in each_record for rule in RULES if not rule(each)] == []


def test_the_tidy_expert_gives_a_records_next_action_at_every_step(data):
    steps = agreement(data, read_manifest(data), records=4)
    assert steps[True] == steps.total() > 10


@pytest.mark.parametrize(
    ("order", "is_ordered", "objection"),
    [
        ("tv bed", True, None),
        ("bed tv", True, "mixes_parts"),
        ("bed tv", False, None),
        ("tv bed tv", False, "mixes_parts"),
    ],
)
def test_the_parts_of_a_task_are_taken_one_at_a_time(order, is_ordered, objection):
    run = run_of(" then ".join(f"did(touch, {name})" for name in order.split()))
    jobs = [set(run.instance.scene.by_class[kind]) for kind in ("tv", "bed")]
    assert objection_to(run, Expectations(jobs=jobs, is_ordered=is_ordered)) == objection


def test_nothing_is_moved_out_of_the_way():
    goal, scene = "inside(Hammer_1, TableRound_02_10000)", "arena/stocked_office"
    clearing = run_of(goal, scene, f"inside(Bowl_01_1, KitchenCounterTop_02_10000) then {goal}")
    assert objection_to(clearing, Expectations()) == "clears_a_place"
    assert objection_to(clearing, Expectations(jobs=[{"Bowl_01_1"}])) is None


def test_nothing_is_worked_on_inside_a_cupboard():
    assert objection_to(run_of("did(touch, milk)"), Expectations()) == "works_in_a_cupboard"
    assert objection_to(run_of("on(milk, bed)"), Expectations()) is None


def test_a_steps_sentence_says_what_is_held_and_what_a_toggle_does():
    run = run_of("filled_with(Bowl_01_1, water)", "arena/stocked_office")
    sentences = Wording(run.instance, load_families(run.instance.world.spec)).steps(run)
    assert "Fill the bowl at the sink." in sentences and "Turn on the water at the sink." in sentences
