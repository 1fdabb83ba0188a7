from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from tests.browser import opened


def test_the_floor_plan_has_the_hazards_and_the_performer():
    instance = read_scene("mcs/holes_and_lava", Settings())
    state = instance.scene.state
    plan = instance.world.floor_plan(state)
    assert {shape.kind for shape in plan.shapes} == {"floor", "hole", "lava", "object"}
    assert plan.agent == (state.pose.x, state.pose.z, state.pose.heading)


def test_the_page_draws_the_path_and_lifts_the_ball(cli, tmp_path):
    assert cli("plan", "mcs/holes_and_lava", "--html", tmp_path / "plan.html")[0] == 0
    with opened(tmp_path / "plan.html") as page:
        assert page.locator("#floor .lava").first.is_visible()
        assert page.locator("#floor .relevant").count() == 1
        start = page.locator("#floor .body").bounding_box()
        page.locator("#steps li").last.click()
        assert page.locator("#floor .body").bounding_box() != start
        assert len(page.locator("#floor polyline:not(.ahead)").get_attribute("points").split()) > 20
        assert page.locator("#floor .relevant").count() == 0
