"""`check-world` passes the worlds that there are, and finds each fault that is put into one."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as amend

import groundplan
from groundplan.worlds import Facts, Option, Outcome
from groundplan_warehouse import Warehouse
from groundplan_warehouse.sim import WarehouseSimulator
from tests.support import APARTMENT, WAREHOUSE


@pytest.mark.parametrize(
    ("scene", "goal"),
    [
        (APARTMENT, "inside(peach, closet)"),
        ("arena/heat_and_deliver", None),
        ("thor/kitchen", "filled_with(Mug, coffee)"),
        ("mcs/locked_chest", None),
    ],
)
def test_the_bundled_worlds_conform(scene, goal):
    assert groundplan.check_world(scene, goal) == []


def test_the_example_conforms():
    assert groundplan.check_world(WAREHOUSE, world=Warehouse) == []


def with_simulator(**methods):
    return {"simulators": {"builtin": type("Faulty", (WarehouseSimulator,), methods)}}


def with_outcomes(change):
    return with_simulator(step=lambda self, action: change(WarehouseSimulator.step(self, action), action))


def without_shutters(self, state):
    scene = Warehouse.scene(self, state)
    return replace(scene, facts=Facts(lambda name: () if name == "closed" else scene.facts.all(name)))


FAULTS = {
    "no marker": {"spec": replace(Warehouse.spec, markers=(b"nowhere",))},
    "would claim scenes of mcs": {"spec": replace(Warehouse.spec, markers=(b'"corridors"', b'"objects"'))},
    "groundplan's own": {"spec": replace(Warehouse.spec, options=(Option("timeout", "mine"),))},
    "has other facts": {"to_document": lambda self, state: Warehouse.to_document(self, amend(state, shutters={}))},
    "disagree on whether closed(freezer)": {"scene": without_shutters},
    "simulator rejected the plan": {"translate": lambda self, steps, scene: [["go dock"] for _ in steps]},
    "does not read back": {"format_program": lambda self, actions, scene: " ".join(actions)},
    "edited neither": {"edited": lambda self, state, added, removed: state},
    "KeyError": {"edited": lambda self, state, added, removed: {}["oops"]},
    "changes a copy": with_simulator(copy=lambda self: self),
    "accepts a step": with_outcomes(lambda outcome, action: Outcome(True, "ok") if "such" in action else outcome),
    "as its outcome says": with_outcomes(lambda outcome, _: amend(outcome, added=outcome.removed, removed=())),
    "is not solved": {"unsupported": lambda self, scene, goal: "not today"},
}


@pytest.mark.parametrize("expected", FAULTS)
def test_a_fault_is_found(expected):
    problems = groundplan.check_world(WAREHOUSE, world=type("Faulty", (Warehouse,), FAULTS[expected]))
    assert any(expected in problem for problem in problems), problems
