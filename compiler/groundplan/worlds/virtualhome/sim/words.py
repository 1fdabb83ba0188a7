"""The words that goals use for a VirtualHome scene, and the simulator's spelling of each.

Goal words are in lower case. The simulator's states, relations and properties are in capitals.
"""

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT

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
PLACEMENT_WORDS = {"ON": "on", "INSIDE": "inside"}
"""The relations that say where an object is, each with its word."""
AGENT_EDGE_WORDS = {"holding_right": "HOLDS_RH", "holding_left": "HOLDS_LH", "near": "CLOSE", "facing": "FACING"}
"""Edges that start at the agent. The word takes the other end."""
POSTURE_WORDS = {"seated": "SITTING", "lying_down": "LYING"}
"""States of the agent. The word takes no object."""
RESTING_WORDS = {"sitting": "SITTING", "lying": "LYING"}
"""The same states, with the seat as the word's object."""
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
"""Words whose first object is a character, each with the word that says the same of the agent."""

WORD_FOR_AGENT = CHARACTER_WORDS | {"next_to": "near", "faces": "facing"}
WORD_FOR_ANYONE = {of_agent: word for word, of_agent in WORD_FOR_AGENT.items()}
WORD_OF_STATE = {state: word for word, state in STATE_WORDS.items()}
WORD_OF_POSTURE = {state: word for word, state in POSTURE_WORDS.items()}

# Each goal word and verb, with the number of objects that it takes.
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

OPPOSITE = {"OPEN": "CLOSED", "ON": "OFF", "PLUGGED_IN": "PLUGGED_OUT", "CLEAN": "DIRTY", "SITTING": "LYING"}
OPPOSITE |= {second: first for first, second in OPPOSITE.items()}
STATES = frozenset(OPPOSITE)

SEAT_PROPERTIES = ("SITTABLE", "LIEABLE")
GRABBED_WITHOUT_THE_PROPERTY = ("water", "child")

HANDS = ("HOLDS_RH", "HOLDS_LH")
"""In the order that Grab fills them."""

# Unity exports SITTING edges. The graph simulator loads them and no verb reads them.
RELATIONS = ("ON", "INSIDE", "CLOSE", "FACING", "BETWEEN", *HANDS, "SITTING")

LEFT = "LEFT"
"""A relation of groundplan's own, which no file has: a character has left a seat, although its ON edge stays."""

NAMED = "NAMED"
"""Another of its own: a step of the character has named the node. It is kept only for Unity, which asks."""


def said_of(character: str, word: str, *objects: str) -> Fact:
    """A word about the agent, applied to any character: `holding(x)` becomes `holds(character.66, x)`."""
    return (word, *objects) if character == AGENT else (WORD_FOR_ANYONE[word], character, *objects)
