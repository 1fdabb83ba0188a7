"""The object table against the manual's figures."""

from groundplan.worlds.arena.sim.tables import object_types


def test_the_table_has_the_manuals_types():
    types = object_types()
    counts = [sum(p in kind.properties for kind in types.values()) for p in ("decor", "pickupable", "receptacle")]
    assert (len(types), counts) == (336, [158, 72, 60])
    assert (types["Apple"].colors, types["YesterdayMachine_01"].readable_name) == (("red",), "Time Machine")
