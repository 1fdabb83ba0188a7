import json

import pytest

import groundplan
from groundplan.errors import InputError
from groundplan.instances.reading import read_instance, read_scene
from groundplan.options import Settings
from groundplan.validation.replay import Run
from groundplan.worlds.arena.formats.cdf_writing import written_goal
from tests.worlds.test_families import generate, records

OFFICE = "arena/stocked_office"


def test_exported_missions_reload_validate_and_are_solved(cli, tmp_path):
    folder, out = generate("arena", tmp_path / "set"), tmp_path / "out"
    assert cli("demos", "export", folder, "--to", "arena-trajectories", "--out", out)[0] == 0
    for record in records(folder):
        path = out / f"{record['split']}.json"
        run, scene = json.loads(path.read_text())[record["id"]], f"{path}#{record['id']}"
        start = read_scene(OFFICE, Settings()).changed(record["changes"])
        assert read_scene(scene, Settings()).scene.state.facts == start.scene.state.facts
        assert groundplan.validate(scene, path).passed
        assert not groundplan.validate(scene, []).passed
        assert groundplan.plan(scene).status == "solved"
        (annotation,) = run["synthetic_annotations"]
        assert [each["actions"] for each in annotation["instructions"]] == [[each["id"]] for each in run["actions"]]


@pytest.mark.parametrize(
    "text",
    [
        "hot(bowl) and not broken(bowl)",
        "inside(bowl, Desk_01)",
        "once(holding(hammer)) and colored(apple, blue)",
        "filled_with(bowl, milk) or not filled(bowl)",
        "not inside(hammer, Table_Metal_01) and filled(bowl)",
    ],
)
def test_a_written_goal_reads_back_the_same(text):
    instance = read_instance(OFFICE, text, Settings())
    assert instance.with_goal(written_goal(instance.goal, "goal")).goal == instance.goal


def test_a_count_is_written_as_its_combinations():
    text = "at_least(2, scanned(bowl), scanned(apple), scanned(hammer))"
    instance = read_instance(OFFICE, text, Settings())
    written, actions = instance.with_goal(written_goal(instance.goal, "goal")), groundplan.plan(OFFICE, text).actions
    assert Run(written, "builtin").play(actions).verdict().passed
    assert not Run(written, "builtin").play(actions[:-1]).verdict().passed


@pytest.mark.parametrize("text", ["hot(bowl) then cold(bowl)", "did(scan, bowl)", "inside(bowl, Lab1)"])
def test_what_a_cdf_cannot_say_is_refused(text):
    with pytest.raises(InputError, match="first: a CDF has no way to say"):
        written_goal(read_instance(OFFICE, text, Settings()).goal, "first")
