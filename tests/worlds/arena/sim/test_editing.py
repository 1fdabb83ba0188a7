"""Edits of a state that no action makes."""

import pytest

from groundplan.errors import InputError
from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.editing import edited
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.state import WorkingState
from tests.worlds.arena.missions import mission, thing

TABLE, BOWL, BOWL2 = "TableRound_02_10000", "Bowl_01_1", "Bowl_01_2"
THINGS = [thing(BOWL, TABLE), thing(BOWL2, TABLE), thing("Printer_Cartridge_Hammer_1", TABLE)]


def test_an_edit_brings_its_consequences():
    state = edited(
        mission(*THINGS),
        [("holding", BOWL), ("inside", "agent", "Lab1"), ("switched_off", "FuseBox_01_2")],
        [("open", "Door_01_1")],
    )
    assert state.facts >= {("inside", BOWL, "Lab1"), ("closed", "Door_01_1")}
    assert not state.facts & {("on", BOWL, TABLE), ("powered", "Laser_1")}
    for fact in [
        ("holding", BOWL2),
        ("open", BOWL),
        ("hot", "Nothing_1"),
        ("on", TABLE, BOWL),
        ("dino_fed", BOWL),
    ]:
        with pytest.raises(InputError, match="cannot be made true"):
            edited(state, [fact], [])


def test_steps_leave_the_states_that_they_began_from_as_they_were():
    start = edited(mission(*THINGS), [("near", TABLE)], [])
    simulator = ArenaSimulator(start)
    assert simulator.step(format_step(("pickup", BOWL))).ok
    with_bowl = simulator.snapshot()
    assert simulator.step(format_step(("place", TABLE))).ok
    for state, held in (start, None), (with_bowl, BOWL):
        indexed, afresh = state.indexed, WorkingState(state.layout, state.facts)
        assert (indexed.facts, indexed.holder, indexed.room) == (afresh.facts, afresh.holder, afresh.room)
        assert (indexed.held, indexed.near) == (held, afresh.near)
