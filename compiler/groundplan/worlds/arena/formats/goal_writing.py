"""Writes a goal for a CDF: the reverse of `goals`.

Only forms are written that occur in Arena's own missions, or in those of the generator in
emma-heriot-watt/arena-evaluation, which was run against the executable. A goal that needs any other is refused.
"""

from itertools import combinations
from math import comb
from typing import Any, TypeGuard

from groundplan.errors import InputError
from groundplan.model.formula import TRUE, And, AtLeast, Formula, Literal, Or, Then, any_of, conjuncts, show, terms
from groundplan.worlds.arena.sim.tables import type_of
from groundplan.worlds.arena.sim.words import ARENA_KEYS, LIQUIDS, NEGATED_FLAGS

Json = dict[str, Any]

_ATOM_KEYS = {word: key for key, word in ARENA_KEYS.items() if word != "locked"} | {"holding": "isPickedUp"}
_EXPRESSION_WORDS = (
    *("switched_on", "holding", "powered", "broken", "open", "scanned", "overloaded", "enlarged"),
    *("dirty", "hot", "cold"),
)
"""The flags that a named condition can test. The others can only be atoms."""
_COLORS = ("black", "blue", "brown", "green", "gray", "red", "yellow")
_MOST_COMBINATIONS = 1000


def written_goal(goal: Formula, place: str) -> Json:
    """One goal for each conjunct. One that must hold at the end, as text goals do, has `canReset`."""
    writer = _GoalWriter(place)
    goals = [{"goal_id": number, **writer.goal(part)} for number, part in enumerate(conjuncts(goal))]
    return {"task_goals": goals, "stateconditions": writer.conditions}


class _GoalWriter:
    def __init__(self, place: str) -> None:
        self._place = place
        self.conditions: list[Json] = []

    def goal(self, part: Formula) -> Json:
        body = part.first if isinstance(part, Then) and part.rest == TRUE else part
        alternatives = body.parts if isinstance(body, Or) and body.parts else (body,)
        # To have run is to have been on at one moment. So a CDF can say it only in a goal that latches.
        latches = body is not part or all(map(_is_run, alternatives))
        if latches:
            alternatives = tuple(dict.fromkeys(map(_run_as_switched_on, alternatives)))
        atoms = [_atom(each) or self._named(each) for each in alternatives]
        return {
            "object_states": atoms,
            "object_states_relation": "or" if len(atoms) > 1 else "and",
            "preconditions": [],
            "description": None,
            "visibility": {"isHidden": False, "activationInteractable": "ALWAYS UNLOCKED", "stickyNoteIndex": 0},
            "canReset": not latches,
        }

    def _named(self, formula: Formula) -> Json:
        """The atom for a new named condition."""
        expression = self._expression(formula)
        if "Contains" in expression:
            context, name = expression["Contains"]["target"], "ObjectInDest"
        else:
            context, name = terms(formula)[0], "Condition"
        # The generator allows only letters in a name, so a repeat is numbered with those.
        if repeats := sum(each["context"] == context for each in self.conditions):
            name += "".join("ABCDEFGHIJ"[int(digit)] for digit in str(repeats))
        self.conditions.append({"expression": expression, "stateName": name, "context": context})
        return {context: f"{name}=true"}

    def _expression(self, formula: Formula) -> Json:
        match formula:
            case And(parts) | Or(parts) if parts:
                joiner = "AND" if isinstance(formula, And) else "OR"
                return {joiner: {"expressions": list(map(self._expression, parts))}}
            case AtLeast(count, parts) if count <= len(parts) and comb(len(parts), count) <= _MOST_COMBINATIONS:
                return self._expression(Or(tuple(map(And, combinations(parts, count)))))
            case Literal() if (flag := _flag(formula)) and flag[0] in _EXPRESSION_WORDS:
                return _test(_ATOM_KEYS[flag[0]], formula.fact[1], value=flag[1])
            case Literal(fact, False):
                return {"NOT": {"expression": self._expression(Literal(fact)), "message": ""}}
            case Literal(("on" | "inside", item, holder)) if type_of(item) and type_of(holder):
                return _test("Contains", holder, contains=item, anchorPoint="")
            case Literal(("colored", item, color)) if type_of(item) and color in _COLORS:
                return _test("ColorMetaDataChange", item, colorvalue=color.title())
            case Literal(("filled_with", item, liquid)) if type_of(item) and liquid in LIQUIDS:
                return _test("isFilledWith", item, fluid=liquid.title())
            case Literal(("filled", item)):
                return self._expression(any_of(Literal(("filled_with", item, liquid)) for liquid in LIQUIDS))
        raise InputError(f"{self._place}: a CDF has no way to say {show(formula, most=3)}")


def _test(key: str, target: str, **arguments: object) -> Json:
    return {key: {"target": target, **arguments, "message": ""}}


def _atom(formula: Formula) -> Json | None:
    """The formula as a built-in test, such as `{"Bowl_01_1": "isHot=true"}`, if it has that form."""
    match formula:
        case Literal(("filled_with", item, liquid), True) if type_of(item) and liquid in LIQUIDS:
            return {item: f"isFilled={liquid.title()}"}
        case Literal(fact) if (flag := _flag(formula)) and flag[0] in _ATOM_KEYS:
            return {fact[1]: f"{_ATOM_KEYS[flag[0]]}={str(flag[1]).lower()}"}
    return None


def _flag(literal: Literal) -> tuple[str, bool] | None:
    """What a literal on one object asks of which flag: `closed(x)` is `open` and false."""
    word, *names = literal.fact
    if len(names) != 1 or not type_of(names[0]):
        return None
    return (NEGATED_FLAGS[word], not literal.positive) if word in NEGATED_FLAGS else (word, literal.positive)


def _is_run(formula: Formula) -> TypeGuard[Literal]:
    return isinstance(formula, Literal) and formula.positive and formula.fact[0] == "activated"


def _run_as_switched_on(formula: Formula) -> Formula:
    return Literal(("switched_on", formula.fact[1])) if _is_run(formula) else formula
