"""A ground goal as a CDF's `task_goals` and `stateconditions`: the reverse of `goals`."""

from itertools import combinations
from math import comb
from typing import Any

from groundplan.errors import InputError
from groundplan.model.formula import TRUE, And, AtLeast, Formula, Literal, Or, Then, conjuncts, show, terms
from groundplan.worlds.arena.sim.tables import type_of
from groundplan.worlds.arena.sim.words import OPPOSITES, STATE_KEYS

_KEYS = {word: key for key, word in STATE_KEYS.items()} | {"holding": "isPickedUp", "activated": "isToggledOn"}
_NEGATED = {opposite: word for word, opposite in OPPOSITES.items()}
_MOST_COMBINATIONS = 1000

Json = dict[str, Any]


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
                "canReset": body is part,
            }
        )
    return {"task_goals": goals, "stateconditions": conditions}


def _state_test(literal: Literal) -> tuple[str, str] | None:
    """The key and value that say it of one object, if there are any."""
    word, value = literal.fact[0], literal.positive
    if not type_of(literal.fact[1]):
        return None
    if word in _NEGATED:
        word, value = _NEGATED[word], not value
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
