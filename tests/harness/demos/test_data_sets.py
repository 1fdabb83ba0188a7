"""Splits, extras and the card."""

import json
import shutil
from collections import Counter

import pytest

import groundplan
from groundplan import demos
from groundplan.harness.demos.card import read_sources_file
from groundplan.io.resources import SCENES
from groundplan.model.program import action_text
from groundplan.worlds.registry import spec_of
from tests.harness.support import contents, records
from tests.shared_data import shared_path
from tests.support import ROOT, read_rows, write_rows

KITCHEN, BEDROOM = SCENES / "thor" / "kitchen.json", SCENES / "thor" / "bedroom.json"


@pytest.fixture(scope="module")
def rich(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rich") / "data"
    extras = {"near_misses": 1, "recoveries": 3, "alternatives": 1, "difficulty": "easy"}
    demos.generate([KITCHEN, BEDROOM], folder, count=10, splits=(50, 10, 40), hold_out_wordings=True, **extras)
    return folder


def test_scenes_get_equal_shares_and_the_manifest_reports_the_variety(rich):
    rows, variety = records(rich), json.loads((rich / "manifest.json").read_text())["variety"]
    assert variety["scenes"] == Counter(row["scene"].removeprefix("../scenes/") for row in rows)
    assert min(variety["scenes"].values()) >= 4
    assert variety["instructions"] == len({row["instruction"] for row in rows})
    assert variety["styles"] == Counter(row["style"] for row in rows)
    assert variety["test_instructions_in_train"] == 0


def test_a_held_out_wording_is_in_the_test_split_and_no_other(tmp_path):
    wordings = [f"{verb} {{it}}." for verb in ("Take", "Get", "Grab", "Fetch", "Lift")]
    family = {"pick": {"it": {"has": "pickupable"}}, "goal": "holding({it})", "instruction": wordings}
    (tmp_path / "mine.yaml").write_text(json.dumps({"families": {"take": family}}))
    options = {"families": tmp_path / "mine.yaml", "splits": (50, 10, 40), "hold_out_wordings": True}
    demos.generate(KITCHEN, tmp_path / "data", count=30, **options)
    verbs = {True: set(), False: set()}
    for row in records(tmp_path / "data"):
        verbs[row["split"] == "test"].add(row["instruction"].split()[0])
    assert (len(verbs[True]), len(verbs[False] - verbs[True]), len(verbs[False])) == (1, 4, 4)


def test_a_floor_plan_is_held_out_in_every_file_that_uses_it(tmp_path):
    scene = json.loads(KITCHEN.read_text())
    for name, floor_plan, cut in ("a", "FloorPlan1", 0), ("b", "FloorPlan1_physics", 1), ("c", "FloorPlan10", 2):
        objects = scene["objects"][: len(scene["objects"]) - cut]
        (tmp_path / f"{name}.json").write_text(json.dumps({"sceneName": floor_plan, "objects": objects}))
    tasks = [{"id": name, "scene": f"{name}.json", "goal": "open(Fridge)"} for name in "abc"]
    for name in "a.json", "FloorPlan1":
        demos.generate(write_rows(tmp_path / "tasks.jsonl", tasks), tmp_path / "data", hold_out_scenes=name, force=True)
        assert {row["id"] for row in records(tmp_path / "data") if row["split"] == "test"} == {"a", "b"}


def test_alfred_trials_go_with_their_floor_plan(tmp_path):
    trials = sorted(shared_path("thor", "alfred/trials").glob("look_at_obj_in_light-B*"))
    plan = shared_path("thor", f"metadata/scenes/FloorPlan{trials[0].name.rpartition('-')[2]}.json")
    demos.generate([plan, *trials[:2]], tmp_path / "data", count=9, hold_out_scenes=plan.stem)
    tested = {row["scene"].rpartition("/")[2] for row in records(tmp_path / "data") if row["split"] == "test"}
    assert tested == {plan.name, f"{trials[0].name}.json"}


def test_an_apartment_is_known_across_releases(tmp_path):
    names = ("vh1_scenes/TrimmedTestScene4_graph.json", "vh1_scenes/TestScene4_graph.json", "wah/init_graph.json")
    scenes = [shared_path("virtualhome", name) for name in (*names, "vh1_scenes/TrimmedTestScene2_graph.json")]
    demos.generate(scenes, tmp_path / "data", count=4, hold_out_scenes="init_graph", weights={"*": 0, "switch_off": 1})
    assert [row["split"] == "test" for row in records(tmp_path / "data")] == [True, True, True, False]


def test_a_recovery_is_what_an_episode_and_its_expert_would_give(rich):
    reasons = []
    for row in records(rich):
        for recovery in row["recoveries"]:
            episode = groundplan.Episode.from_task(f"{rich}#{row['id']}")
            assert all(episode.step(action).ok for action in row["actions"][: recovery["after"]])
            assert episode.step(recovery["slip"]).reason == recovery["reason"]
            assert episode.expert(tidy=True).actions == recovery["actions"]
            reasons.append(recovery["reason"])
    assert None in reasons
    assert any(reasons)


def test_alternatives_differ_and_verify_checks_every_extra(rich, tmp_path):
    others = [(row["actions"], other["actions"]) for row in records(rich) for other in row["alternatives"]]
    assert others
    assert all(own != other for own, other in others)
    assert demos.verify(rich).passed
    shard = shutil.copytree(rich, tmp_path / "data") / "train" / "00000.jsonl"
    for key, cause in ("alternatives", "alternative 1: "), ("recoveries", "recovery 1: "):
        rows = [json.loads(line) for line in (rich / "train" / "00000.jsonl").read_text().splitlines()]
        next(row for row in rows if row[key])[key][0]["actions"] = []
        write_rows(shard, rows)
        assert any(cause in problem for problem in demos.verify(tmp_path / "data").problems)


def test_the_chat_export_teaches_the_way_on_and_never_the_slip(rich, tmp_path):
    demos.export(rich, "chat", tmp_path, multi_turn=True)
    chats = {row["id"]: row["messages"] for path in tmp_path.iterdir() for row in read_rows(path)}

    def taught(name):
        *actions, last = (message["content"] for message in chats.pop(name) if message["role"] == "assistant")
        assert last == "done"
        return list(map(json.loads, actions))

    for row in records(rich):
        for number, recovery in enumerate(row["recoveries"], 1):
            history = chats[f"{row['id']}/recovery-{number}"][0]["content"].partition("Done so far:")[2]
            assert action_text(recovery["slip"]) in history and (recovery["reason"] or "") in history
            assert taught(f"{row['id']}/recovery-{number}") == recovery["actions"]
        for number, alternative in enumerate(row["alternatives"], 1):
            assert taught(f"{row['id']}/alternative-{number}") == alternative["actions"]
        assert taught(row["id"]) == row["actions"]
    assert not chats


def test_the_parquet_export_has_every_key_of_a_record(rich, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    demos.export(rich, "parquet", tmp_path)
    stored = {row["id"]: row for row in parquet.read_table(tmp_path / "data").to_pylist()}
    for row in records(rich):
        own = stored[row["id"]]
        assert own.keys() >= row.keys() and (own["style"], own["parts"]) == (row["style"], row["parts"])
        assert [json.loads(each["slip"]) for each in own["recoveries"]] == [each["slip"] for each in row["recoveries"]]
        assert [len(each["actions"]) for each in own["alternatives"]] == [
            len(each["actions"]) for each in row["alternatives"]
        ]


def test_the_card_loads_with_hugging_face(rich, tmp_path):
    datasets = pytest.importorskip("datasets")
    loaded = datasets.load_dataset(str(rich), cache_dir=str(tmp_path))
    assert [row for split in loaded.values() for row in split] == [
        row for split in loaded for row in records(rich) if row["split"] == split
    ]
    card = (rich / "README.md").read_text()
    assert all(text in card for text in ("`builtin`", "MIT, (c) 2019 ALFRED", "## Assumptions", "`recoveries`"))


def test_a_card_that_the_user_has_edited_is_kept(tmp_path, caplog):
    demos.generate(BEDROOM, tmp_path, count=1)
    demos.generate(BEDROOM, tmp_path, count=2, force=True)
    assert "2 task(s)" in (tmp_path / "README.md").read_text()
    (tmp_path / "README.md").write_text("My own words")
    assert demos.verify(tmp_path).passed
    demos.generate(BEDROOM, tmp_path, count=1, force=True)
    assert (tmp_path / "README.md").read_text() == "My own words"
    assert "no card is written" in caplog.text


@pytest.mark.parametrize("world", ["virtualhome", "thor", "arena", "mcs", "alfworld"])
def test_every_bundled_world_credits_its_sources(world):
    sources = read_sources_file(spec_of(world).folder / "sources.yaml")
    assert sources.judge and sources.facts and sources.scenes


def test_a_run_that_the_release_began_is_continued_and_keeps_its_records(tmp_path):
    stored = shutil.copytree(ROOT / "tests" / "release" / "0.1.0", tmp_path / "stored")
    folder = stored / "demos-virtualhome"
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["complete"], manifest["requested"], manifest["options"]["count"] = False, 6, 6
    (folder / "manifest.json").write_text(json.dumps(manifest))
    before = {name: data for name, data in contents(folder).items() if name.suffix == ".jsonl"}
    resumed = demos.generate(stored / "home.json", folder, count=6, near_misses=1, resume=True)
    assert (resumed["version"], resumed["count"]) == (2, 6)
    assert before.items() <= contents(folder).items()
    assert demos.verify(folder).passed


def test_solve_and_score_keep_the_options_of_a_data_set_unless_given_others(tmp_path):
    data, apartment = tmp_path / "data", str(SCENES / "virtualhome" / "apartment.json")
    tasks = [
        {"id": "peach", "scene": apartment, "goal": "holding(peach)"},
        {"id": "egg", "scene": str(KITCHEN), "goal": "holding(Egg)"},
    ]
    write_rows(tmp_path / "tasks.jsonl", tasks)
    demos.generate(tmp_path / "tasks.jsonl", data, splits=(100, 0, 0), target="unity", strict=True)
    programs = {record["id"]: record["actions"] for record in records(data)}

    solved = groundplan.solve(data / "train", tidy=True)
    assert {result.id: result.actions for result in solved} == programs
    task, through_the_door = f"{data}#egg", [{"id": "egg", "actions": ["pick_up(Egg)"]}]
    assert not groundplan.score(task, through_the_door)[0].passed
    assert groundplan.score(task, through_the_door, strict=False)[0].passed
