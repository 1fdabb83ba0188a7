import json
import os
import pty
import subprocess

import pytest

from tests.support import APARTMENT, APARTMENT_TASKS, command, environment, read_rows


def test_plan_prints_only_the_program_on_stdout(cli):
    code, out, err = cli("plan", APARTMENT, "--goal", "open(closet)")
    assert (code, out) == (0, "[Walk] <closet> (140)\n[Open] <closet> (140)\n")
    assert "builtin simulator" in err


@pytest.mark.parametrize(
    ("arguments", "code", "status"),
    [
        (["--goal", "open(closet)"], 0, "solved"),
        (["--goal", "dirty(bed)"], 1, "unsolvable"),
        (["--goal", "open(frige)"], 2, "error"),
        ([], 2, "error"),
        (["--goal", "open(closet)", "--planner", "nonesuch"], 2, "error"),
        (["--goal", "open(closet)", "--timeout", "-1"], 2, "error"),
        (["--goal", "open(closet)", "--timeout", "1e-9"], 3, "gave_up"),
    ],
)
def test_exit_codes_and_the_result_object(cli, arguments, code, status):
    actual, out, _ = cli("plan", APARTMENT, "--json", *arguments)
    result = json.loads(out)
    assert (actual, result["status"]) == (code, status)
    assert list(result) == ["id", "status", "actions", "reason", "planner", "validated_by", "assumptions", "seconds"]


@pytest.mark.parametrize(
    "content", [None, b"", b"\x89PNG\0\0", b"[1, 2]", b'{"nodes": 3}', APARTMENT.read_bytes()[:999]]
)
def test_a_bad_scene_is_named_without_a_traceback(cli, tmp_path, content):
    if content is not None:
        (tmp_path / "scene.json").write_bytes(content)
    code, out, err = cli("plan", tmp_path / "scene.json", "--goal", "open(closet)")
    assert (code, out) == (2, "")
    assert "scene.json" in err and "Traceback" not in err


def test_a_goal_file_holds_text_or_json(cli, tmp_path):
    for text in "# the closet\nopen(closet)\n", '{"goal": [{"id": 140, "state": "open"}]}', '"open(closet)"':
        (tmp_path / "goal").write_text(text, encoding="utf-16")
        assert cli("plan", APARTMENT, "--goal-file", tmp_path / "goal")[1].endswith("[Open] <closet> (140)\n")


def test_validate_names_the_step_the_condition_and_the_earlier_step(cli, tmp_path):
    lines = ["[Walk] <closet> (140)", "[Walk] <tv> (98)", "[Open] <closet> (140)", "[SwitchOn] <tv> (98)"]
    (tmp_path / "program").write_text("\n".join(lines))
    code, out, _ = cli("validate", APARTMENT, tmp_path / "program")
    assert code == 1
    assert "step 3" in out and "not close to closet.140" in out and "step 2, walk(tv.98)" in out
    files = "--final-scene", tmp_path / "final.json", "--changes", tmp_path / "changes.jsonl"
    out = cli(
        "validate", APARTMENT, tmp_path / "program", "--json", "--keep-going", "--goal", "switched_on(tv)", *files
    )[1]
    expected = {"executable": False, "goal_met": True, "failed_step": 3, "statuses": ["ok", "ok", "failed", "ok"]}
    assert expected.items() <= json.loads(out).items()
    assert read_rows(tmp_path / "changes.jsonl")[3]["added"] == ["switched_on(tv.98)"]
    assert cli("plan", tmp_path / "final.json", "--goal", "switched_on(tv)")[:2] == (0, "")


def test_no_output_replaces_an_input(cli, tmp_path):
    scene, program, setup = tmp_path / "scene.json", tmp_path / "program", tmp_path / "setup.json"
    files = {scene: APARTMENT.read_text(), program: "[Walk] <tv> (98)", setup: '[{"open": ["closet", "1"]}]'}
    for path, text in files.items():
        path.write_text(text)
    for arguments in (
        ["plan", APARTMENT, "--goal", "open(closet)", "--html", scene],
        ["validate", f"{scene}#1", program, "--final-scene", scene],
        ["validate", scene, program, "--preconditions", setup, "--changes", setup],
        ["validate", scene, program, "--final-scene", tmp_path / "a", "--changes", tmp_path / "a"],
        ["compile", scene, "--goal", "open(closet)", "--out", tmp_path, "--force"],
    ):
        assert cli(*arguments)[0] == 2
    assert {path: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("goal", ['{"goal": null}', '{"goal": [{"id": 98, "class_name": "fridge", "state": "ON"}]}'])
def test_a_goal_meant_for_another_scene_is_refused(cli, goal):
    assert cli("plan", APARTMENT, "--goal", goal)[:2] == (2, "")


def test_inspect_lists_rooms_states_and_words(cli):
    code, out, _ = cli("inspect", "virtualhome/apartment")
    assert code == 0
    assert all(text in out for text in ("kitchen.2", "closed(fridge.5)", "grabbable", "inside(x, y)", "put_in(x, y)"))


def test_a_list_shows_a_progress_bar_on_a_terminal(tmp_path):
    screen, terminal = pty.openpty()
    arguments = command("solve", APARTMENT_TASKS, "--out", tmp_path / "out.jsonl")
    with subprocess.Popen(arguments, stderr=terminal, env=environment(TERM="xterm")):
        os.close(terminal)
        shown = b""
        while b"task(s)" not in shown:
            shown += os.read(screen, 1 << 16)
    os.close(screen)
    assert b"17/17" in shown
