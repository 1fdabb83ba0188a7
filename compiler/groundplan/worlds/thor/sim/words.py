"""The goal words and event verbs of AI2-THOR, each with its number of objects."""

LIQUIDS = ("water", "coffee", "wine")
LIQUID_TYPE = "Liquid"

PLACE_WORDS = ("on", "inside")
"""THOR has one relation between an object and its receptacle, so these two words hold together."""

MARKS = ("heated", "cooled", "rinsed")
"""ALFRED's record of what was done to an object. A mark never wears off."""

FLAGS = (
    "present",
    "holding",
    "open",
    "switched_on",
    "dirty",
    "broken",
    "hot",
    "cold",
    "cooked",
    "sliced",
    "filled",
    "used_up",
    *MARKS,
)
"""The words that a state stores for each object. The rest follow from these."""

OPPOSITES = {"closed": "open", "switched_off": "switched_on", "clean": "dirty", "empty": "filled"}
"""Each holds of an object that could have the flag and does not."""

PROPERTY_FOR = {
    "holding": "pickupable",
    "open": "openable",
    "switched_on": "toggleable",
    "dirty": "dirtyable",
    "broken": "breakable",
    "cooked": "cookable",
    "sliced": "sliceable",
    "filled": "canFillWithLiquid",
    "used_up": "canBeUsedUp",
}
"""The metadata property that lets an object have each flag."""

WORDS: dict[str, int] = {
    **dict.fromkeys((*PLACE_WORDS, "filled_with"), 2),
    **dict.fromkeys((*FLAGS, *OPPOSITES), 1),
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
