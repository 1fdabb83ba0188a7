"""Questions about the start state of the whole scene, under given rules and liberties."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import EQUALS, And, Binding, Did, Exists, Formula, Literal, Or, bind, nodes, terms
from groundplan.model.rule import ASKED, IS, NAMED, SUBJECT, UNWANTED, WANTED, MutexGroup, RuleSet
from groundplan.model.scene import Scene
from groundplan.passes.schemas import Achiever, Schema, instance_key, schemas_of, unify

NO_BINDING: Binding = {}
NOW: frozenset[str] = frozenset()
"""As `movers`: no action has been taken."""

_FEW = 8


def task_facts(scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: Iterable[str]) -> Facts:
    """The scene's facts, with those that tell the rules what the goal is after."""
    stated: list[Fact] = [(liberty,) for liberty in relaxations]
    stated += [(NAMED, name) for name in terms(goal)]
    for node in nodes(rules.meaning(goal)):
        if isinstance(node, Did) and node.positive:
            stated.append((ASKED + node.event[0],))
        elif isinstance(node, Literal) and all(term in scene.objects for term in node.fact[1:]):
            stated.append(((WANTED if node.positive else UNWANTED) + node.fact[0], *node.fact[1:]))
    about_goal = Facts.of(stated)

    def source(predicate: str) -> Iterable[Fact] | None:
        if predicate.startswith(IS):
            return [(predicate, name) for name in scene.by_class.get(predicate.removeprefix(IS), ())]
        is_about_goal = ":" in predicate or predicate == NAMED or predicate in rules.relaxations
        return about_goal.all(predicate) if is_about_goal else None

    return scene.facts.overlaid(source)


class InitialState:
    def __init__(self, rules: RuleSet, relaxations: tuple[str, ...], facts: Facts, objects: Mapping[str, str]) -> None:
        self.rules, self.relaxations, self.facts, self.objects = rules, relaxations, facts, objects
        self._by_predicate = facts.by_predicate
        self.schemas = schemas_of(rules, relaxations)
        self._causes: dict[tuple[str, bool], list[Achiever]] = {}
        self._columns: dict[tuple[str, int], set[str]] = {}
        self._quantified: dict[tuple[object, ...], bool] = {}
        self._made: dict[tuple[Fact, int], set[str] | None] = {}
        self._groups: dict[Fact, list[tuple[int, Fact]]] = {}

    def holds(self, formula: Formula, binding: Binding = NO_BINDING) -> bool:
        # The hottest function of the compiler, hence plain loops and no `match`.
        if type(formula) is Literal:
            fact = tuple(map(binding.get, formula.fact, formula.fact))
            return (
                fact[1] == fact[2] if fact[0] == EQUALS else fact in self._by_predicate[fact[0]]
            ) == formula.positive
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
            key = instance_key(formula, binding)
            if (truth := self._quantified.get(key)) is None:
                count = len(self.witnesses(formula.body, formula.variable, binding))
                truth = self._quantified[key] = (count >= formula.count) == formula.positive
            return truth
        raise TypeError(f"{type(formula).__name__} is not a condition on one state")

    def witnesses(self, formula: Formula, variable: str, binding: Binding = NO_BINDING) -> list[str]:
        """The objects that satisfy the formula at the start, by name."""
        names = self.candidates(formula, variable, binding, NOW)
        return sorted(name for name in names if self.holds(formula, {**binding, variable: name}))

    def candidates(
        self, formula: Formula, variable: str, binding: Binding, movers: frozenset[str] | None
    ) -> Collection[str]:
        """A superset of the objects that can satisfy the formula while actions handle `movers` (None: anything)."""
        narrowed = self._narrow(formula, variable, binding, movers)
        return self.objects if narrowed is None else narrowed

    def _narrow(
        self, formula: Formula, variable: str, binding: Binding, movers: frozenset[str] | None
    ) -> set[str] | None:
        if type(formula) is Literal:
            return self._narrow_by_literal(formula, variable, binding, movers)
        if type(formula) is And:
            common = None
            for part in formula.parts:
                names = self._narrow(part, variable, binding, movers)
                if names is not None:
                    common = names if common is None else common & names
                    if not common:
                        break
            return common
        if type(formula) is Or:
            return _union(self._narrow(part, variable, binding, movers) for part in formula.parts)
        if type(formula) is Exists and formula.positive:
            return self._narrow_through(formula, variable, binding, movers)
        return None

    def _narrow_through(
        self, formula: Exists, variable: str, binding: Binding, movers: frozenset[str] | None
    ) -> set[str] | None:
        inner = self._narrow(formula.body, formula.variable, binding, movers)
        if inner is None or len(inner) > _FEW:
            return self._narrow(formula.body, variable, binding, movers)
        return _union(
            self._narrow(formula.body, variable, {**binding, formula.variable: name}, movers) for name in inner
        )

    def _narrow_by_literal(
        self, literal: Literal, variable: str, binding: Binding, movers: frozenset[str] | None
    ) -> set[str] | None:
        fact = bind(literal.fact, binding)
        predicate, objects = fact[0], self.objects
        may_change = movers != NOW and predicate in self.schemas.fluents
        if variable not in fact:
            is_decided = not may_change and all(map(objects.__contains__, fact[1:]))
            return set() if is_decided and not self.holds(literal, binding) else None
        position = fact.index(variable)
        if not literal.positive or (may_change and (predicate, position) in self.schemas.spreading):
            return None
        known = [index for index in range(1, len(fact)) if fact[index] in objects] if len(fact) > 2 else None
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
        if movers is not None and len(fact) == 2:
            return names | movers
        made = self._made_possible(fact, position)
        if movers is None:
            return None if made is None else names | made
        return names | (movers if made is None else made & movers)

    def _made_possible(self, fact: Fact, position: int) -> set[str] | None:
        """The objects that some action may put at one position of the fact, or None if any."""
        pattern = tuple([term if index == 0 or term in self.objects else "_" for index, term in enumerate(fact)])
        if (pattern, position) not in self._made:
            reaches = (self._reach_of(cause, pattern, position) for cause in self.causes(fact[0], True))
            self._made[pattern, position] = None if fact[0] in self.schemas.unknown else _union(reaches)
        return self._made[pattern, position]

    def _reach_of(self, cause: Achiever, pattern: Fact, position: int) -> set[str] | None:
        """The objects that the cause may put at one position of the pattern, going by its static conditions."""
        pairs = zip(cause.effect.fact, pattern, strict=True)
        binding = {term: name for term, name in pairs if term[0] == "?" and name in self.objects}
        term = cause.effect.fact[position]
        if term[0] != "?" or term in binding:
            return {binding.get(term, term)}
        return self._narrow(cause.schema.static, term, binding, NOW)

    def causes(self, predicate: str, positive: bool) -> list[Achiever]:
        found = self._causes.get((predicate, positive))
        if found is None:
            every = self.schemas.causes.get((predicate, positive), ())
            found = self._causes[predicate, positive] = [cause for cause in every if self.is_live(cause.schema)]
        return found

    def is_live(self, schema: Schema) -> bool:
        return not schema.switches or all(map(self.holds, schema.switches))

    @cached_property
    def named(self) -> list[str]:
        return sorted(fact[1] for fact in self.facts.all(NAMED) if fact[1] not in self.schemas.constants)

    def ranked(self, names: Collection[str]) -> Iterator[str]:
        """The goal's own objects first, then by the rules' preferences. Lazy: the first few mostly do."""
        left = set(names)
        yield from (name for name in self.named if name in left)
        left.difference_update(self.named)
        for preference in self.rules.object_order if len(left) > 1 else ():
            for name in sorted(left.intersection(self.candidates(preference, SUBJECT, NO_BINDING, NOW))):
                if self.holds(preference, {SUBJECT: name}):
                    left.remove(name)
                    yield name
        yield from sorted(left)

    def groups(self, fact: Fact) -> list[tuple[int, Fact]]:
        """The sets of exclusive facts that this one is in, each as an index into the rules' and its objects."""
        found = self._groups.get(fact)
        if found is None:
            found = self._groups[fact] = []
            for index, pattern in self.schemas.exclusive_patterns.get(fact[0], ()):
                binding = match_pattern(pattern, fact)
                if binding is not None and self.holds(self.rules.exclusions[index].condition, binding):
                    found.append((index, tuple(binding[variable] for variable in sorted(binding))))
        return found

    def exclusion(self, group: tuple[int, Fact]) -> MutexGroup:
        return self.rules.exclusions[group[0]]


def _union(sets: Iterable[set[str] | None]) -> set[str] | None:
    union: set[str] = set()
    for names in sets:
        if names is None:
            return None
        union |= names
    return union


def match_pattern(pattern: Fact, fact: Fact) -> dict[str, str] | None:
    """Like `unify`, where `_` matches anything."""
    return unify([name if term == "_" else term for term, name in zip(pattern, fact, strict=False)], fact)
