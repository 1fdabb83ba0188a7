import json

import groundplan
from groundplan import demos
from tests.browser import opened
from tests.support import APARTMENT, read_rows


def test_the_viewer_steps_through_a_data_set(data, tmp_path):
    assert demos.view(data, tmp_path / "page.html", limit=3) == 3
    row = read_rows(data / "train" / "00000.jsonl")[2]
    with opened(tmp_path / "page.html") as page:
        page.select_option("#story", "2")
        page.click("#next")
        assert page.inner_text("h1") == row["instruction"]
        assert row["actions"][0] in page.inner_text("#steps .current")
        assert row["steps"][0]["added"][0] in page.inner_text("#changes")


def test_a_plans_page_shows_changes_and_keeps_names_as_text(tmp_path):
    scene = json.loads(APARTMENT.read_text().replace('"peach"', '"</script><b>peach"'))
    groundplan.plan(scene, 'on("</script><b>peach", bed)', html=tmp_path / "page.html")
    with opened(tmp_path / "page.html") as page:
        assert page.locator(".room").count() == 4
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowRight")
        assert "</script><b>peach.75" in page.inner_text(".thing.agent")
        page.locator("#steps li").last.click()
        assert "</script><b>peach.75" in page.inner_text(".room.here")
        assert page.inner_text("#parts").startswith("✓")
