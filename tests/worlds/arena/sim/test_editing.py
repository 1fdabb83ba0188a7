"""Edits of a state that no action makes."""

import pytest

from groundplan.errors import InputError
from groundplan.worlds.arena.sim.editing import edited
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
