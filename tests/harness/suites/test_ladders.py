import pytest

from benchmarks.ladders import LADDERS
from groundplan.harness.fingerprints import tasks_fingerprint
from groundplan.harness.tasks import read_tasks
from groundplan.options import Settings
from tests.harness.suites.witnesses import replay_witness

TASKS = {scene: read_tasks(f"{scene.partition('/')[0]}/ladder", Settings()) for scene in LADDERS}


@pytest.mark.parametrize(
    "task", [pytest.param(task, id=f"{scene}-{task.id}") for scene, tasks in TASKS.items() for task in tasks]
)
def test_every_frozen_task_has_a_plan(task):
    replay_witness(task)


@pytest.mark.parametrize("scene", LADDERS)
def test_a_ladder_ends_with_the_sizes_that_were_calibrated(scene):
    wanted = [(family, size) for family, sizes in LADDERS[scene].items() for size in sizes]
    assert [(task.family, task.size) for task in TASKS[scene][-len(wanted) :]] == wanted


def test_a_released_comparison_on_the_ladder_can_go_on():
    """The fingerprint is from an experiment.json that release 0.1.0 wrote."""
    released = "f3733bfa0070b43a09ddd928646039eca0086d8ab26f72a9ed9d5a6a724c0b12"
    assert tasks_fingerprint(TASKS["virtualhome/apartment"][:24]) == released
