import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.mcs.formats.program import read_program
from tests.worlds.mcs.builders import scene

PROGRAM = ["MoveAhead", "PickupObject,objectId=007"]


def read(text, **fields):
    return read_program(Document("actions.txt", text.encode()), scene(**fields))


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
    assert read(text) == PROGRAM


def test_a_files_line_at_a_forced_step_is_filler_but_a_lists_entry_is_not():
    goal = {"action_list": [["RotateLeft"]]}
    assert read("Pass\nPass", goal=goal) == ["RotateLeft", "Pass"]
    assert read_program(["Pass", "Pass"], scene(goal=goal)) == ["Pass", "Pass"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Pass\n\nMoveAhed", "line 3: unknown action 'MoveAhed'; nearest: MoveAhead"),
        ("RotateLook,rotation=90", "line 1: RotateLook belongs to the early action set"),
        ("OpenObject,amount=2", "from 0 to 1"),
        ('["Pass", 3]', "step 2: expected an action string"),
        ("{}", "expected a list"),
    ],
)
def test_a_bad_program_names_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
