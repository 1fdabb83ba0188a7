import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.program import Remark, steps_in
from groundplan.worlds.mcs.formats.program import read_program
from tests.worlds.mcs.builders import ball, scene

PROGRAM = ["MoveAhead", "PickupObject,objectId=007"]


def read(text, **fields):
    return read_program(Document("actions.txt", text.encode()), scene(ball("007"), **fields))


@pytest.mark.parametrize(
    "text",
    [
        "MoveAhead\nPickupObject,objectId=007",
        "```\r\n MoveAhead \r\n\r\n# now\r\nPickupObject, objectId = 007\r\n```",
        '["MoveAhead", "PickupObject,objectId=007"]',
        '{"actions": ["MoveAhead", "PickupObject,objectId=007"]}',
    ],
)
def test_every_form_gives_the_same_actions(text):
    assert steps_in(read(text)) == PROGRAM


def test_a_comment_is_a_remark():
    assert read("Pass\n# wait\nPass") == ["Pass", Remark("# wait", 2), "Pass"]


def test_a_files_line_at_a_forced_step_is_filler_but_a_lists_entry_is_not():
    goal = {"action_list": [["RotateLeft"]]}
    assert read("Pass\nPass", goal=goal) == ["RotateLeft", "Pass"]
    assert read_program(["Pass", "Pass"], scene(goal=goal)) == ["Pass", "Pass"]


def test_what_cannot_be_read_takes_no_time():
    goal = {"action_list": [["RotateLeft"], ["RotateRight"]]}
    assert read("Jump\nPass\nPass", goal=goal)[1:] == ["RotateLeft", "RotateRight"]


@pytest.mark.parametrize(
    ("text", "mistake", "line", "message"),
    [
        ("Pass\n\nMoveAhed", "unknown verb", 3, "unknown action 'MoveAhed'; nearest: MoveAhead"),
        ("RotateLook,rotation=90", "unknown verb", 1, "RotateLook belongs to the early action set"),
        ("OpenObject,amount=2", "malformed step", 1, "from 0 to 1"),
        ("Pass\nSorry, I cannot", "malformed step", 2, "expected key=value"),
        ('["Pass", 3]', "malformed step", None, "expected an action string"),
    ],
)
def test_a_bad_step_names_the_place_and_the_cause(text, mistake, line, message):
    step = read(text)[-1]
    assert (step.mistake, step.line) == (mistake, line)
    assert message in step.reason


def test_json_with_no_list_is_no_program():
    with pytest.raises(InputError, match="expected a list"):
        read("{}")
