"""ALFRED's subgoals, the steps of a trial's `high_pddl` plan.

Each is written twice there: as a `planner_action`, with ids and a location, and as a `discrete_action`, with class
names only. A program may give both, or either one bare.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from groundplan.errors import suggest
from groundplan.model.program import BadStep, Mistake, action_text
from groundplan.model.vocabulary import fold
from groundplan.worlds.thor.formats.alfred_poses import pose_at
from groundplan.worlds.thor.sim.geometry import Pose
from groundplan.worlds.thor.sim.state import State

GOTO = "GotoLocation"
ENDINGS = ("End", "NoOp")
APPLIANCE_FOR = {"CleanObject": "SinkBasin", "HeatObject": "Microwave", "CoolObject": "Fridge"}
_ON_ONE_OBJECT = ("PickupObject", "SliceObject", "ToggleObject", "OpenObject", "CloseObject")
_NAMES = (GOTO, "PutObject", *_ON_ONE_OBJECT, *APPLIANCE_FOR, *ENDINGS)
_NOT_THORS = (GOTO, "ToggleObject", "HeatObject", "CoolObject", *ENDINGS)


class Subgoal(Struct, frozen=True):
    written: str
    name: str
    targets: tuple[str, ...] = ()
    """The objects that it may mean: the receptacle of a put, the appliance of a treatment, the place of a goto."""
    items: tuple[str, ...] | None = None
    """If it names what is in the hand, the objects that this may be."""
    pose: Pose | None = None


def has_subgoals(program: Sequence[object]) -> bool:
    """Whether some step is plainly a subgoal. ALFRED's PickupObject and THOR's look alike, so one alone cannot tell."""
    steps = [step for step in program if isinstance(step, dict)]
    if any("api_action" in step for step in steps):
        return False
    plans = [step for step in steps if "planner_action" in step]
    bare = [_discrete(step) for step in steps]
    return bool(plans) or any(step.get("action") in _NOT_THORS or _class_names(step) for step in bare)


def read_subgoal(step: object, state: State) -> Subgoal | BadStep:
    if not isinstance(step, dict):
        return BadStep(str(step), Mistake.MALFORMED, "expected one of ALFRED's subgoals, as a dict")
    exact = step["planner_action"] if isinstance(step.get("planner_action"), dict) else step
    name, classes = exact.get("action") or _discrete(step).get("action"), _class_names(_discrete(step))
    written = action_text(_discrete(step) if classes else exact)
    if name not in _NAMES:
        return BadStep(step, Mistake.UNKNOWN_VERB, f"{name!r} is no subgoal of ALFRED{suggest(str(name), _NAMES)}")
    if name in ENDINGS:
        return Subgoal(written, name)
    if name == GOTO and "location" in exact:
        if (pose := pose_at(exact["location"])) is None:
            return BadStep(step, Mistake.MALFORMED, f"expected a location like loc|-4|12|1|45, not {exact['location']}")
        return Subgoal(written, name, pose=pose)

    # An id says more than a class name, so it is taken where there is one.
    first, second = [*classes, None, None][:2]
    item, target = None, exact.get("objectId") or first
    if name == "PutObject" and ("receptacleObjectId" in exact or second):
        item, target = target, exact.get("receptacleObjectId") or second
    elif name in APPLIANCE_FOR:
        target = exact.get("objectId") or APPLIANCE_FOR[name]
    if not target:
        return BadStep(step, Mistake.WRONG_ARGUMENTS, f"{name} needs an object")
    for word in filter(None, (item, target)):
        if not _objects_called(str(word), state):
            reason = f"the scene has no {word!r}{suggest(str(word), state.things)}"
            return BadStep(step, Mistake.ABSENT_OBJECT, reason)
    items = _objects_called(str(item), state) if item else None
    return Subgoal(written, name, _objects_called(str(target), state), items)


def _discrete(step: dict[str, Any]) -> dict[str, Any]:
    return step["discrete_action"] if isinstance(step.get("discrete_action"), dict) else step


def _class_names(step: dict[str, Any]) -> list[str]:
    """A low-level action has `args` too, but those are a mask and a box."""
    args = step.get("args")
    return [str(name) for name in args if name] if isinstance(args, list) and step.get("action") in _NAMES else []


def _objects_called(word: str, state: State) -> tuple[str, ...]:
    """By id or by class. ALFRED also calls a slice by the name of its whole."""
    things = state.things
    named = [word] if word in things else [name for name, thing in things.items() if fold(thing.type) == fold(word)]
    return (*named, *(name for name, thing in things.items() if thing.source in named))
