"""The goal words and verbs of ALFWorld, and their names in its own domain."""

from collections.abc import Iterable

from groundplan.model.facts import Fact

FLAGS = {
    "clean": "cleanable",
    "hot": "heatable",
    "cold": "coolable",
    "sliced": "sliceable",
    "switched_on": "toggleable",
}
"""The states of an object, each with the property that it takes to be put in that state."""

WORDS = {"inside": 2, **dict.fromkeys(("holding", "near", "open", "closed", *FLAGS), 1)}

VERBS = {
    **dict.fromkeys(("go", "open", "close", "use", "examine"), 1),
    **dict.fromkeys(("take", "put", "clean", "heat", "cool", "slice"), 2),
    **dict.fromkeys(("look", "inventory", "help"), 0),
}

FLUENTS = {
    "atlocation": "at",
    "holds": "holding",
    "inreceptacle": "inside",
    "objectatlocation": "lies_at",
    "opened": "open",
    "isclean": "clean",
    "ishot": "hot",
    "iscool": "cold",
    "issliced": "sliced",
    "istoggled": "switched_on",
}
"""The predicates of ALFWorld's domain that commands change, each with its word in a state."""

PROPERTIES = {
    **{name: name for name in ("openable", "pickupable", *FLAGS.values())},
    "isreceptacleobject": "container",
    "inreceptacleobject": "nested",
}
"""Likewise for those that commands only read, apart from types and the locations of receptacles."""

AGENT_WORDS = ("at", "holding")
"""ALFWorld's predicates for these have the agent as their first object. The words leave it out."""


def fluents_among(facts: Iterable[Fact]) -> set[Fact]:
    """Those of ALFWorld's facts that commands change, in the words of a state."""
    renamed = [(FLUENTS[fact[0]], *fact[1:]) for fact in facts if fact[0] in FLUENTS]
    return {(fact[0], fact[2]) if fact[0] in AGENT_WORDS else fact for fact in renamed}
