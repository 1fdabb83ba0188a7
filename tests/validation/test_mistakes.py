"""A step with a mistake fails in its place and under its own kind, in every world and by every way in."""

import json
from pathlib import Path

import pytest

import groundplan
from groundplan import Episode, InputError
from groundplan_warehouse import Warehouse
from tests.support import APARTMENT, WAREHOUSE, read_rows, run_command

CASES = Path(__file__).parents[1] / "cases"
KINDS = ("unknown verb", "wrong number of arguments", "absent object", "malformed step")


def arena(kind, **target):
    return {"id": "9", "type": kind, kind.lower(): {"object": target}}


# For each world: a scene, its options, a step that can be repeated, and one bad step of each kind.
WORLDS = {
    "virtualhome": (
        APARTMENT,
        {},
        "[Walk] <tv> (98)",
        ["[Stir] <tv> (98)", "[PutIn] <tv> (98)", "[Walk] <tv> (9999)", "Summon the unicorn"],
    ),
    "arena": (
        "arena/stocked_office",
        {},
        arena("Goto", officeRoom="BreakRoom"),
        [arena("Stir", name="Apple_1"), arena("Pickup"), arena("Pickup", name="Unicorn_1"), "Pickup"],
    ),
    "thor": (
        "thor/kitchen",
        {},
        {"action": "Pass"},
        [{"action": "Stir"}, {"action": "PickupObject"}, {"action": "OpenObject", "objectId": "Unicorn|1"}, {"a": 1}],
    ),
    "mcs": (
        "mcs/playroom",
        {},
        "Pass",
        ["Stir", "PickupObject", "PickupObject,objectId=unicorn", "Summon the unicorn"],
    ),
    "warehouse": (WAREHOUSE, {"world": Warehouse}, "lift peas", ["stir peas", "lift", "lift unicorn"]),
}


@pytest.mark.parametrize(
    ("scene", "options", "good", "bad", "kind"),
    [
        pytest.param(scene, options, good, bad, kind, id=f"{world}-{kind}")
        for world, (scene, options, good, steps) in WORLDS.items()
        for bad, kind in zip(steps, KINDS, strict=False)
    ],
)
def test_a_mistake_fails_at_its_step_under_its_own_kind(scene, options, good, bad, kind):
    verdict = groundplan.validate(scene, [good, bad, good], **options)
    assert (verdict.executable, verdict.failed_step, verdict.failure, len(verdict.statuses)) == (False, 2, kind, 2)

    (scored,) = groundplan.score([{"id": 1, "scene": str(scene)}], [{"id": 1, "actions": [good, bad]}], **options)
    assert (scored.statuses, scored.reason, scored.failure) == (verdict.statuses, verdict.reason, kind)

    going_on = groundplan.validate(scene, [bad, good], keep_going=True, **options)
    assert (going_on.failed_step, going_on.statuses) == (1, verdict.statuses[::-1])

    episode = Episode(scene, **options)
    assert [episode.step(step).failure for step in (bad, good)] == [kind, None]

    edits = groundplan.repair(scene, [bad, good], **options).edits
    assert [(edit.edit, edit.action) for edit in edits[:2]] == [("drop", bad), ("keep", good)]

    with pytest.raises(InputError, match="fails at step 2"):
        groundplan.plan(scene, after=[good, bad], **options)


@pytest.mark.parametrize(
    ("world", "statuses"),
    [
        ("virtualhome", ["unreadable"] * 4),
        ("arena", ["InvalidCommand", "IncorrectActionFormat", "InvalidObjectClass", "unreadable"]),
        ("thor", ["invalid", "invalid", "failed", "unreadable"]),
        ("mcs", ["unreadable", "NOT_OBJECT", "NOT_OBJECT", "unreadable"]),
    ],
)
def test_a_status_is_the_simulators_own_word_where_it_was_asked(world, statuses):
    scene, _, _, steps = WORLDS[world]
    episode = Episode(scene)
    assert [episode.step(step).status for step in steps] == statuses


def test_a_line_of_english_among_the_steps_fails():
    verdict = groundplan.validate(APARTMENT, CASES / "skipped_line.txt", "switched_on(tv)")
    assert (verdict.passed, verdict.failed_step, verdict.passed_over) == (False, 2, [])
    assert verdict.reason.startswith("step 2: nothing in the scene is a unicorn")


def test_an_absent_object_is_a_verdict(cli):
    code, out, _ = cli("validate", APARTMENT, CASES / "absent_object.txt", "--json")
    assert (code, json.loads(out)["failed_step"], json.loads(out)["failure"]) == (1, 1, "absent object")


def test_the_steps_before_a_mistake_count(tmp_path):
    program = ["[Walk] <tv> (98)", "[SwitchOn] <tv> (98)", "[Open] <closet> (9999)"]
    verdict = groundplan.validate(APARTMENT, program, "switched_on(tv) and open(closet)", changes=tmp_path / "changes")
    assert (verdict.goal_met, verdict.goal_share) == (False, 0.5)
    assert [row["action"] for row in read_rows(tmp_path / "changes")] == program


def test_what_is_passed_over_is_in_the_verdict_and_on_stderr(tmp_path):
    (tmp_path / "p.txt").write_text("Watch TV\n\n[Walk] <tv> (98)\n")
    done = run_command("validate", APARTMENT, tmp_path / "p.txt", "--json")
    assert (done.returncode, json.loads(done.stdout)["passed_over"]) == (0, ["line 1: Watch TV"])
    assert "line 1: Watch TV" in done.stderr


@pytest.mark.parametrize("world", ["virtualhome", "arena", "thor", "mcs"])
@pytest.mark.parametrize("text", ["I cannot do that.", '{"model": "x"}', "[1, 2]"])
def test_a_file_that_is_no_program_is_bad_input(cli, tmp_path, world, text):
    (tmp_path / "p").write_text(text)
    assert cli("validate", WORLDS[world][0], tmp_path / "p")[:2] == (2, "")
