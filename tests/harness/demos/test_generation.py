import json
import re
import resource
import subprocess
import sys
import time

import pytest

import groundplan
from groundplan import demos
from groundplan.harness.demos import dataset
from tests.harness.support import contents, records
from tests.support import APARTMENT, APARTMENT_TASKS, environment, run_command


def test_the_first_sixty_records_are_distinct_and_use_twelve_verbs(data):
    rows = records(data)
    assert len({(json.dumps(row["changes"]), row["goal"]) for row in rows}) == 60
    assert len({action.split()[0] for row in rows for action in row["actions"]}) >= 12
    assert len({row["instruction"] for row in rows}) == 60
    assert {row["style"] for row in rows} == {"command", "steps", "outcome", "need"}
    assert len(dataset.read_manifest(data).families) >= 35


def test_goals_are_not_yet_true_and_what_was_opened_is_closed_again(data):
    for row in records(data):
        changes = [
            (fact, sign) for step in row["steps"] for key, sign in (("added", 1), ("removed", -1)) for fact in step[key]
        ]
        assert row["actions"] and len(row["steps"]) == len(row["actions"])
        assert all(
            sum(sign for other, sign in changes if other == fact) <= 0
            for fact, _ in changes
            if fact.startswith("open(")
        )


def test_tidying_does_not_undo_an_earlier_stage(data):
    last_steps = {"go_to_bed": "[Sleep]", "watch_tv": "[Watch]", "take_a_nap": "[Sleep]", "read": "[Read]"}
    rows = [row for row in records(data) if row["family"] in last_steps]
    assert len(rows) >= 2
    assert all(row["actions"][-1].startswith(last_steps[row["family"]]) for row in rows)


def test_the_plate_never_means_one_plate_of_several(data):
    texts = " ".join(row["instruction"] for row in records(data))
    mentions = re.findall(r"[Tt]he (?:plate|book|shirt|fork|table lamp|nightstand)\b(.{0,6})", texts)
    assert mentions
    assert all(after.startswith((" that ", " from ", " in ", " on ")) for after in mentions)
    assert not re.search(r"[\d(){}<>|]", texts)


def test_a_split_is_a_task_list_and_a_list_of_programs(data):
    shard = data / "train" / "00000.jsonl"
    assert all(verdict.goal_met for verdict in groundplan.score(data / "train", shard))
    solved = {result.id: result.actions for result in groundplan.solve(data, tidy=True)}
    assert solved == {row["id"]: row["actions"] for row in records(data)}


def test_the_seed_alone_decides_the_data(data, tmp_path):
    options = "--count", 60, "--seed", 1, "--near-misses", "--jobs", 2, "--out", tmp_path / "two"
    assert run_command("demos", "generate", APARTMENT, *options, PYTHONHASHSEED="5").returncode == 0
    assert contents(tmp_path / "two") == contents(data)
    demos.generate(APARTMENT, tmp_path / "other", count=5, seed=2)
    assert [row["goal"] for row in records(tmp_path / "other")] != [row["goal"] for row in records(data)[:5]]


def test_a_killed_or_disk_starved_run_resumes_to_the_same_data(tmp_path):
    in_small_rounds = (
        "import sys; from groundplan.cli import main; from groundplan.harness.demos import writing;"
        "writing.RECORDS_PER_ROUND = 8; sys.exit(main(sys.argv[1:]))"
    )
    options = "--count", "24", "--weights", "*=0,work=1,eat=1", "--out"
    generate = [sys.executable, "-c", in_small_rounds, "demos", "generate", APARTMENT, *options]
    assert subprocess.run([*generate, tmp_path / "whole"], env=environment()).returncode == 0
    largest = max(map(len, contents(tmp_path / "whole").values()))

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest - 1, largest - 1))

    broken = [*generate, tmp_path / "broken", "--resume"]
    starved = subprocess.run(broken, env=environment(), preexec_fn=limit_file_size, capture_output=True, text=True)
    assert starved.returncode == 2
    assert "cannot be written" in starved.stderr
    with subprocess.Popen([*broken, "--jobs", "2"], env=environment()) as process:
        while process.poll() is None and not (tmp_path / "broken" / "train" / "00000.jsonl").exists():
            time.sleep(0.005)
        process.kill()
    assert records(tmp_path / "broken")
    assert subprocess.run(broken, env=environment()).returncode == 0
    assert contents(tmp_path / "broken") == contents(tmp_path / "whole")


def test_what_is_held_out_makes_up_the_test_split(tmp_path):
    other = json.loads(APARTMENT.read_text())
    other["nodes"][-1]["states"] = ["CLOSED"]
    (tmp_path / "other.json").write_text(json.dumps(other | {"edges": other["edges"][:-1]}))
    held_out = {"hold_out_scenes": "other", "hold_out_families": "read", "hold_out_classes": "fridge"}
    demos.generate([APARTMENT, tmp_path / "other.json"], tmp_path / "data", count=30, **held_out)
    for row in records(tmp_path / "data"):
        is_held_out = "other" in row["scene"] or "read" in (row["family"], *row["parts"]) or "fridge" in row["goal"]
        assert (row["split"] == "test") == is_held_out
        assert is_held_out or "fridge" not in str(row["actions"])


def test_splits_share_no_goal_and_scene_pair(data):
    splits_by_goal = {}
    for row in records(data):
        splits_by_goal.setdefault(row["goal"], set()).add(row["split"])
    assert {len(splits) for splits in splits_by_goal.values()} == {1}
    assert len(set.union(*splits_by_goal.values())) == 3


def test_a_benchmarks_goals_can_be_excluded(tmp_path):
    benchmark = tmp_path / "benchmark.jsonl"
    benchmark.write_text(json.dumps({"scene": str(APARTMENT), "goal": "switched_on(tv)"}))
    manifest = demos.generate(APARTMENT, tmp_path / "data", count=30, weights={"*": 0, "plug_in": 1}, exclude=benchmark)
    assert manifest["failures"]["excluded"]
    assert not any("tv." in row["goal"] for row in records(tmp_path / "data"))


def test_harder_demonstrations_are_longer(tmp_path):
    for level in "easy", "hard":
        demos.generate(APARTMENT, tmp_path / level, count=6, difficulty=level, weights={"*": 0, "set_the_table": 1})
    easy, hard = ([len(row["actions"]) for row in records(tmp_path / level)] for level in ("easy", "hard"))
    assert max(easy) < min(hard)


def test_own_families_are_used_and_running_out_is_said(tmp_path, cli):
    nodes = [{"id": 1, "class_name": "character"}, {"id": 2, "class_name": "kitchen"}, {"id": 3, "class_name": "gong"}]
    edges = [{"from_id": key, "relation_type": "INSIDE", "to_id": 2} for key in (1, 3)]
    (tmp_path / "tiny.json").write_text(json.dumps({"nodes": nodes, "edges": edges}))
    family = "families:\n  ring:\n    pick: {it: gong}\n    goal: did(touch, {it})\n    instruction: Ring {it}.\n"
    arguments = "demos", "generate", tmp_path / "tiny.json", "--families", tmp_path / "mine.yaml", "--count", 9
    (tmp_path / "mine.yaml").write_text(family.replace("Ring {it}", "Ring {is}"))
    code, _, err = cli(*arguments, "--out", tmp_path / "data")
    assert code == 2
    assert "mine.yaml, line 5: {is} is not picked" in err
    (tmp_path / "mine.yaml").write_text(family)
    assert "the goals ran out: only 1" in cli(*arguments, "--out", tmp_path / "data")[2]
    assert [row["instruction"] for row in records(tmp_path / "data")] == ["Ring the gong."]


def test_a_task_list_is_followed(tmp_path):
    manifest = demos.generate(APARTMENT_TASKS, tmp_path / "data")
    assert (manifest["count"], manifest["failures"]) == (16, {"unsolvable": 1})
    by_id = {row["id"]: row["instruction"] for row in records(tmp_path / "data")}
    assert by_id["three-plates"] == "Make sure that three plates are on the coffee table."
    assert demos.verify(tmp_path / "data").passed


def test_nothing_is_overwritten_unasked(data, tmp_path):
    before = contents(data)
    for attempt in (
        lambda: demos.generate(APARTMENT, data, count=1),
        lambda: demos.generate(APARTMENT, data, count=1, resume=True),
        lambda: demos.generate(APARTMENT, data / "train", count=1, force=True),
        lambda: demos.export(data, "chat", data),
        lambda: groundplan.solve(APARTMENT_TASKS, data / "train" / "00000.jsonl"),
        lambda: groundplan.compare(APARTMENT_TASKS, "auto", data),
    ):
        with pytest.raises(groundplan.InputError):
            attempt()
    assert contents(data) == before
