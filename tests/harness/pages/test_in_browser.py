"""Each page in a real browser, compared with the result, manifest or records that it shows."""

import json
import re
import shutil
from collections import Counter
from contextlib import ExitStack
from itertools import groupby

import pytest

import groundplan
from groundplan import demos
from tests.browser import launched, opened_in
from tests.support import APARTMENT, ROOT, read_rows

PLATES = "count(3, on(plate, coffeetable)) and switched_on(tv) then sitting(sofa)"
GRAB_FROM_AFAR = ["[Walk] <plate> (60)", "[Walk] <coffeetable> (91)", "[Grab] <plate> (60)", "[Walk] <plate> (69)"]


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def html(tmp_path):
    return tmp_path / "page.html"


@pytest.fixture
def visit(browser, html):
    with ExitStack() as pages:
        yield lambda address="", path=html: pages.enter_context(opened_in(browser, path, address))


@pytest.fixture(scope="module")
def data_page(data, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "data.html"
    assert demos.view(data, path, limit=25) == 25
    return path


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def attributes(page, selector, name):
    return page.eval_on_selector_all(selector, "(nodes, name) => nodes.map((node) => node.getAttribute(name))", name)


def go_to(page, step):
    page.locator("#slider").fill(str(step))


def steps_with(result, *words):
    return [step for step, action in enumerate(result.actions, 1) if all(word in str(action) for word in words)]


def records_of(data):
    return {row["id"]: row for shard in data.glob("*/*.jsonl") for row in read_rows(shard)}


def test_a_mission_shows_its_own_text_its_judge_and_what_was_assumed(html, visit):
    result = groundplan.plan("arena/print_hammer_and_break", html=html)
    page = visit()
    mission = json.loads((ROOT / "scenes" / "arena" / "print_hammer_and_break.json").read_text())
    assert page.inner_text("h1") == mission["goal_text"]
    assert f"validated by the {result.validated_by} simulator" in page.inner_text("#summary")
    assert texts(page, "#assumptions li") == result.assumptions != []
    guessed_about = set(re.findall(r"\w+_\d+\b", " ".join(result.assumptions)))
    assert set(attributes(page, ".guessed", "data-name")) == guessed_about

    hammer, printing = page.locator("[data-name$=Spawned_Hammer_1]"), steps_with(result, "Toggle", "Printer_3D")[-1]
    go_to(page, printing - 1)
    assert hammer.count() == 0
    go_to(page, printing)
    assert hammer.count() == 1

    go_to(page, steps_with(result, "officeRoom")[0])
    room = page.eval_on_selector(".room.here > b", "(heading) => heading.firstChild.data")
    assert f"Go to the {room}." in page.inner_text("#caption")
    assert page.evaluate("[...document.querySelectorAll('.tag')].every((tag) => tag.offsetHeight < 20)")


def test_each_part_of_a_goal_has_the_step_that_meets_it(html, visit):
    result = groundplan.plan(APARTMENT, PLATES, html=html)
    puts = steps_with(result, "PutBack")
    meeting = [puts[-1], *steps_with(result, "SwitchOn"), *steps_with(result, "Sit")]
    page = visit()
    assert texts(page, "#parts button") == [f"step {step}" for step in meeting]
    assert "The TV is on" in texts(page, "#parts li")[1]
    plates = [f"plate.{result.actions[step - 1].split('(')[1].split(')')[0]} (step {step})" for step in puts]
    assert texts(page, "#parts small")[0] == ", ".join(plates)
    assert [int(text.split(".")[0]) for text in texts(page, "#steps li:has(.meets)")] == sorted(meeting)
    for step in meeting[0] - 1, *meeting:
        go_to(page, step)
        assert [text[0] == "✓" for text in texts(page, "#parts li")] == [each <= step for each in meeting]
    assert page.locator("div.room:not(:has(.thing))").count() == 0

    for width, height in (1366, 768), (800, 600), (390, 700):
        page.set_viewport_size({"width": width, "height": height})
        for panel in "nav", "#caption", "#floor", "#rooms", "#changes li", "#parts li":
            box = page.locator(panel).first.bounding_box()
            assert 0 <= box["y"] < box["y"] + box["height"] <= height, (width, panel)
            assert 0 <= box["x"] < box["x"] + box["width"] <= width, (width, panel)


def test_the_list_stays_under_the_pointer_and_keys_reach_both_ends(html, visit):
    result = groundplan.plan(APARTMENT, PLATES, html=html)
    page = visit()
    page.set_viewport_size({"width": 1366, "height": 500})
    row = page.locator("#steps li").nth(8)
    before = row.bounding_box()
    row.click()
    assert (row.bounding_box(), page.inner_text("#counter")) == (before, f"Step 8 of {len(result.actions)}")
    page.keyboard.press("End")
    assert result.actions[-1] in page.inner_text("#caption")
    assert page.locator("#steps .current").bounding_box()["y"] < 500
    page.keyboard.press("Home")
    assert page.inner_text("#steps .current") == "Start"


def test_slices_replace_the_loaf_and_the_route_follows_the_steps(html, visit):
    result = groundplan.plan("thor/kitchen", "cooked(BreadSliced) and on(BreadSliced, Plate)", html=html)
    (slicing,) = steps_with(result, "SliceObject")
    loaf, page = result.actions[slicing - 1]["objectId"], visit()
    piece = next(action["objectId"] for action in result.actions if "BreadSliced" in action["objectId"])
    for step, expected in (slicing - 1, {loaf}), (slicing, {piece}):
        go_to(page, step)
        for drawn in ".thing", "#floor .mark":
            assert {name for name in attributes(page, drawn, "data-name") if name.startswith(loaf)} == expected
    page.keyboard.press("End")
    assert len(page.get_attribute("#floor .route", "points").split()) == len(result.actions)
    at_the_plate = "#floor .body", *(f'.mark[data-name="{name}"]' for name in (piece, result.actions[-1]["objectId"]))
    assert len({(page.get_attribute(each, "cx"), page.get_attribute(each, "cy")) for each in at_the_plate}) == 1


def test_a_second_character_is_drawn_with_what_it_carries(html, visit):
    result = groundplan.plan(APARTMENT, "count(3, on(plate, coffeetable))", agents=2, html=html)
    page = visit()
    for action, row in zip(result.actions, texts(page, "#steps li")[1:], strict=True):
        assert [f"Character {number}:" in row for number in (0, 1)] == [f"<char{n}>" in action for n in (0, 1)]
    put = steps_with(result, "<char1> [PutBack]")[0]
    plate = result.actions[put - 1].split("<char1> [PutBack] <plate> (")[1].split(")")[0]
    go_to(page, put - 1)
    assert f"plate.{plate}" in page.inner_text(".room:has-text('living room') .agent:has-text('character 1')")
    go_to(page, put)
    assert f"Character 1 is holding the plate (plate.{plate})" in texts(page, "#changes s")
    assert page.locator("#floor .body").count() == 2


def test_a_map_has_a_legend_and_repeated_steps_share_a_row(html, visit):
    result = groundplan.plan("mcs/ball_in_chest", html=html)
    page = visit()
    assert texts(page, "#steps li > code") == [action for action, _ in groupby(result.actions)]
    longest = max(len(list(run)) for _, run in groupby(result.actions))
    assert f"×{longest}" in page.inner_text("#steps")  # noqa: RUF001

    def fill(selector):
        return page.locator(selector).evaluate("(node) => getComputedStyle(node).fill")

    assert fill(".mark[data-name=ball]") == fill("#legend span:has-text('in the goal') rect")
    assert fill("polygon[data-name=chest]") == fill("#legend span:has-text('used on the way') rect")
    assert fill(".mark[data-name=ball]") != fill("polygon[data-name=chest]")


def test_a_failed_plan_never_passes_off_the_earlier_page(cli, html, visit):
    groundplan.plan(APARTMENT, "sitting(sofa)", html=html)
    code, _, err = cli("plan", APARTMENT, "--goal", "sitting(unicorn)", "--html", html)
    assert code == 2
    assert f"{html} is left as it was" in err
    result = groundplan.plan(APARTMENT, "holding(fridge)", html=html)
    page = visit()
    assert page.inner_text("#summary") == f"Unsolvable: {result.reason}"
    assert page.title().startswith("No plan: ")
    assert texts(page, "#steps li") == ["Start"]


def test_a_verdict_opens_at_the_failing_step_and_marks_its_cause(html, visit):
    verdict = groundplan.validate(APARTMENT, GRAB_FROM_AFAR, "holding(plate.60)", html=html)
    page = visit()
    assert verdict.reason in page.inner_text("#summary")
    assert page.inner_text("#caption b").startswith(f"{verdict.failed_step}. Pick up the plate")
    rows = {kind: texts(page, f"#steps li:has({kind}) > code") for kind in (".cause", ".fails", ":text('not run')")}
    assert list(rows.values()) == [[action] for action in GRAB_FROM_AFAR[1:]]
    assert "not met" in page.inner_text("#parts")


def test_a_repair_shows_what_was_inserted_and_dropped(html, visit):
    repair = groundplan.repair(APARTMENT, ["[Grab] <plate> (60)", "[Grab] <fridge> (5)"], "sitting(sofa)", html=html)
    page = visit()
    assert texts(page, "#steps li > code") == [edit.action for edit in repair.edits]
    for kind, note in ("insert", ".inserted"), ("drop", ".dropped"):
        expected = [edit.action for edit in repair.edits if edit.edit == kind]
        assert texts(page, f"#steps li:has({note}) > code") == expected != []
    assert texts(page, "#steps .dropped") == [f"dropped {edit.reason}" for edit in repair.edits if edit.edit == "drop"]


def test_names_stay_text(html, visit, tmp_path):
    name = "</script><img src=x>peach"
    scene = json.loads(APARTMENT.read_text().replace('"peach"', f'"{name}"'))
    groundplan.plan(scene, f'on("{name}", bed)', html=html)
    assert f"{name}.75" in visit("#step=2").inner_text(".thing.agent")
    task = {"id": f'"&step=1#{name}', "scene": str(APARTMENT), "goal": "sitting(sofa)", "instruction": name}
    (tmp_path / "tasks.jsonl").write_text(json.dumps(task))
    demos.generate(tmp_path / "tasks.jsonl", tmp_path / "data")
    demos.view(tmp_path / "data", html)
    page = visit()
    page.click("#records a")
    page.wait_for_selector("#player")
    assert (page.inner_text("#title"), page.locator("img").count()) == (name, 0)


@pytest.mark.parametrize("names", [["steps.html.j2"], ["steps.js"], ["steps.html.j2", "steps.js", "page.css"]])
def test_copies_of_the_released_templates_give_a_working_page(html, visit, tmp_path, names):
    for name in names:
        shutil.copy(ROOT / "tests" / "release" / "0.1.0" / "templates" / name, tmp_path)
    result = groundplan.plan(APARTMENT, "holding(plate.60)", html=html, templates=tmp_path)
    page = visit()
    page.locator("#steps li").last.click()
    assert result.actions[-1] in page.inner_text("#steps .current")
    assert "plate.60" in page.inner_text(".thing.agent")
    assert page.inner_text("#parts").startswith("✓")


def test_the_overview_counts_every_record_and_states_the_sample(data, data_page, visit):
    manifest, records = json.loads((data / "manifest.json").read_text()), records_of(data)
    page = visit(path=data_page)

    def table(name):
        return dict(zip(texts(page, f"#{name} th"), map(int, texts(page, f"#{name} th + td")), strict=True))

    assert (table("splits"), table("families")) == (manifest["splits"], manifest["families"])
    assert table("scenes") == {"apartment": manifest["count"]}
    lengths = Counter(len(record["actions"]) for record in records.values())
    for label, count in table("lengths").items():
        bounds = list(map(int, label.split(" to ")))
        assert count == sum(lengths.pop(length, 0) for length in range(bounds[0], bounds[-1] + 1))
    assert not lengths
    left_out = zip(texts(page, "#left-out code"), map(int, texts(page, "#left-out td:first-child")), strict=True)
    assert dict(left_out) == manifest["failures"]
    assert "a sample of 25 of 60" in page.inner_text("#sample")

    sample = [records[key] for key in attributes(page, "#records tbody tr", "data-id")]
    assert len(manifest["families"]) > 25
    assert len({record["family"] for record in sample}) >= 24  # a small split may have no new family left
    for split, count in manifest["splits"].items():
        assert abs(sum(record["split"] == split for record in sample) - count * 25 / 60) < 2

    def listed():
        return attributes(page, "#records tbody tr:not([hidden])", "data-id")

    page.select_option("[name=split]", "test")
    page.reload()
    assert listed() == [record["id"] for record in sample if record["split"] == "test"] != []
    page.select_option("[name=split]", "")
    page.fill("[name=search]", sample[3]["id"].upper())
    assert listed() == [sample[3]["id"]]
    page.click("#records tr:not([hidden]) a")
    page.wait_for_selector("#player")
    (miss,) = sample[3]["near_misses"]
    assert page.inner_text("#near-misses summary") == f"{miss['mutation']}: fails at {miss['reason']}"
    assert texts(page, "#near-misses .failed") == [miss["actions"][miss["failed_step"] - 1]]


def test_the_address_holds_the_demonstration_and_the_step(data, data_page, visit):
    page, records = visit("#demo=unknown", data_page), records_of(data)
    assert "no demonstration unknown" in page.inner_text("#missing")
    first, second = (records[key] for key in attributes(page, "#records tbody tr", "data-id")[:2])

    def assert_shows(record, step):
        page.wait_for_function(
            "(title) => document.querySelector('#title').innerText === title", arg=record["instruction"]
        )
        assert texts(page, "#story option:checked") == [f"{record['id']}: {record['instruction']}"]
        assert page.inner_text("#caption b") == f"{step}. {record['steps'][step - 1]['sentence']}"
        assert all(fact in page.text_content("#changes") for fact in record["steps"][step - 1]["added"])

    page = visit(f"#demo={first['id']}&step=2", data_page)
    assert_shows(first, 2)
    page.focus("#story")
    page.select_option("#story", "1")
    page.keyboard.press("ArrowRight")
    assert_shows(second, 1)
    page.reload()
    assert_shows(second, 1)
    page.go_back()
    assert_shows(first, 2)
    page.click("#back")
    page.wait_for_selector("#overview")
