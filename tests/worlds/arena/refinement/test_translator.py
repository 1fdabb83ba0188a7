"""The walking that translation adds."""

import groundplan
from tests.worlds.arena.planning import BOWL, KITCHEN, SHELF, solved
from tests.worlds.arena.solutions import TABLE


def test_the_walk_follows_the_experts_pattern():
    actions = groundplan.plan(KITCHEN, f"on({BOWL}, {SHELF})").actions
    bodies = [action[action["type"].lower()] for action in actions]
    assert [action["id"] for action in actions] == list("0123456")
    assert [body.get("object") or body["direction"] for body in bodies] == [
        *("Around", {"name": TABLE}, {"name": BOWL}),
        *({"officeRoom": "Lab1"}, "Around", {"name": SHELF}, {"name": SHELF}),
    ]


def test_a_door_is_shut_from_the_side_that_the_goal_needs():
    assert solved(KITCHEN, "closed(Door_01_5) and inside(agent, SmallOffice)") == ["close Door_01_5"]
