import json
import re

import pytest

import groundplan
from groundplan import demos
from groundplan.errors import InputError
from groundplan.harness.pages import dataset
from tests.support import APARTMENT, ROOT


def stories_in(path):
    return json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', path.read_text())[1])


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ("holding(plate.60) then on(plate.60, coffeetable)", [2, 4]),
        ("did(grab, plate) then on(plate, coffeetable)", [2, 4]),  # a choice of plate around both stages
        ("(sitting(sofa) and open(fridge)) or (on(plate.60, coffeetable) and closed(fridge))", [4, 0]),
        ("on(plate.60, coffeetable) then closed(fridge)", [4, 4]),  # true all along, but it counts only after its stage
        ("sitting(sofa) and closed(fridge) then on(plate.60, coffeetable)", [None, 0, None]),
        ("once(holding(plate.60)) and not did(walk, coffeetable)", [2, None]),
    ],
)
def test_the_parts_of_a_goal_agree_with_the_verdict(tmp_path, goal, steps):
    program = ["[Walk] <plate> (60)", "[Grab] <plate> (60)", "[Walk] <coffeetable> (91)"]
    program.append("[PutBack] <plate> (60) <coffeetable> (91)")
    verdict = groundplan.validate(APARTMENT, program, goal, html=tmp_path / "page.html")
    assert [part["step"] for part in stories_in(tmp_path / "page.html")[0]["parts"]] == steps
    assert verdict.goal_met == (None not in steps)


def test_a_scenes_own_text_does_not_head_another_goal(tmp_path):
    for goal, title in (None, "Fetch the ball from the chest behind the sofa."), ("open(chest)", "open"):
        groundplan.validate("mcs/ball_in_chest", ["Pass"], goal, html=tmp_path / "page.html")
        assert title in stories_in(tmp_path / "page.html")[0]["title"]


def test_an_object_is_not_drawn_before_its_script_shows_it(tmp_path):
    scene = json.loads((ROOT / "scenes" / "mcs" / "ball_in_chest.json").read_text())
    ball = next(each for each in scene["objects"] if each["id"] == "ball")
    ball["shows"][0]["stepBegin"] = 2
    groundplan.validate(scene, ["Pass"] * 3, html=tmp_path / "page.html")
    frames = [frame for frame in stories_in(tmp_path / "page.html")[0]["frames"] if "objects" in frame]
    assert ["ball" in [each["name"] for each in frame["objects"]] for frame in (frames[0], frames[-1])] == [False, True]


def test_an_object_that_an_edit_moved_is_marked_where_it_now_is(tmp_path):
    after = ["[Walk] <plate> (60)", "[Grab] <plate> (60)", "[Walk] <coffeetable> (91)"]
    after.append("[PutBack] <plate> (60) <coffeetable> (91)")
    groundplan.plan(APARTMENT, "holding(plate.60)", after=after, html=tmp_path / "page.html")
    marks = stories_in(tmp_path / "page.html")[0]["frames"][0]["marks"]
    assert marks["plate.60"] == marks["coffeetable.91"]


def test_furniture_keeps_its_place_on_a_floor_that_the_map_lacks(tmp_path):
    scene = json.loads(APARTMENT.read_text())
    scene["edges"].append({"from_id": 5, "relation_type": "ON", "to_id": 3})
    groundplan.plan(scene, "did(walk, floor.3) then near(fridge.5)", html=tmp_path / "page.html")
    x, _, z = next(node for node in scene["nodes"] if node["id"] == 5)["bounding_box"]["center"]
    assert stories_in(tmp_path / "page.html")[0]["frames"][0]["marks"]["fridge.5"] == pytest.approx([x, z], abs=0.01)


def test_a_graph_without_bounding_boxes_has_no_map(tmp_path):
    scene = json.loads(APARTMENT.read_text())
    for node, box in zip(scene["nodes"], [None, {"center": [1]}, "none"] * 100, strict=False):
        node["bounding_box"] = box
    groundplan.plan(scene, "sitting(sofa)", html=tmp_path / "page.html")
    assert "shapes" not in stories_in(tmp_path / "page.html")[0]["frames"][0]


def test_the_page_cannot_share_a_file_with_another_output(tmp_path):
    with pytest.raises(InputError, match="named for both the changes and the page"):
        groundplan.validate(APARTMENT, [], changes=tmp_path / "out", html=tmp_path / "out")


def test_the_sample_stops_when_the_page_is_full(data, tmp_path, monkeypatch, caplog):
    demos.view(data, tmp_path / "empty.html", limit=0)
    monkeypatch.setattr(dataset, "MOST_BYTES_OF_SAMPLE", 150_000)
    count = demos.view(data, tmp_path / "page.html", limit=60)
    assert (tmp_path / "page.html").stat().st_size - (tmp_path / "empty.html").stat().st_size <= 150_000
    assert f"room for only {count} " in caplog.text
    assert f"a sample of {count} of 60" in (tmp_path / "page.html").read_text()
    assert {re.search(r"split (\w+)", story["summary"])[1] for story in stories_in(tmp_path / "page.html")} == {
        "train",
        "validation",
        "test",
    }


def test_the_page_of_100000_records_is_under_5_mb(data, tmp_path):
    """The records are copies of the shortest one. They are in more families than a table lists."""
    folder, manifest = tmp_path / "data", json.loads((data / "manifest.json").read_text())
    (folder / "train").mkdir(parents=True)
    (folder / "scenes").symlink_to(data / "scenes")
    record = json.loads(min((data / "train" / "00000.jsonl").read_text().splitlines(), key=len))
    line = json.dumps(record | {"id": "ID", "family": "FAMILY", "steps": [], "near_misses": []})
    lines = (line.replace("ID", f"{number}").replace("FAMILY", f"{number % 500}") for number in range(100_000))
    (folder / "train" / "00000.jsonl").write_text("\n".join(lines))
    (folder / "manifest.json").write_text(json.dumps(manifest | {"checksums": {"train/00000.jsonl": ""}}))
    assert demos.view(folder, tmp_path / "page.html") == 50
    assert (tmp_path / "page.html").stat().st_size < 5_000_000
    assert all(text in (tmp_path / "page.html").read_text() for text in ("a sample of 50 of 100,000", "301 others"))
