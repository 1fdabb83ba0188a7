"""The actions that a slice allows, as far as static conditions tell, and what their effects can touch.

Nothing is enumerated until a fact is asked about, and then only the actions that have an effect on that fact. Each
parameter first gets a domain: the action objects that stand where its static literals need them. Most schemas have an
empty domain in a small slice, and are never looked at again.
"""

from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from itertools import product
from typing import TypeAlias

from msgspec import Struct

from groundplan.model.facts import NO_OBJECTS, Fact
from groundplan.model.formula import Binding
from groundplan.model.rule import Action
from groundplan.passes.conditions import ANY, Condition, Narrowed, State, union
from groundplan.passes.schemas import Achiever, Schema
from groundplan.runtime.budget import TooLargeError, check_time

Achievers: TypeAlias = Callable[[str, bool], Sequence[Achiever]]
"""The effects that give facts of a predicate a truth value."""

_MAX_EFFECTS = 3_000_000
_MAX_NESTING = 4


class PossibleAction(Struct, eq=False):
    """An action that passes its static conditions."""

    name: Action
    schema: Schema
    binding: Binding


class GroundEffect(Struct, frozen=True):
    action: PossibleAction
    condition: Condition | None
    """None if the effect always fires."""
    binding: Binding


class SliceActions:
    def __init__(self, initial: State, achievers: Achievers, action_objects: frozenset[str]) -> None:
        self._initial, self._all_achievers, self._action_objects = initial, achievers, action_objects
        self._effects_seen = self._nesting = 0
        # Caches.
        self._achievers: dict[tuple[str, bool], Sequence[Achiever]] = {}
        self._domains: dict[Schema, Sequence[AbstractSet[str]]] = {}
        """For each parameter, the action objects that may fill it. A schema is left out if some parameter has none."""
        self._actions: dict[Schema, dict[tuple[str, ...], PossibleAction | None]] = {}
        self._by_arguments: dict[tuple[object, ...], list[PossibleAction]] = {}
        self._added: dict[tuple[Fact, int], Narrowed] = {}

    def effects_on(self, fact: Fact, positive: bool) -> list[GroundEffect]:
        """Those that give the fact this truth value. Raises TooLargeError if too many have been asked for."""
        effects = []
        for achiever in self._achievers_of(fact[0], positive):
            fixed = achiever.match(fact)
            if fixed is None:
                continue
            for action in self._actions_with(achiever.schema, fixed):
                self._effects_seen += 1
                if achiever.is_unconditional:
                    effects.append(GroundEffect(action, None, fixed))
                elif achiever.static_needs.holds(self._initial, binding := {**action.binding, **fixed}):
                    effects.append(GroundEffect(action, achiever.needs, binding))
        if self._effects_seen > _MAX_EFFECTS:
            raise TooLargeError
        return effects

    def added(self, pattern: Fact, position: int) -> Narrowed:
        """The objects that these actions may put at one position of a fact that fits the pattern.

        An effect's condition may lead back to the same question. The answer there is "any", which keeps it a superset.
        """
        key = pattern, position
        if key not in self._added:
            if self._nesting >= _MAX_NESTING:
                return None
            self._added[key] = None
            self._nesting += 1
            achievers = self._achievers_of(pattern[0], True)
            self._added[key] = union(self._reach_of(achiever, pattern, position) for achiever in achievers)
            self._nesting -= 1
        return self._added[key]

    def _reach_of(self, achiever: Achiever, pattern: Fact, position: int) -> Narrowed:
        fixed: dict[str, str] = {}
        for term, name in zip(achiever.effect.fact, pattern, strict=True):
            if name != ANY and (fixed.setdefault(term, name) if term[0] == "?" else term) != name:
                return NO_OBJECTS
        if not (actions := self._actions_with(achiever.schema, fixed)):
            return NO_OBJECTS
        term = achiever.effect.fact[position]
        if term in fixed or term[0] != "?":
            return frozenset([fixed.get(term, term)])
        if term not in achiever.effect.variables:
            return frozenset([action.binding[term] for action in actions])
        narrow = achiever.needs.narrow
        return union(narrow(self._initial, term, {**action.binding, **fixed}, self.added) for action in actions)

    def _achievers_of(self, predicate: str, positive: bool) -> Sequence[Achiever]:
        found = self._achievers.get((predicate, positive))
        if found is None:
            every = self._all_achievers(predicate, positive)
            found = self._achievers[predicate, positive] = every and [
                each for each in every if self._has_objects(each.schema)
            ]
        return found

    def _has_objects(self, schema: Schema) -> bool:
        """Whether each parameter has a domain. They are worked out here."""
        if schema not in self._actions:
            self._actions[schema] = {}
            domains: list[AbstractSet[str]] = [self._action_objects] * len(schema.rule.parameters)
            for parameter, predicate, position in schema.columns:
                domains[parameter] &= self._initial.relations[predicate].column(position)
                if not domains[parameter]:
                    return False
            self._domains[schema] = domains
        return schema in self._domains

    def _actions_with(self, schema: Schema, fixed: Binding) -> list[PossibleAction]:
        """The schema's actions that give these variables these objects."""
        arguments = tuple(map(fixed.get, schema.rule.parameters))
        found = self._by_arguments.get((schema, arguments))
        if found is None:
            found = self._by_arguments[schema, arguments] = self._enumerated(schema, arguments)
        return found

    def _enumerated(self, schema: Schema, arguments: tuple[str | None, ...]) -> list[PossibleAction]:
        """`arguments` has None for each parameter that is free."""
        choices: list[Sequence[str]] = []
        for name, domain in zip(arguments, self._domains[schema]):  # noqa: B905 (the keyword would double the cost)
            if name is None:
                check_time()
            elif name not in domain:
                return []
            choices.append(sorted(domain) if name is None else (name,))
        known, found = self._actions[schema], []
        for objects in product(*choices):
            if objects not in known:
                binding = dict(zip(schema.rule.parameters, objects))  # noqa: B905
                is_possible = schema.static_needs.holds(self._initial, binding)
                known[objects] = PossibleAction((schema.rule.name, *objects), schema, binding) if is_possible else None
            if action := known[objects]:
                found.append(action)
        return found
