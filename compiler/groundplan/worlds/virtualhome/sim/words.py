"""What a goal can say about a VirtualHome scene, and how the simulator spells it."""

STATE_WORDS = {
    "open": "OPEN",
    "closed": "CLOSED",
    "switched_on": "ON",
    "switched_off": "OFF",
    "plugged_in": "PLUGGED_IN",
    "plugged_out": "PLUGGED_OUT",
    "clean": "CLEAN",
    "dirty": "DIRTY",
}
EDGE_WORDS = {"on": "ON", "inside": "INSIDE", "next_to": "CLOSE", "faces": "FACING", "between": "BETWEEN"}
AGENT_EDGE_WORDS = {
    "holding_right": "HOLDS_RH",
    "holding_left": "HOLDS_LH",
    "near": "CLOSE",
    "facing": "FACING",
}
POSTURE_WORDS = {"seated": "SITTING", "lying_down": "LYING"}
RESTING_WORDS = {"sitting": "SITTING", "lying": "LYING"}
CHARACTER_WORDS = {
    "holds": "holding",
    "holds_right": "holding_right",
    "holds_left": "holding_left",
    "wears": "wearing",
    "sits_on": "sitting",
    "lies_on": "lying",
    "is_seated": "seated",
    "is_lying_down": "lying_down",
}
"""Each says of the character that it names first what the other word says of the agent."""

WORDS: dict[str, int] = {
    **dict.fromkeys(STATE_WORDS, 1),
    **dict.fromkeys(EDGE_WORDS, 2),
    **dict.fromkeys(["holding", *AGENT_EDGE_WORDS, "wearing", *RESTING_WORDS], 1),
    **dict.fromkeys(POSTURE_WORDS, 0),
}
WORDS |= {word: WORDS[of_agent] + 1 for word, of_agent in CHARACTER_WORDS.items()}

# fmt: off
VERBS: dict[str, int] = {
    "walk": 1, "run": 1, "find": 1, "turn_to": 1, "look_at": 1, "point_at": 1, "watch": 1,
    "sit": 1, "lie": 1, "stand_up": 0, "sleep": 0, "wake_up": 0,
    "grab": 1, "put_back": 2, "put_in": 2, "put_obj_back": 1, "drop": 1, "release": 1, "pour": 2,
    "put_on": 1, "put_off": 1,
    "open": 1, "close": 1, "switch_on": 1, "switch_off": 1, "plug_in": 1, "plug_out": 1,
    "wipe": 1, "wash": 1, "rinse": 1, "scrub": 1,
    "touch": 1, "push": 1, "pull": 1, "move": 1, "squeeze": 1, "type": 1,
    "drink": 1, "eat": 1, "cut": 1, "read": 1, "greet": 1,
}

PROPERTIES = frozenset({
    "BODY_PART", "CAN_OPEN", "CLOTHES", "CONTAINERS", "COVER_OBJECT", "CREAM", "CUTTABLE", "DRINKABLE",
    "EATABLE", "GRABBABLE", "HANGABLE", "HAS_PAPER", "HAS_PLUG", "HAS_SWITCH", "LIEABLE", "LOOKABLE",
    "MOVABLE", "PERSON", "POURABLE", "READABLE", "RECIPIENT", "SITTABLE", "SURFACES",
})
# fmt: on

_OPPOSED = (
    ("OPEN", "CLOSED"),
    ("ON", "OFF"),
    ("PLUGGED_IN", "PLUGGED_OUT"),
    ("CLEAN", "DIRTY"),
    ("SITTING", "LYING"),
)
OPPOSITE = dict(_OPPOSED) | {second: first for first, second in _OPPOSED}
STATES = frozenset(OPPOSITE)

HANDS = ("HOLDS_RH", "HOLDS_LH")
"""In the order that Grab fills them."""

# Unity exports SITTING edges. The graph simulator loads them and no verb reads them.
RELATIONS = ("ON", "INSIDE", "CLOSE", "FACING", "BETWEEN", *HANDS, "SITTING")
