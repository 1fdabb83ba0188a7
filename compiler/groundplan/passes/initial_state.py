"""The initial-state index: what holds at the start in the whole scene, and which objects could ever meet a condition.

A scene has hundreds of objects, so no pass may try each for each variable. `candidates` narrows a variable down by
looking the condition's positive literals up in the facts, as a database would join them.

What it returns must be a superset: it may keep an object that can never meet the condition, but must not drop one
that can. Proofs and grounding both rely on that. So a literal on a predicate that can change also admits every object
that some action might put there, and wherever that is not known, the literal narrows nothing.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeAlias

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import EQUALS, And, Binding, Did, Exists, Formula, Literal, Or, bind, nodes, terms
from groundplan.model.rule import ASKED, BANNED, COUNTED, IS, NAMED, SUBJECT, UNWANTED, WANTED, RuleSet, is_about_goal
from groundplan.model.scene import Scene
from groundplan.model.task import Task
from groundplan.passes.schemas import Achiever, Schema, condition_key, schemas_of, unify

NO_BINDING: Binding = {}
NOW: frozenset[str] = frozenset()
"""As `acted_on`: no action is taken, so only the initial state counts."""

GroupKey: TypeAlias = tuple[int, Fact]
"""One instance of a mutex group: its place in the rule set, and the objects for its variables."""

_ActedOn: TypeAlias = frozenset[str] | None
"""The objects that actions may be given. None if any."""
_Narrowed: TypeAlias = set[str] | None
"""Candidates for a variable. None if nothing narrows them down."""
_FEW = 8


def task_facts(scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: Iterable[str]) -> Facts:
    """The scene's facts, with those that tell the rules what the goal is after."""
    stated: list[Fact] = [(flag,) for flag in relaxations]
    stated += [(NAMED, name) for name in terms(goal)]
    for node in nodes(rules.meaning(goal)):
        if isinstance(node, Did):
            stated.append(((ASKED if node.positive else BANNED) + node.event[0],))
        elif isinstance(node, Literal) and all(term in scene.objects for term in node.fact[1:]):
            stated.append(((WANTED if node.positive else UNWANTED) + node.fact[0], *node.fact[1:]))
    about_goal = Facts.of(stated)

    def source(predicate: str) -> Iterable[Fact] | None:
        if predicate.startswith(IS):
            return [(predicate, name) for name in scene.by_class.get(predicate.removeprefix(IS), ())]
        return about_goal.all(predicate) if is_about_goal(predicate) or predicate in rules.relaxations else None

    return scene.facts.overlaid(source)


class InitialStateIndex:
    def __init__(self, rules: RuleSet, relaxations: tuple[str, ...], facts: Facts, objects: Mapping[str, str]) -> None:
        self.rules, self.relaxations, self.facts, self.objects = rules, relaxations, facts, objects
        self._by_predicate = facts.by_predicate
        self.schemas = schemas_of(rules, relaxations)
        self._achievers: dict[tuple[str, bool], list[Achiever]] = {}
        self._live: dict[Schema, bool] = {}
        self._columns: dict[tuple[str, int], set[str]] = {}
        self._quantified: dict[tuple[object, ...], bool] = {}
        self._made: dict[tuple[Fact, int], _Narrowed] = {}
        self._mutex_groups: dict[Fact, list[GroupKey]] = {}

    @classmethod
    def of(cls, task: Task) -> "InitialStateIndex":
        return cls(task.rules, task.relaxations, task.facts, task.objects)

    def holds(self, formula: Formula, binding: Binding = NO_BINDING) -> bool:
        # The hottest function of the compiler, hence plain loops and no `match`.
        if type(formula) is Literal:
            fact = tuple(map(binding.get, formula.fact, formula.fact))
            is_true = fact[1] == fact[2] if fact[0] == EQUALS else fact in self._by_predicate[fact[0]]
            return is_true == formula.positive
        if type(formula) is And:
            for part in formula.parts:  # noqa: SIM110
                if not self.holds(part, binding):
                    return False
            return True
        if type(formula) is Or:
            for part in formula.parts:  # noqa: SIM110
                if self.holds(part, binding):
                    return True
            return False
        if type(formula) is Exists:
            key = condition_key(formula, binding)
            if (truth := self._quantified.get(key)) is None:
                count = len(self.witnesses(formula.body, formula.variable, binding))
                truth = self._quantified[key] = (count >= formula.count) == formula.positive
            return truth
        raise TypeError(f"{type(formula).__name__} is not a condition on one state")

    def witnesses(self, formula: Formula, variable: str, binding: Binding = NO_BINDING) -> list[str]:
        """The objects that satisfy the formula at the start, by name."""
        names = self.candidates(formula, variable, binding, NOW)
        return sorted(name for name in names if self.holds(formula, {**binding, variable: name}))

    def candidates(self, formula: Formula, variable: str, binding: Binding, acted_on: _ActedOn) -> Collection[str]:
        """A superset of the objects that can satisfy the formula in any state that actions on `acted_on` lead to."""
        narrowed = self._narrow(formula, variable, binding, acted_on)
        return self.objects if narrowed is None else narrowed

    def _narrow(self, formula: Formula, variable: str, binding: Binding, acted_on: _ActedOn) -> _Narrowed:
        if type(formula) is Literal:
            return self._narrow_by_literal(formula, variable, binding, acted_on)
        if type(formula) is And:
            common = None
            for part in formula.parts:
                names = self._narrow(part, variable, binding, acted_on)
                if names is not None:
                    common = names if common is None else common & names
                    if not common:
                        break
            return common
        if type(formula) is Or:
            return _union(self._narrow(part, variable, binding, acted_on) for part in formula.parts)
        if type(formula) is Exists and formula.positive:
            return self._narrow_through(formula, variable, binding, acted_on)
        return None

    def _narrow_through(self, formula: Exists, variable: str, binding: Binding, acted_on: _ActedOn) -> _Narrowed:
        """If the inner variable has few candidates, each is tried in turn, since a known object narrows better."""
        inner = self._narrow(formula.body, formula.variable, binding, acted_on)
        if inner is None or len(inner) > _FEW:
            return self._narrow(formula.body, variable, binding, acted_on)
        return _union(
            self._narrow(formula.body, variable, {**binding, formula.variable: name}, acted_on) for name in inner
        )

    def _narrow_by_literal(self, literal: Literal, variable: str, binding: Binding, acted_on: _ActedOn) -> _Narrowed:
        fact = bind(literal.fact, binding)
        predicate, objects = fact[0], self.objects
        may_change = acted_on != NOW and predicate in self.schemas.fluents
        if variable not in fact:
            is_decided = not may_change and all(map(objects.__contains__, fact[1:]))
            return set() if is_decided and not self.holds(literal, binding) else None
        position = fact.index(variable)
        if not literal.positive or (may_change and (predicate, position) in self.schemas.open_positions):
            return None

        # The objects at that position in the initial state, looked up by another object of the fact if one is known.
        known = len(fact) > 2 and [index for index in range(1, len(fact)) if fact[index] in objects]
        if predicate == EQUALS:
            return {fact[known[0]]} if known else None
        if known:
            names = {match[position] for match in self.facts.about(predicate, known[0], fact[known[0]])}
        elif (predicate, position) in self._columns:
            names = self._columns[predicate, position]
        else:
            names = self._columns[predicate, position] = {match[position] for match in self.facts.all(predicate)}
        if not may_change:
            return names

        # Those that an action might put there as well. It can only put there an object that it is given.
        if acted_on is not None and len(fact) == 2:
            return names | acted_on
        made = self._made_possible(fact, position)
        if acted_on is None:
            return None if made is None else names | made
        return names | (acted_on if made is None else made & acted_on)

    def _made_possible(self, fact: Fact, position: int) -> _Narrowed:
        """The objects that some action may put at one position of the fact, or None if any."""
        pattern = tuple([term if index == 0 or term in self.objects else "_" for index, term in enumerate(fact)])
        if (pattern, position) not in self._made:
            reaches = (self._reach_of(achiever, pattern, position) for achiever in self.achievers(fact[0], True))
            self._made[pattern, position] = None if fact[0] in self.schemas.unknown else _union(reaches)
        return self._made[pattern, position]

    def _reach_of(self, achiever: Achiever, pattern: Fact, position: int) -> _Narrowed:
        """The objects that the achiever may put at one position of the pattern, going by its static conditions."""
        pairs = zip(achiever.effect.fact, pattern, strict=True)
        binding = {term: name for term, name in pairs if term[0] == "?" and name in self.objects}
        term = achiever.effect.fact[position]
        if term[0] != "?" or term in binding:
            return {binding.get(term, term)}
        return self._narrow(achiever.schema.static, term, binding, NOW)

    def achievers(self, predicate: str, positive: bool) -> list[Achiever]:
        found = self._achievers.get((predicate, positive))
        if found is None:
            every = self.schemas.achievers.get((predicate, positive), ())
            found = self._achievers[predicate, positive] = [
                achiever for achiever in every if self.is_live(achiever.schema)
            ]
        return found

    def is_live(self, schema: Schema) -> bool:
        """False if the schema cannot apply in this task, whatever its objects."""
        if schema not in self._live:
            self._live[schema] = all(map(self.holds, schema.switches))
        return self._live[schema]

    @cached_property
    def named(self) -> list[str]:
        """The objects that the goal names."""
        return sorted(fact[1] for fact in self.facts.all(NAMED) if fact[1] not in self.schemas.constants)

    def ranked(self, names: Collection[str]) -> Iterator[str]:
        """The goal's own objects first, then by the rules' object order. Lazy, since callers mostly take the first."""
        left = set(names)
        yield from (name for name in self.named if name in left)
        left.difference_update(self.named)
        for preferred in self.rules.object_order if len(left) > 1 else ():
            for name in sorted(left.intersection(self.candidates(preferred, SUBJECT, NO_BINDING, NOW))):
                if self.holds(preferred, {SUBJECT: name}):
                    left.remove(name)
                    yield name
        yield from sorted(left)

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


def _union(sets: Iterable[_Narrowed]) -> _Narrowed:
    union: set[str] = set()
    for names in sets:
        if names is None:
            return None
        union |= names
    return union


def match_pattern(pattern: Fact, fact: Fact) -> dict[str, str] | None:
    """Like `unify`, where `_` matches anything."""
    return unify([name if term == "_" else term for term, name in zip(pattern, fact, strict=False)], fact)
