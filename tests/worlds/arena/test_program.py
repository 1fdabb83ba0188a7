"""Action JSON, raw commands and masks."""

import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.arena.commands import raw_commands
from groundplan.worlds.arena.formats.program import format_step, read_program
from groundplan.worlds.arena.masks import with_mask
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from tests.worlds.arena.missions import mission, program

OBJECTS = [{"objectID": "Apple_1", "instanceSegmentationColor": {"r": 1, "g": 2, "b": 3}}]


def frame(*pixels):
    rows = [[(3, 2, 1)] * 300 for _ in range(300)]
    for row, column in pixels:
        rows[row][column] = (1, 2, 3)
    return rows


def test_a_step_has_the_manuals_form():
    expected = {"id": "4", "type": "Pickup", "pickup": {"object": {"name": "Apple_1"}}}
    assert format_step(("pickup", "Apple_1"), 4) == expected


@pytest.mark.parametrize("event", [("goto_room", "Lab1"), ("look_around",), ("goto", "Laser_1")])
def test_the_simulator_reports_the_event_that_a_step_was_made_from(event):
    assert ArenaSimulator(mission()).step(format_step(event)).events == (event,)


def test_a_program_is_a_list_a_result_json_lines_or_a_recording():
    state, actions = mission(), program("scan Laser_1")
    lines = Document("p", b"\n".join(Document.of(action, "p").data for action in actions))
    wrapped = [Document.of(v, "p") for v in (actions, {"actions": actions}, {"run": {"actions": actions}})]
    assert [read_program(source, state) for source in (actions, lines, *wrapped)] == [actions] * 5
    with pytest.raises(InputError, match="step 3"):
        read_program([*actions, "Pickup"], state)


def test_raw_commands_name_both_ends_of_an_interaction():
    commands = raw_commands(program("pickup Mug!; toggle Sink!; fill Sink!; pour Bowl!; goto_room Lab1"), mission())
    assert commands[0]["pickUpOrPlaceCommand"] == {"destinationObjectID": "Mug", "useLeftHand": "false"}
    assert [tuple(command["interactCommand"].values()) for command in commands[1:4]] == [
        ("TAM_1", "Sink", "TOGGLE"),
        ("Sink", "Mug", "FILL"),
        ("Mug", "Bowl", "POUR"),
    ]
    assert {key: value for key, value in commands[4]["goToCommand"].items() if value} == {"officeRoom": "Lab1"}
    left = {"type": "Rotate", "rotation": {"direction": "Left"}}
    assert raw_commands([left], mission()) == [{"commandType": "Rotate", "magnitude": -45}]
    with pytest.raises(InputError, match="step 1: Pour needs an object"):
        raw_commands(program("pour Bowl!"), mission())


def test_a_mask_comes_from_the_best_frame_and_its_runs_cross_row_ends():
    action = format_step(("pickup", "Apple_1"))
    filled = with_mask(action, [frame((0, 0)), frame((1, 299), (2, 0), (2, 5))], OBJECTS)
    assert filled["pickup"]["object"] == {
        "name": "Apple_1",
        "colorImageIndex": 1,
        "mask": [[599, 2], [605, 1]],
    }
    assert "mask" not in action["pickup"]["object"]


def test_an_unseen_target_or_a_frame_of_the_wrong_size_is_an_error():
    action = format_step(("pickup", "Apple_1"))
    with pytest.raises(InputError, match="none of the frames"):
        with_mask(action, [frame()], OBJECTS)
    with pytest.raises(InputError, match="frame 0 is not 300 rows"):
        with_mask(action, [frame()[:10]], OBJECTS)
