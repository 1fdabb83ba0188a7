"""The initial-state index: what holds at the start in the whole scene, and which objects could ever meet a condition.

A scene has hundreds of objects, so no pass may try each for each variable. `candidates` narrows a variable down, in the
way that `conditions` describes. It may keep an object that can never meet the condition, but never drops one that can.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from groundplan.model.facts import Fact, Facts, Relation
from groundplan.model.formula import Binding, Did, Formula, Literal, nodes
from groundplan.model.rule import (
    ASKED,
    BANNED,
    NAMED,
    STATED,
    SUBJECT,
    RuleSet,
    is_about_goal,
)
from groundplan.model.scene import Scene
from groundplan.model.task import Task
from groundplan.passes.conditions import Added, Condition, Narrowed, State, compiled, union
from groundplan.passes.likeness import Likeness
from groundplan.passes.schemas import Achiever, GroupKey, Schema, match_pattern, schemas_for_goal, schemas_of
from groundplan.passes.slice_actions import SliceActions

NO_BINDING: Binding = {}
NOW: frozenset[str] = frozenset()
"""As `acted_on`: no action is taken, so only the initial state counts."""

_ActedOn: TypeAlias = frozenset[str] | None
"""The objects that actions may be given. None if any."""


def task_facts(scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: Iterable[str]) -> Facts:
    """The scene's facts, with those that tell the rules what the goal is after."""
    stated: dict[str, list[Fact]] = {flag: [(flag,)] for flag in relaxations}
    named: set[str] = set()
    for leaf in set(nodes(goal)):
        if isinstance(leaf, Did):
            named.update(leaf.event[1:])
            predicate = (ASKED if leaf.positive else BANNED) + leaf.event[0]
            stated[predicate] = [(predicate,)]
        elif isinstance(leaf, Literal):
            named.update(leaf.fact[1:])
            for wish in rules.wishes(leaf):
                if all(map(scene.objects.__contains__, wish[1:])):
                    stated.setdefault(wish[0], []).append(wish)
    if named:
        stated[NAMED] = [(NAMED, name) for name in named]
    stated[STATED] = [(STATED, predicate) for predicate in stated]

    def unstated(predicate: str) -> Iterable[Fact] | None:
        return () if predicate in rules.relaxations or is_about_goal(predicate) else None

    facts = scene.facts_and_classes.extended(unstated)
    facts.relations.update({predicate: Relation(own) for predicate, own in stated.items()})
    return facts


class InitialStateIndex(State):
    def __init__(self, rules: RuleSet, relaxations: tuple[str, ...], facts: Facts, objects: Mapping[str, str]) -> None:
        super().__init__(facts, objects)
        self.rules, self.relaxations, self.facts = rules, relaxations, facts
        self.schemas = schemas_of(rules, relaxations)
        self.for_goal = schemas_for_goal(self.schemas, frozenset(self.relations[STATED].column(1)))
        self._achievers: dict[tuple[str, bool], Sequence[Achiever]] = {}
        self._added: dict[tuple[Fact, int], Narrowed] = {}
        self._slices: dict[frozenset[str], SliceActions] = {}
        self._mutex_groups: dict[Fact, list[GroupKey]] = {}

    @classmethod
    def of(cls, task: Task) -> "InitialStateIndex":
        return cls(task.rules, task.relaxations, task.facts, task.objects)

    def with_flipped(self, fact: Fact) -> "InitialStateIndex":
        """The same, except that one changing fact has the other truth value. Objects keep their rank and likeness."""
        flipped = self.relations[fact[0]].flipping([fact])
        facts = self.facts.overlaid(lambda predicate: flipped if predicate == fact[0] else None)
        other = InitialStateIndex(self.rules, self.relaxations, facts, self.objects)
        # These rest on static facts alone.
        other.for_goal, other._achievers, other._added = self.for_goal, self._achievers, self._added
        other._ranking, other.likeness = self._ranking, self.likeness
        return other

    def compiled(self, formula: Formula) -> Condition:
        return compiled(formula, self.schemas.fluents)

    def holds(self, formula: Formula, binding: Binding = NO_BINDING) -> bool:
        return compiled(formula, self.schemas.fluents).holds(self, binding)

    def witnesses(self, formula: Formula, variable: str, binding: Binding = NO_BINDING) -> list[str]:
        """The objects that satisfy the formula at the start, by name."""
        return self.compiled(formula).witnesses(self, variable, binding)

    def candidates(self, formula: Formula, variable: str, binding: Binding, acted_on: _ActedOn) -> Collection[str]:
        """A superset of the objects that can satisfy the formula in any state that actions on `acted_on` lead to."""
        added: Added | None = None
        if acted_on is None:
            added = self.added
        elif acted_on:
            if acted_on not in self._slices:
                self._slices[acted_on] = SliceActions(self, self.achievers, acted_on)
            added = self._slices[acted_on].added
        return self.compiled(formula).candidates(self, variable, binding, added)

    def added(self, pattern: Fact, position: int) -> Narrowed:
        """The objects that any action in the scene may put at one position of a fact that fits the pattern."""
        predicate = pattern[0]
        if predicate in self.schemas.unknown or (predicate, position) in self.schemas.open_positions:
            return None
        if (pattern, position) not in self._added:
            reaches = (self._reach_of(achiever, pattern, position) for achiever in self.achievers(predicate, True))
            self._added[pattern, position] = union(reaches)
        return self._added[pattern, position]

    def _reach_of(self, achiever: Achiever, pattern: Fact, position: int) -> Narrowed:
        """The objects that the achiever may put at one position of the pattern, going by its static conditions."""
        pairs = zip(achiever.effect.fact, pattern, strict=True)
        binding = {term: name for term, name in pairs if term[0] == "?" and name in self.objects}
        term = achiever.effect.fact[position]
        if term[0] != "?" or term in binding:
            return frozenset([binding.get(term, term)])
        return achiever.schema.static_needs.narrow(self, term, binding, None)

    def achievers(self, predicate: str, positive: bool) -> Sequence[Achiever]:
        """Those whose schemas are live."""
        found = self._achievers.get((predicate, positive))
        if found is None:
            found = self.for_goal.achievers(predicate, positive)
            if (predicate, positive) in self.for_goal.switchable:
                found = [each for each in found if self.is_live(each.schema)]
            self._achievers[predicate, positive] = found
        return found

    def is_live(self, schema: Schema) -> bool:
        """False if the schema cannot apply in this task, whatever its objects."""
        if schema.switches is None:
            return True
        truth = self.truths.get(schema.switches)
        if truth is None:
            truth = self.truths[schema.switches] = schema.switches.holds(self, NO_BINDING)
        return truth

    @cached_property
    def named(self) -> frozenset[str]:
        """The objects that the goal names."""
        return frozenset(self.relations[NAMED].column(1)).difference(self.schemas.constants)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self, self.rules, self.schemas)

    @cached_property
    def _ranking(self) -> "_Ranking":
        return _Ranking(State(self.facts, self.objects), self.named, self.schemas.object_order)

    def ranked(self, names: Collection[str]) -> Iterator[str]:
        """The goal's own objects first, then by the rules' object order. Lazy, since callers mostly take the first."""
        return self._ranking.in_order(names) if len(names) > 1 else iter(names)

    def ranked_witnesses(self, formula: Formula) -> Iterator[str]:
        """The objects that satisfy a condition on `SUBJECT` at the start, in that order and as lazily."""
        condition = self.compiled(formula)
        possible = condition.candidates(self, SUBJECT, NO_BINDING, None)
        return (name for name in self.ranked(possible) if condition.holds(self, {SUBJECT: name}))

    def mutex_groups(self, fact: Fact) -> list[GroupKey]:
        """The instances of mutex groups that this fact is in."""
        found = self._mutex_groups.get(fact)
        if found is None:
            candidates = self.schemas.mutex_candidates(fact)
            found = self._mutex_groups[fact] = [key for key, test, binding in candidates if test.holds(self, binding)]
        return found

    def share_mutex_group(self, first: Fact, second: Fact) -> bool:
        return any(group in self.mutex_groups(second) for group in self.mutex_groups(first))

    def unknown_cause(self, fact: Fact) -> str | None:
        """If the rules declare that they do not know how this fact changes, why."""
        for unknown in self.rules.unknowns:
            binding = match_pattern(unknown.pattern, fact) if unknown.pattern[0] == fact[0] else None
            if binding is not None and self.holds(unknown.condition, binding):
                return unknown.because
        return None


class _Ranking:
    def __init__(self, state: State, named: frozenset[str], preferences: Sequence[Condition]) -> None:
        self._state, self._named, self._preferences = state, sorted(named), preferences
        self._possible: dict[Condition, set[str]] = {}
        """For each preference, the objects that have not been found to fail it."""
        self._certain: dict[Condition, set[str]] = defaultdict(set)

    def in_order(self, names: Collection[str]) -> Iterator[str]:
        # One of the goal's own objects mostly serves, and then the others need not even be listed.
        yield from filter(names.__contains__, self._named)
        left = set(names).difference(self._named)
        for preferred in self._preferences:
            if len(left) < 2:
                break
            if preferred not in self._possible:
                self._possible[preferred] = set(preferred.candidates(self._state, SUBJECT, NO_BINDING, None))
            possible, certain = self._possible[preferred], self._certain[preferred]
            for name in sorted(left & possible):
                if name in certain or preferred.holds(self._state, {SUBJECT: name}):
                    certain.add(name)
                    left.remove(name)
                    yield name
                else:
                    possible.discard(name)
        yield from sorted(left)
