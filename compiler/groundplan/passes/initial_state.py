"""The initial-state index: what holds at the start in the whole scene, and which objects could ever meet a condition.

A scene has hundreds of objects, so no pass may try each for each variable. `candidates` narrows a variable down, in the
way that `conditions` describes. It may keep an object that can never meet the condition, but never drops one that can.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import Binding, Did, Formula, Literal, nodes, terms
from groundplan.model.rule import (
    ASKED,
    BANNED,
    COUNTED,
    IS,
    NAMED,
    STATED,
    SUBJECT,
    UNWANTED,
    WANTED,
    RuleSet,
    is_about_goal,
)
from groundplan.model.scene import Scene
from groundplan.model.task import Task
from groundplan.passes.conditions import Added, Condition, Narrowed, State, compiled, union
from groundplan.passes.likeness import Likeness
from groundplan.passes.schemas import Achiever, Schema, schemas_for_goal, schemas_of, unify
from groundplan.passes.slice_actions import SliceActions

NO_BINDING: Binding = {}
NOW: frozenset[str] = frozenset()
"""As `acted_on`: no action is taken, so only the initial state counts."""

GroupKey: TypeAlias = tuple[int, Fact]
"""One instance of a mutex group: its place in the rule set, and the objects for its variables."""

_ActedOn: TypeAlias = frozenset[str] | None
"""The objects that actions may be given. None if any."""


def task_facts(scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: Iterable[str]) -> Facts:
    """The scene's facts, with those that tell the rules what the goal is after."""
    stated: dict[str, set[Fact]] = defaultdict(set, {flag: {(flag,)} for flag in relaxations})
    stated[NAMED] = {(NAMED, name) for name in set(terms(goal))}
    for leaf in set(nodes(goal)):
        if isinstance(leaf, Did):
            predicate = (ASKED if leaf.positive else BANNED) + leaf.event[0]
            stated[predicate].add((predicate,))
        elif isinstance(leaf, Literal):
            for part in rules.ground_literals(leaf):
                if all(map(scene.objects.__contains__, part.fact[1:])):
                    predicate = (WANTED if part.positive else UNWANTED) + part.fact[0]
                    stated[predicate].add((predicate, *part.fact[1:]))
    stated[STATED] = {(STATED, predicate) for predicate, facts in stated.items() if facts}

    def source(predicate: str) -> Iterable[Fact] | None:
        if predicate.startswith(IS):
            return [(predicate, name) for name in scene.by_class.get(predicate.removeprefix(IS), ())]
        return stated.get(predicate, ()) if is_about_goal(predicate) or predicate in rules.relaxations else None

    return scene.facts.overlaid(source)


class InitialStateIndex(State):
    def __init__(self, rules: RuleSet, relaxations: tuple[str, ...], facts: Facts, objects: Mapping[str, str]) -> None:
        super().__init__(facts, objects)
        self.rules, self.relaxations, self.facts = rules, relaxations, facts
        self.schemas = schemas_of(rules, relaxations)
        self.for_goal = schemas_for_goal(self.schemas, self.relations[STATED].column(1))
        self._achievers: dict[tuple[str, bool], list[Achiever]] = {}
        self._added: dict[tuple[Fact, int], Narrowed] = {}
        self._slices: dict[frozenset[str], SliceActions] = {}
        self._mutex_groups: dict[Fact, list[GroupKey]] = {}

    @classmethod
    def of(cls, task: Task) -> "InitialStateIndex":
        return cls(task.rules, task.relaxations, task.facts, task.objects)

    def with_flipped(self, fact: Fact) -> "InitialStateIndex":
        """The same, except that one changing fact has the other truth value. Objects keep their rank and likeness."""
        flipped = self.facts.all(fact[0]) ^ {fact}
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
        return sorted(self.compiled(formula).witnesses(self, variable, binding))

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

    def achievers(self, predicate: str, positive: bool) -> list[Achiever]:
        """Those whose schemas are live."""
        found = self._achievers.get((predicate, positive))
        if found is None:
            every = self.for_goal.achievers(predicate, positive)
            found = self._achievers[predicate, positive] = [
                achiever for achiever in every if self.is_live(achiever.schema)
            ]
        return found

    def is_live(self, schema: Schema) -> bool:
        """False if the schema cannot apply in this task, whatever its objects."""
        truth = self.truths.get(schema.switches)
        if truth is None:
            truth = self.truths[schema.switches] = schema.switches.holds(self, NO_BINDING)
        return truth

    @cached_property
    def named(self) -> frozenset[str]:
        """The objects that the goal names."""
        return self.relations[NAMED].column(1).difference(self.schemas.constants)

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
            found = self._mutex_groups[fact] = []
            for index, pattern in self.schemas.mutex_patterns.get(fact[0], ()):
                binding = match_pattern(pattern, fact)
                # The group's condition may ask about the object that stands for `_`.
                counted = {COUNTED: fact[pattern.index("_")]} if "_" in pattern else {}
                if binding is not None and self.holds(self.rules.mutex_groups[index].condition, binding | counted):
                    found.append((index, tuple(binding[variable] for variable in sorted(binding))))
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
        self._state, self._named, self._preferences = state, named, preferences
        self._possible: dict[Condition, set[str]] = {}
        """For each preference, the objects that have not been found to fail it."""
        self._certain: dict[Condition, set[str]] = defaultdict(set)

    def in_order(self, names: Collection[str]) -> Iterator[str]:
        left = set(names)
        yield from sorted(left & self._named)
        left -= self._named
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


def match_pattern(pattern: Fact, fact: Fact) -> dict[str, str] | None:
    """Like `unify`, where `_` matches anything."""
    return unify([name if term == "_" else term for term, name in zip(pattern, fact, strict=False)], fact)
