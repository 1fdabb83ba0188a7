"""Planning for objects that have a `USE` condition."""

import groundplan
from tests.worlds.arena.games import contains
from tests.worlds.arena.missions import cdf, thing
from tests.worlds.arena.planning import BOWL, MICROWAVE, SHELF, solved
from tests.worlds.arena.solutions import TABLE


def guarded(name, expression):
    return thing(name, fields={"condition": {"USE": expression}})


def is_(key, target, value=True):
    return {key: {"target": target, "value": value}}


def test_a_disabled_machine_is_passed_over():
    scene = cdf(thing("Floppy_Virus_1", TABLE), guarded("Toaster_02_1", is_("isBroken", "Laser_1")), thing(MICROWAVE))
    assert f"toggle {MICROWAVE}" in solved(scene, "hot(Floppy_Virus_1)")


def test_a_guard_is_met_first():
    both = {"AND": {"expressions": [is_("isToggledOn", "ForkLift_10000"), contains(SHELF, BOWL)]}}
    plan = solved(cdf(thing(BOWL, TABLE), guarded("Toaster_02_1", both)), "activated(Toaster_02_1)")
    assert plan[-1] == "toggle Toaster_02_1"
    assert {"toggle ForkLift_10000", f"place {SHELF}"} < set(plan)


def test_a_guard_that_the_rules_cannot_say_proves_nothing():
    scene = cdf(thing("BreadSlice_01_1", TABLE), guarded(MICROWAVE, is_("isCooked", "BreadSlice_01_1")))
    assert groundplan.plan(scene, f"activated({MICROWAVE})").status == "gave_up"
