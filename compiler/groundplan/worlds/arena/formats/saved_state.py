"""Saves any state whole, as a CDF with extra keys. It is for groundplan to read: `cdf_writing` writes for Arena."""

import copy
from typing import Any

from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.state import Mission, WorkingState
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, has, object_types, type_of, uses_power
from groundplan.worlds.arena.sim.words import OPPOSITES, STATE_KEYS

Json = dict[str, Any]


def to_document(state: Mission) -> Json:
    working, document = state.working_state(), copy.deepcopy(dict(state.layout.source))
    scene = document["scene"]
    originals = {entry["name"]: entry for entry in scene["required_objects"]}
    names = sorted(fact[1] for fact in state.facts if fact[0] in ("present", "consumed"))
    absent = [entry for name, entry in originals.items() if name not in names]
    scene["roomLocation"] = [working.room[AGENT]]
    scene["required_objects"] = [_entry(working, name, originals.get(name, {})) for name in names] + absent
    return document


def _entry(state: WorkingState, name: str, original: Json) -> Json:
    values: list[Json] = [{key: str(value).lower()} for key, value in _flags(state, name).items()]
    if has(name, "fillable") or state.liquid(name):
        values.append({"isFilled": str(state.liquid(name)).title()})
    for old in original.get("state") or ():
        values += [{key: old[key]} for key in ("Unique", "text", "circuitId") if key in old]
    colors = [color for color in state.layout.of_type("color") if ("colored", name, color) in state.facts]
    has_usual_colors = set(colors) == set(object_types()[type_of(name)].colors)
    return {
        **{key: value for key, value in original.items() if key != "color"},
        "name": name,
        "state": values,
        "location": [{state.holder[name]: "in"}] if name in state.holder else [],
        "roomLocation": [state.room[name]] if name in state.room else [],
        "colors": [] if has_usual_colors else [color.title() for color in colors],
        "guesses": list(state.layout.guesses.get(name, ())),
    }


def _flags(state: WorkingState, name: str) -> dict[str, bool]:
    """The object's true keys, and the false ones that have an opposite or that the reader might take to be true."""
    kind = type_of(name)
    is_stated = {word: state.is_(opposite, name) for word, opposite in OPPOSITES.items()}
    is_stated["powered"] = uses_power(name)
    is_stated["has_beans"] = kind == "CoffeeMaker_01"
    is_stated["awaiting_dispense"] = name in state.holder
    stated = {key: word for key, word in STATE_KEYS.items() if state.is_(word, name) or is_stated.get(word)}
    flags = {key: state.is_(word, name) for key, word in stated.items()}
    extras = {
        "isPickedUp": state.held == name,
        "isNear": state.is_("near", name),
        "Removed": state.is_("consumed", name),
        "isEmpty": kind in (*FUSE_BOXES, "Printer_3D", "ColorChangerStation") and name not in state.layout.stocked,
    }
    return flags | {key: True for key, value in extras.items() if value}
