"""The simulator against what real MCS answered, and the reader against real scenes."""

import csv

import pytest

import groundplan
from groundplan.io.documents import Document
from groundplan.worlds.mcs.formats.scene import read_scenes
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.shared_data import shared_path
from tests.worlds.mcs.recordings import (
    cases_in,
    first_difference,
    object_differences,
    pose_differences,
    status_differences,
)

UNEVEN = {"065", "074", "075", "076", "077", "078", "083", "094", "101"}


def cases(pixels):
    index = Document.read(shared_path("mcs", "recorded/index.csv")).text.splitlines()
    return [row["case"] for row in csv.DictReader(index) if row["uses_image_coords"] == str(int(pixels))]


def misses(names, folder="recorded", checks=(status_differences, pose_differences)):
    return [name[:3] for name in names if first_difference(folder, name, *checks)]


def test_nine_in_ten_flat_cases_with_ids_match_in_status_pose_and_reward():
    flat = [case for case in cases(pixels=False) if case[:3] not in UNEVEN]
    missed = misses(flat)
    assert len(missed) <= 0.1 * len(flat)
    assert (len(flat), missed) == (75, ["007", "162"])


def test_platforms_lips_and_holes_match_and_only_slides_off_boards_do_not():
    assert misses(case for case in cases(pixels=False) if case[:3] in UNEVEN) == ["074", "075", "078"]


def test_cases_with_pixels_match_but_for_those_that_the_manual_lists():
    assert misses(cases(pixels=True)) == ["045", "048", "153", "154", "164"]


def test_scripts_turntables_agents_and_tools_match_but_for_those_that_the_manual_lists():
    more = cases_in("recorded_more")
    missed = misses(more, "recorded_more", (status_differences, pose_differences, object_differences))
    assert (len(more), missed) == (58, ["055", "097", "109", "111", "115", "139", "167", "189", "207"])
    assert misses((case for case in more if case[:3] in missed), "recorded_more") == ["167"]


def test_every_real_scene_loads_with_its_era_and_replays_passes():
    paths = sorted(
        path for era in ("early", "middle", "latest") for path in shared_path("mcs", f"scenes/{era}").iterdir()
    )
    assert len(paths) == 101
    for path in paths:
        state = read_scenes(Document.read(path))[0].read()
        assert state.action_set.is_early == (path.parent.name == "early"), path.name
        assert (state.setup.goal.formula is not None) == bool(state.setup.config.goal.category), path.name
        simulator = McsSimulator(state)
        assert all(simulator.step(action).ok for action in [*state.forced_actions(), *["Pass"] * 5]), path.name
        for config in simulator.snapshot().setup.config.objects:
            assert not config.location_parent or simulator.holds(("inside", config.id, config.location_parent))


@pytest.mark.parametrize(("lava", "missed"), [(1000, ["007", "162"]), (None, ["007", "107", "108", "119", "162"])])
def test_score_gives_the_recorded_statuses_of_the_flat_cases(lava, missed):
    flat, folder = [case for case in cases(pixels=False) if case[:3] not in UNEVEN], shared_path("mcs", "recorded")
    tasks = [{"id": case, "scene": str(folder / f"{case}.scene.json")} for case in flat]
    programs = [{"id": case, "actions": Document.read(folder / f"{case}.actions.txt").text} for case in flat]
    verdicts = groundplan.score(tasks, programs, keep_going=True, steps_allowed_in_lava=lava)

    def matches(verdict):
        outputs = Document.read(folder / f"{verdict.id}.oracle.outputs.json").json[1:]
        pairs = zip(verdict.statuses, outputs, strict=False)
        return verdict.statuses and all(ours == output["return_status"] for ours, output in pairs)

    assert [verdict.id[:3] for verdict in verdicts if not matches(verdict)] == missed
