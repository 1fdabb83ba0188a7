"""The walking that translation adds to steps that lack it."""

import pytest

import groundplan
from groundplan.worlds.arena.refinement.translator import translate
from groundplan.worlds.arena.sim.actions import format_step
from tests.worlds.arena.exploration import instance_of
from tests.worlds.arena.missions import load
from tests.worlds.arena.planning import BOWL, KITCHEN, SHELF, solved
from tests.worlds.arena.solutions import TABLE


def walked(*events):
    return translate([events], instance_of(load(KITCHEN)).scene)[0]


def numbered(*events):
    return [format_step(event, number) for number, event in enumerate(events)]


def test_the_walk_follows_the_experts_pattern():
    assert walked(("pickup", BOWL), ("place", SHELF)) == numbered(
        *(("look_around",), ("goto", TABLE), ("pickup", BOWL)),
        *(("goto_room", "Lab1"), ("look_around",), ("goto", SHELF), ("place", SHELF)),
    )


def test_a_door_is_shut_from_the_side_that_the_rest_needs():
    assert walked(("close", "Door_01_5"), ("goto_room", "SmallOffice"))[0] == format_step(("goto_room", "SmallOffice"))


def test_a_rule_of_a_user_may_leave_out_the_travel(tmp_path):
    (tmp_path / "rules.yaml").write_text("""
        version: 1
        rules:
          survey(x):
            emits: scan(x)
            requires: present(x) and walkable(x)
            effects: visit(x) and scanned(x)
    """)
    text = f"scanned({SHELF}) then holding(bowl) and near({TABLE})"
    assert groundplan.plan(KITCHEN, text, rules=tmp_path / "rules.yaml", optimal=True).actions == numbered(
        *(("goto_room", "Lab1"), ("look_around",), ("goto", SHELF), ("scan", SHELF)),
        *(("goto_room", "BreakRoom"), ("look_around",), ("goto", TABLE), ("pickup", BOWL)),
    )


@pytest.mark.parametrize(
    "text",
    [
        "rules: {'go_to(x)': {emits: goto(x), requires: present(x) and walkable(x), effects: visit(x)}}",
        "rules: {'walk_through(d)': {emits: goto(d), requires: door(d) and open(d), effects: visit(d)}}",
        "rules: {look_around: {emits: look_around}}",
        "definitions: {'walkable(x)': 'exists(r, home(x, r) and reached(r)) and not blocked(x)'}",
    ],
)
def test_a_file_that_replaces_the_travel_of_the_first_release_still_gives_a_plan(tmp_path, text):
    (tmp_path / "rules.yaml").write_text(f"version: 1\n{text}")
    assert "open Door_01_5" in solved("arena/cut_power_and_cure_virus", rules=tmp_path / "rules.yaml")
