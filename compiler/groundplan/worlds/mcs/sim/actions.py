"""The two action sets, and action strings such as `PickupObject,objectId=ball`."""

from functools import lru_cache
from math import isfinite, nan

from msgspec import Struct, field

from groundplan.errors import InputError, suggest

MOVES = {"MoveAhead": 0.0, "MoveRight": 90.0, "MoveBack": 180.0, "MoveLeft": 270.0}
"""The bearing of each move, to the right of the heading."""
TURNS = {
    "RotateRight": (10.0, 0.0),
    "RotateLeft": (-10.0, 0.0),
    "LookDown": (0.0, 10.0),
    "LookUp": (0.0, -10.0),
}
"""What each adds to the heading and to the tilt."""
_ON_OBJECTS = ("PickupObject", "PutObject", "DropObject", "OpenObject", "CloseObject", "PushObject", "PullObject")
_COMMON = (*MOVES, "Pass", *_ON_OBJECTS)
_ONLY_EARLY = ("RotateLook", "ThrowObject")
ONLY_LATEST = (*TURNS, "TorqueObject", "RotateObject", "MoveObject", "InteractWithAgent", "EndHabituation", "EndScene")
_NUMBERS = ("amount", "force", "rotation", "horizon", "xPosition", "zPosition", "yRotation", "lateral", "straight")


class ActionSet(Struct, frozen=True):
    name: str
    actions: tuple[str, ...]
    eye_height: float
    next_to_gap: float
    """The widest gap between two objects that are next to each other."""

    @property
    def is_early(self) -> bool:
        return self.name == "early"


EARLY = ActionSet("early", _COMMON + _ONLY_EARLY, eye_height=0.4625, next_to_gap=0.5)
LATEST = ActionSet("latest", _COMMON + ONLY_LATEST, eye_height=0.762, next_to_gap=0.1)
ACTION_SETS = {"early": EARLY, "latest": LATEST}


class Action(Struct, frozen=True):
    """An action string, taken apart. `words` has the parameters that are text, and `numbers` the others."""

    name: str
    words: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        numbers = (f"{key}={value:.10g}" for key, value in self.numbers.items())
        return ",".join([self.name, *(f"{key}={value}" for key, value in self.words.items()), *numbers])

    @property
    def verb(self) -> str:
        """What goals call it."""
        return self.name.removesuffix("Object").removesuffix("WithAgent").lower()

    def allows(self, action: "Action") -> bool:
        """Whether this entry of `action_list` admits the action: by its name, and each parameter of the entry."""
        if action.name != self.name:
            return False
        if action.name == "EndHabituation" and not action.numbers:
            return True  # its teleport is the scene's to give
        return self.words.items() <= action.words.items() and self.numbers.items() <= action.numbers.items()


def split_action(text: str) -> Action:
    """Checks the syntax only. `parse_action` also checks the action against an action set."""
    name, *parameters = (part.strip() for part in text.split(","))
    words, numbers = {}, {}
    for parameter in filter(None, parameters):
        key, equals, value = (part.strip() for part in parameter.partition("="))
        if not equals or not key:
            raise InputError(f"{name}: expected key=value, found {parameter[:40]!r}")
        if key in _NUMBERS or "Coords" in key or "Direction" in key:
            numbers[key] = _number(name, key, value)
        else:
            words[key] = value
    return Action(name, words, numbers)


@lru_cache(maxsize=1024)
def parse_action(text: str, action_set: ActionSet) -> Action:
    action = split_action(text)
    if action.name not in action_set.actions:
        other = LATEST if action_set.is_early else EARLY
        if action.name in other.actions:
            raise InputError(
                f"{action.name} belongs to the {other.name} action set, "
                f"and the scene is read with the {action_set.name} one"
            )
        raise InputError(f"unknown action {action.name[:40]!r}{suggest(action.name, action_set.actions)}")
    if not action_set.is_early and not 0 <= action.numbers.get("amount", 0) <= 1:
        raise InputError(f"{action.name}: amount must be from 0 to 1")
    for key in "lateral", "straight":
        if action.numbers.get(key, 0) not in (-1, 0, 1):
            raise InputError(f"{action.name}: {key} must be -1, 0 or 1")
    if action.words.get("clockwise", "true").lower() not in ("true", "false"):
        raise InputError(f"{action.name}: clockwise must be true or false")
    return action


def _number(action: str, key: str, value: str) -> float:
    try:
        number = float(value)
    except ValueError:
        number = nan
    if not isfinite(number):
        raise InputError(f"{action}: {key} must be a number, not {value[:40]!r}")
    return number
