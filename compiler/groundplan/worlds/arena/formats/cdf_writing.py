"""Writes a state or a goal as a CDF: the reverse of `cdf` and `goals`."""

import copy
from itertools import combinations
from math import comb
from typing import Any

from groundplan.errors import InputError
from groundplan.model.formula import TRUE, And, AtLeast, Formula, Literal, Or, Then, conjuncts, show, terms
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.state import Mission, WorkingState
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, has, object_types, type_of, uses_power
from groundplan.worlds.arena.sim.words import NEGATED_FLAGS, OPPOSITES, STATE_KEYS

_KEYS = {word: key for key, word in STATE_KEYS.items()} | {"holding": "isPickedUp", "activated": "isToggledOn"}
_MOST_COMBINATIONS = 1000

Json = dict[str, Any]


def to_document(state: Mission) -> Json:
    """A CDF of this state. What Arena has no field for goes in extra keys, which this reader knows."""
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


def written_goal(goal: Formula, place: str) -> Json:
    """One goal for each conjunct. One that must hold at the end, as text goals do, has `canReset`."""
    goals: list[Json] = []
    conditions: list[Json] = []
    for number, part in enumerate(conjuncts(goal)):
        body = part.first if isinstance(part, Then) and part.rest == TRUE else part
        if isinstance(body, Literal) and (test := _state_test(body)):
            atom = {body.fact[1]: "=".join(test)}
        else:
            expression = _expression(body, place)
            is_delivery = "Contains" in expression
            name = f"{'ObjectInDest' if is_delivery else 'Condition'}{number}"
            context = expression["Contains"]["target"] if is_delivery else terms(body)[0]
            conditions.append({"expression": expression, "stateName": name, "context": context})
            atom = {context: f"{name}=true"}
        goals.append(
            {
                "goal_id": number,
                "object_states": [atom],
                "object_states_relation": "and",
                "preconditions": [],
                "description": None,
                "canReset": body is part,  # it was not inside `once`
            }
        )
    return {"task_goals": goals, "stateconditions": conditions}


def _state_test(literal: Literal) -> tuple[str, str] | None:
    """The literal as a key and value of its first object, such as `isHot` and `true`, if it has that form."""
    word, value = literal.fact[0], literal.positive
    if not type_of(literal.fact[1]):
        return None
    if word in NEGATED_FLAGS:
        word, value = NEGATED_FLAGS[word], not value
    if word == "filled_with" and value:
        return "isFilled", literal.fact[2].title()
    if word == "filled":
        return "isFilled", "true" if value else "None"
    return (_KEYS[word], str(value).lower()) if word in _KEYS else None


def _expression(formula: Formula, place: str) -> Json:
    match formula:
        case And(parts) | Or(parts) if parts:
            joiner = "AND" if isinstance(formula, And) else "OR"
            return {joiner: {"expressions": [_expression(part, place) for part in parts]}}
        case AtLeast(count, parts) if count <= len(parts) and comb(len(parts), count) <= _MOST_COMBINATIONS:
            return _expression(Or(tuple(map(And, combinations(parts, count)))), place)
        case Literal(fact, False):
            return {"NOT": {"expression": _expression(Literal(fact), place)}}
        case Literal(("on" | "inside", item, holder)) if type_of(item) and type_of(holder):
            return {"Contains": {"contains": item, "anchorPoint": "", "target": holder, "message": ""}}
        case Literal(("colored", item, color)):
            return {"ColorMetaDataChange": {"target": item, "colorvalue": color.title()}}
        case Literal(("filled_with", item, liquid)):
            return {"IsFilledWith": {"target": item, "fluid": liquid.title()}}
        case Literal(fact) if test := _state_test(formula):
            return {test[0]: {"target": fact[1], "value": test[1] == "true"}}
    raise InputError(f"{place}: a CDF has no way to say {show(formula, most=3)}")
