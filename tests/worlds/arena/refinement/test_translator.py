"""The walking that translation adds to steps that lack it."""

import groundplan
from groundplan.worlds.arena.formats.program import format_step
from groundplan.worlds.arena.refinement.translator import translate
from tests.worlds.arena.exploration import instance_of
from tests.worlds.arena.missions import load
from tests.worlds.arena.planning import BOWL, KITCHEN, SHELF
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
