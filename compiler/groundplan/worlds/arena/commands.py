"""The raw commands that Arena's executable takes over its socket. They need ids only, and no masks."""

from collections.abc import Iterable
from typing import Any

from groundplan.errors import InputError
from groundplan.worlds.arena.sim.actions import TYPES, Action, held_after, parse_action
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import HANDS_FREE, ROBOT, WITH_HELD_ITEM
from groundplan.worlds.kit import Refusal

_DESTINATIONS = {"goto": "instanceIdOfObject", "goto_room": "officeRoom", "goto_point": "goToPoint"}


def raw_commands(program: Iterable[object], mission: Mission) -> list[dict[str, Any]]:
    """One command for each action but Dialog, which never reaches the executable."""
    commands, held = [], mission.working_state().held
    for number, native in enumerate(program, 1):
        try:
            action = parse_action(native)
            if action.verb != "dialog":
                commands.append(_command(action, action.held or held))
        except Refusal as refusal:
            raise InputError(f"step {number}: {refusal.reason}") from None
        held = held_after(action.verb, action.target, held)
    return commands


def _command(action: Action, held: str | None) -> dict[str, Any]:
    """An interaction names both its ends, so it needs the held item, which action JSON may leave unsaid."""
    verb, target, magnitude = action.verb, action.target, action.magnitude
    if verb in _DESTINATIONS:
        unused = dict.fromkeys([*_DESTINATIONS.values(), "position", "raycast"])
        return {"commandType": "GoTo", "goToCommand": {**unused, _DESTINATIONS[verb]: target}}
    if verb == "move":
        return {"commandType": f"Move{target}", "magnitude": magnitude}
    if verb == "rotate":
        return {"commandType": "Rotate", "magnitude": -magnitude if target == "Left" else magnitude}
    if verb == "look" and target == "Around":
        view = {"fieldOfView": magnitude, "shouldRotate": False}
        return {"commandType": "LookAround", "lookAroundCommand": view}
    if verb == "look":
        return {"commandType": f"Look{target}", "panAndLookCommand": {"magnitude": magnitude}}
    if verb in ("pickup", "place"):
        hand = {"destinationObjectID": target, "useLeftHand": "false"}
        return {"commandType": "PickUp" if verb == "pickup" else "Place", "pickUpOrPlaceCommand": hand}
    if verb in HANDS_FREE:
        source, destination = ROBOT, target
    elif verb not in (*WITH_HELD_ITEM, "throw"):
        raise Refusal(f"{TYPES.get(verb, 'Goto by position')} has no known raw command", status="InvalidCommand")
    elif held is None:
        raise Refusal(f"{TYPES[verb]} needs an object in the robot's hand", status="ObjectNotPickedUp")
    else:
        source, destination = (target, held) if verb == "fill" else (held, target)
    interaction = {"sourceObjectID": source, "destinationObjectID": destination, "verb": verb.upper()}
    return {"commandType": "Interact", "interactCommand": interaction}
