import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.program import read_program
from tests.worlds.thor.support import load, own_scene, record


@pytest.mark.parametrize(
    "source",
    [
        ["Pass"],
        {"action": "Pass"},
        {"id": "x", "actions": [{"action": "Pass"}]},
        {"initial": {}, "steps": [{"action": {"action": "Pass"}, "changed": {}}]},
        {"plan": {"low_actions": [{"api_action": {"action": "Pass"}}]}},
    ],
)
def test_a_program_is_read_in_any_wrapper(source):
    assert read_program(Document.of(source, "p"), own_scene("kitchen")) == [{"action": "Pass"}]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["Pass", {"objectId": "a"}], "p, step 2"),
        ({"actions": None}, "expected an AI2-THOR program"),
        ({"initial": {"sceneName": "FloorPlan2_physics"}, "steps": []}, "recorded in FloorPlan2,"),
    ],
)
def test_a_bad_program_is_explained(source, message):
    state = load({"sceneName": "FloorPlan1_physics", "objects": [record("Egg|1")]})
    with pytest.raises(InputError, match=message):
        read_program(Document.of(source, "p"), state)
