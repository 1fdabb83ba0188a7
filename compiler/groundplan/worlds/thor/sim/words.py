"""The goal words and event verbs of AI2-THOR, each with its number of objects."""

from typing import NamedTuple

LIQUIDS = ("water", "coffee", "wine")

PLACE_WORDS = ("on", "inside")
"""THOR has one relation between an object and its receptacle, so these two words hold together."""

HISTORY_FLAGS = ("heated", "cooled", "rinsed")
"""ALFRED's record of what was done to an object. No action clears these."""


class Flag(NamedTuple):
    """Something that is true or false of one object."""

    needs: str | None = None
    """The metadata property without which an object cannot have the flag."""
    key: str | None = None
    """The metadata's boolean for the flag, where that alone decides it."""


FLAGS = {
    "present": Flag(),
    "holding": Flag("pickupable"),
    "open": Flag("openable", "isOpen"),
    "switched_on": Flag("toggleable", "isToggled"),
    "dirty": Flag("dirtyable", "isDirty"),
    "broken": Flag("breakable", "isBroken"),
    "hot": Flag(),
    "cold": Flag(),
    "cooked": Flag("cookable", "isCooked"),
    "sliced": Flag("sliceable", "isSliced"),
    "filled": Flag("canFillWithLiquid", "isFilledWithLiquid"),
    "used_up": Flag("canBeUsedUp", "isUsedUp"),
    **dict.fromkeys(HISTORY_FLAGS, Flag()),
}
"""The words that a state stores for each object, in the order in which its facts are shown."""

PROPERTY_FOR = {word: flag.needs for word, flag in FLAGS.items() if flag.needs}

OPPOSITES = {"closed": "open", "switched_off": "switched_on", "clean": "dirty", "empty": "filled"}
"""Each holds of an object that could have the flag and does not."""

WORDS: dict[str, int] = {
    **dict.fromkeys((*PLACE_WORDS, "filled_with"), 2),
    **dict.fromkeys((*FLAGS, *OPPOSITES, "visible"), 1),
}

ACTIONS = {
    "pick_up": "PickupObject",
    "put": "PutObject",
    "drop": "DropHandObject",
    "throw": "ThrowObject",
    "push": "PushObject",
    "pull": "PullObject",
    "open": "OpenObject",
    "close": "CloseObject",
    "switch_on": "ToggleObjectOn",
    "switch_off": "ToggleObjectOff",
    "slice": "SliceObject",
    "break": "BreakObject",
    "cook": "CookObject",
    "dirty": "DirtyObject",
    "clean": "CleanObject",
    "fill": "FillObjectWithLiquid",
    "empty": "EmptyLiquidFromObject",
    "use_up": "UseUpObject",
}
"""THOR's action for each verb."""

VERBS: dict[str, int] = {verb: 2 if verb in ("put", "fill") else 1 for verb in ACTIONS}

VERB_OF = {action: verb for verb, action in ACTIONS.items()} | {
    "DropHeldObject": "drop",
    "DirectionalPush": "push",
}
