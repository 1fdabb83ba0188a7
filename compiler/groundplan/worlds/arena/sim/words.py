"""The goal words and event verbs of Arena, each with its number of objects, and other fixed names."""

ROBOT = "TAM_1"
"""Arena's own id for the agent."""

UNSUPPORTED = "UnsupportedAction"
"""The status of a refusal for which the manual has no error code of its own."""

MOODS = ("neutral", "happy", "sad", "angry", "scared")
LIQUIDS = ("water", "milk", "coffee")

ARENA_KEYS: dict[str, str] = {
    "isOpen": "open",
    "isToggledOn": "switched_on",
    "isLocked": "locked",
    "isBroken": "broken",
    "isHot": "hot",
    "isCold": "cold",
    "isEaten": "eaten",
    "isDirty": "dirty",
    "isCut": "sliced",
    "isCooked": "cooked",
    "Infected": "infected",
    "isSparking": "sparking",
    "isOverloaded": "overloaded",
    "isPowered": "powered",
    "isScanned": "scanned",
    "isExamined": "examined",
    "isEmbiggenated": "enlarged",
    "ContainsCereal": "has_cereal",
    **{f"is{mood.title()}": mood for mood in MOODS},
}
"""The goal word for each true-or-false key of Arena's own CDFs."""

STATE_KEYS = ARENA_KEYS | {
    "ContainsBeans": "has_beans",
    "wasActivated": "activated",
    "isAwaitingDispense": "awaiting_dispense",
    "isConsumed": "consumed",
}
"""With those that only a saved state has."""

FLAGS = frozenset(STATE_KEYS.values())

OPPOSITES = {"open": "closed", "switched_on": "switched_off", "dirty": "clean"}
"""The flags that have a goal word for being false."""
NEGATED_FLAGS = {opposite: flag for flag, opposite in OPPOSITES.items()}
PROPERTY_OF = {"open": "openable", "switched_on": "toggleable", "dirty": "dirtyable"}
"""The property that an object needs in order to have one of those flags or its opposite."""

WORDS: dict[str, int] = {
    **dict.fromkeys([*STATE_KEYS.values(), *OPPOSITES.values()], 1),
    **dict.fromkeys(["holding", "near", "filled", "present", "dino_fed", "used"], 1),
    **dict.fromkeys(["on", "inside", "filled_with", "colored", "on_bullseye", "unknown_condition"], 2),
}

UNKNOWN_MECHANISMS: dict[str, str] = {
    "dino_fed": "how the dinosaur is fed is not published",
    "used": "what counts as using an object is not published",
    "on_bullseye": "where a thrown dart lands looks random",
    "overloaded": "what overloads a device is not published",
    "unknown_condition": "what meets this condition is not published",
    **{mood: "the order of the emotion tester's moods is not published" for mood in MOODS if mood != "happy"},
}
"""Words that Arena may make true but this model never does. Failing to reach one proves nothing."""

HANDS_FREE = ("open", "close", "toggle", "scan", "examine")
"""The interactions that work whatever the robot holds."""
WITH_HELD_ITEM = ("break", "pour", "fill", "clean")
INTERACTIONS = ("pickup", "place", *HANDS_FREE, *WITH_HELD_ITEM, "highlight")

VERBS: dict[str, int] = {"goto_room": 1, "goto": 1, "look_around": 0, **dict.fromkeys(INTERACTIONS, 1)}
"""An event names only the action's target, as Arena does: the held item is implicit."""
