"""A small kitchen, and planning that must succeed."""

import groundplan
from tests.worlds.arena.missions import cdf, interactions, thing
from tests.worlds.arena.solutions import TABLE

BOWL, MICROWAVE, SHELF = "Bowl_01_1", "Microwave_01_1", "Shelf_01_10000"
KITCHEN = cdf(thing(BOWL, TABLE), thing(MICROWAVE))


def solved(scene, text=None, **options):
    result = groundplan.plan(scene, text, **options)
    assert result.status == "solved", result.reason
    return interactions(result.actions)
