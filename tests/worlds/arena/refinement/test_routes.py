"""Plans use the furniture that makes the walk short."""

from groundplan.io.resources import SCENES
from tests.worlds.arena.missions import cdf, thing
from tests.worlds.arena.planning import BOWL, solved


def test_things_are_opened_when_needed_and_set_down_nearby():
    plan = solved(SCENES / "arena" / "carrot_back_to_bowl.json")
    assert plan[-4:-1] == ["place KitchenCounterTop_02_10000", "open FridgeLower_02_10000", "pickup MilkCarton_01_1"]


def test_the_sink_that_lies_on_the_way_is_used():
    plan = solved(cdf(thing(BOWL, room="Warehouse", isBroken=True)), "filled_with(bowl, water)")
    assert plan[-1] == "fill KitchenCounterSink_01_10000"
