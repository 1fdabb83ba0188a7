"""Reading and writing action JSON."""

import pytest

from groundplan.io.documents import Document
from groundplan.worlds.arena.encoding.facts import scene_of
from groundplan.worlds.arena.formats.program import read_program
from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from tests.worlds.arena.missions import mission, program


def test_a_step_has_the_manuals_form():
    expected = {"id": "4", "type": "Pickup", "pickup": {"object": {"name": "Apple_1"}}}
    assert format_step(("pickup", "Apple_1"), 4) == expected


@pytest.mark.parametrize("event", [("goto_room", "Lab1"), ("look_around",), ("goto", "Laser_1")])
def test_the_simulator_reports_the_event_that_a_step_was_made_from(event):
    assert ArenaSimulator(mission()).step(format_step(event)).events == (event,)


def test_a_program_is_a_list_a_result_json_lines_or_a_recording():
    scene, actions = scene_of(mission()), program("scan Laser_1")
    lines = Document("p", b"\n".join(Document.of(action, "p").data for action in actions))
    wrapped = [Document.of(v, "p") for v in (actions, {"actions": actions}, {"run": {"actions": actions}})]
    assert [read_program(source, scene, None) for source in (actions, lines, *wrapped)] == [actions] * 5
    *good, bad = read_program([*actions, "Pickup"], scene, None)
    assert (good, bad.written, bad.mistake) == (actions, "Pickup", "malformed step")
