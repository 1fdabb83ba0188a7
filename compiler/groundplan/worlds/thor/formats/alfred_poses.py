"""The poses that an ALFRED trial lists: where the agent starts, and from where each object can be handled.

initial_state.pddl has a pose for nearly every object. The expert's plan adds those from which it acted.
"""

import dataclasses
import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.worlds.kit import Refusal, transitive
from groundplan.worlds.thor.sim.geometry import CELL_METRES, TURN_DEGREES, Ground, Pose, Site, is_in_picture
from groundplan.worlds.thor.sim.moves import MOVES, moved
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.steps import Step, number

_LOCATION = re.compile(r"loc\|(-?\d{1,6})\|(-?\d{1,6})\|([0-3])\|(-?\d{1,3})")
_USUAL_HEIGHT = 0.9


def pose_at(location: object) -> Pose | None:
    """The pose that a name such as `loc|-4|12|1|45` spells: a cell, a number of quarter turns, and a horizon."""
    if not (match := _LOCATION.fullmatch(str(location))):
        return None
    x, z, turns, horizon = map(int, match.groups())
    return Pose(x * CELL_METRES, z * CELL_METRES, turns * TURN_DEGREES, horizon)


def with_poses(
    state: State, listed: Iterable[tuple[str, Pose]], init_action: Step, expert: Sequence[Step], place: str
) -> State:
    """The state with the agent's pose, the ground that the expert covered, and a site for each object."""
    try:
        teleport = {**init_action, "action": "TeleportFull"}
        start, height = moved(Pose(0, 0, 0, 0), teleport), number(teleport, "y", _USUAL_HEIGHT)
        route, acted_from = _follow(start, expert)
    except Refusal as refusal:
        raise InputError(f"{place}: {refusal.reason}") from None

    poses: dict[str, list[Pose]] = {}
    for name, pose in listed:
        poses.setdefault(name, []).append(pose)
    status = dict(state.status)
    for name, thing in state.things.items():
        if thing.position and state.is_present(name):
            # A faucet has no pose of its own. It is worked from that of its basin.
            own = poses.get(name) or poses.get(thing.basin or "", [])
            doubtful = [
                pose for pose in own if _lies_in_the_open(state, name) and not is_in_picture(thing.position, pose)
            ]
            sure = [*(pose for pose in own if pose not in doubtful), *acted_from.get(name, ())]
            site = Site(thing.position, tuple(dict.fromkeys(sure)), tuple(doubtful))
            status[name] = replace(status[name], site=site)
    cells = frozenset(pose.cell for pose in route)
    ground = Ground(height, trodden=cells if len(cells) > 1 else frozenset())
    return dataclasses.replace(state, status=status, pose=start, ground=ground)


def _follow(start: Pose, expert: Sequence[Step]) -> tuple[list[Pose], Mapping[str, list[Pose]]]:
    """The expert's poses, and those from which it acted on each object that it had not yet moved."""
    route, taken = [start], set()
    acted_from: dict[str, list[Pose]] = {}
    for step in expert:
        if str(step.get("action")) in MOVES:
            route.append(moved(route[-1], step))
        elif (target := str(step.get("receptacleObjectId") or step.get("objectId"))) not in taken:
            acted_from.setdefault(target, []).append(route[-1])
            if step.get("action") == "PickupObject":
                taken.add(target)
    return route, acted_from


def _lies_in_the_open(state: State, name: str) -> bool:
    """Whether it is a small object that is not in a drawer or the like, whose pose shows all that is in it."""
    holders = [state.things[each] for each in transitive(name, lambda inner: state.status[inner].parents)]
    return "pickupable" in state.things[name].properties and not any(holder.is_door for holder in holders)
