"""The executable's raw commands."""

import pytest

from groundplan.errors import InputError
from groundplan.worlds.arena.commands import raw_commands
from tests.worlds.arena.missions import mission, program


def test_raw_commands_name_both_ends_of_an_interaction():
    commands = raw_commands(program("pickup Mug!; toggle Sink!; fill Sink!; pour Bowl!; goto_room Lab1"), mission())
    assert commands[0]["pickUpOrPlaceCommand"] == {"destinationObjectID": "Mug", "useLeftHand": "false"}
    assert [tuple(command["interactCommand"].values()) for command in commands[1:4]] == [
        ("TAM_1", "Sink", "TOGGLE"),
        ("Sink", "Mug", "FILL"),
        ("Mug", "Bowl", "POUR"),
    ]
    assert {key: value for key, value in commands[4]["goToCommand"].items() if value} == {"officeRoom": "Lab1"}
    left = {"type": "Rotate", "rotation": {"direction": "Left"}}
    assert raw_commands([left], mission()) == [{"commandType": "Rotate", "magnitude": -45}]
    with pytest.raises(InputError, match="step 1: Pour needs an object"):
        raw_commands(program("pour Bowl!"), mission())
