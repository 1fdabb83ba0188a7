"""Planning through doors."""

import pytest

import groundplan
from tests.worlds.arena.missions import DOORS, cdf, thing
from tests.worlds.arena.planning import solved


def test_a_locked_room_proves_nothing_since_the_floor_plan_is_inferred():
    result = groundplan.plan(cdf(thing("Door_01_5", isLocked=True)), "scanned(Computer_Monitor_01_4)")
    assert result.status == "gave_up"
    assert "locked" in result.reason


@pytest.mark.parametrize(
    ("start", "room", "count"),
    [("BreakRoom", "Lab2", 1), ("BreakRoom", "Lab1", 1), ("Lab2", "Hallway", 1), ("Warehouse", "Lab2", 2)],
)
def test_the_fewest_doors_are_opened(start, room, count):
    scene = cdf(*(thing(door, isOpen=False) for door in DOORS), start=start)
    assert len(solved(scene, f"inside(agent, {room})")) == count
