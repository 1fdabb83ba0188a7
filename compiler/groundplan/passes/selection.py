"""Settles a goal's choices (which instance, which alternative) so that what is left can hold together."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    TRUE,
    And,
    AtLeast,
    Did,
    Formula,
    Literal,
    Or,
    Then,
    all_of,
    conjuncts,
    is_ban,
    nodes,
    terms,
)
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.passes.initial_state import InitialState, task_facts
from groundplan.passes.relevance import NOTHING, RelaxedPlan, RelevanceAnalysis

_MAX_WORK = 30_000
_PENALTY = 1000


class Selection(Struct, frozen=True):
    goal: Formula
    """A part of the original goal that implies it and has no alternatives left."""
    support: RelaxedPlan


class Conflict(Struct, frozen=True):
    first: Formula
    second: Formula
    because: str


class _Promises(Struct, frozen=True):
    """What has been chosen so far for one moment, each entry with the goal's leaf that chose it."""

    values: Mapping[Fact, tuple[bool, Formula]]
    groups: Mapping[tuple[int, Fact], tuple[Fact, Formula]]
    support: RelaxedPlan


_Settled = Iterator[tuple[Formula, _Promises]]


class Selector:
    """A backtracking search. If it ends with nothing and no doubt, the goal cannot hold."""

    def __init__(self, initial: InitialState, relevance: RelevanceAnalysis) -> None:
        self.initial, self.relevance = initial, relevance
        self._estimates: dict[Formula, RelaxedPlan | None] = {}
        self._meanings: dict[Formula, Formula] = {}
        self._shunned: set[str] = set()
        self._work = 0
        self.conflict: Conflict | None = None

    @property
    def doubt(self) -> str | None:
        return self.relevance.doubt or ("the goal has too many cases" if self._work > _MAX_WORK else None)

    def select(self, goal: Formula) -> Selection | None:
        """The cheapest-looking selection. Called again, it avoids the objects that it has already used."""
        if self.estimate(goal) is None:
            return None
        for selected, promises in self._settle(goal, _Promises({}, {}, NOTHING), None):
            self._shunned.update(terms(selected))
            return Selection(selected, promises.support)
        return None

    def estimate(self, goal: Formula) -> RelaxedPlan | None:
        """Actions that reach the goal if its parts do not get in each other's way."""
        if goal not in self._estimates:
            self._estimates[goal] = self._estimate(goal)
        return self._estimates[goal]

    def _estimate(self, goal: Formula) -> RelaxedPlan | None:
        match goal:
            case And(parts):
                count = len(parts)
            case Then(first, rest):
                count, parts = 2, (first, rest)
            case Or(parts):
                count = 1
            case AtLeast(count, parts):
                pass
            case _:
                return self.relevance.support(self.meaning(goal))
        supports = sorted((found for part in parts if (found := self.estimate(part)) is not None), key=len)
        return NOTHING.union(*supports[:count]) if len(supports) >= count else None

    def meaning(self, leaf: Formula) -> Formula:
        if leaf not in self._meanings:
            self._meanings[leaf] = self.initial.rules.meaning(leaf)
        return self._meanings[leaf]

    def _settle(self, formula: Formula, promises: _Promises, leaf: Formula | None) -> _Settled:
        """`leaf` is None while in the goal's own words, and below them it is the word being defined."""
        self._work += 1
        if self._work > _MAX_WORK:
            return
        match formula:
            case Literal() if leaf is None:
                for _, extended in self._settle(self.meaning(formula), promises, formula):
                    yield formula, extended
            case And(parts):
                yield from self._settle_all(sorted(parts, key=_has_choices) if leaf is None else parts, promises, leaf)
            case Or(parts) if leaf is not None:
                for part in sorted(parts, key=lambda part: not self.initial.holds(part)):
                    yield from self._settle(part, promises, leaf)
            case Or(parts):
                yield from self._settle_some(1, self._cheapest_first(parts, promises), promises)
            case AtLeast(count, parts):
                yield from self._settle_some(count, self._cheapest_first(parts, promises), promises)
            case Then(first, rest):
                for earlier, before in self._settle(first, _Promises({}, {}, promises.support), None):
                    since = _Promises(promises.values, promises.groups, before.support)
                    for later, extended in self._settle(rest, since, None):
                        yield Then(earlier, later), extended
                    return  # another way through the first stage would not help the rest
            case _:
                if promised := self._promise(formula, promises, leaf or formula):
                    yield formula, promised

    def _settle_all(self, parts: Sequence[Formula], promises: _Promises, leaf: Formula | None) -> _Settled:
        if not parts:
            yield TRUE, promises
            return
        chosen: list[Formula] = []
        searches = [self._settle(parts[0], promises, leaf)]
        while searches:
            del chosen[len(searches) - 1 :]
            if (step := next(searches[-1], None)) is None:
                searches.pop()
                continue
            chosen.append(step[0])
            if len(chosen) == len(parts):
                yield all_of(chosen), step[1]
            else:
                searches.append(self._settle(parts[len(chosen)], step[1], leaf))

    def _settle_some(self, count: int, options: Sequence[Formula], promises: _Promises) -> _Settled:
        def picks(start: int, still_needed: int, before: _Promises) -> Iterator[tuple[int, Formula, _Promises]]:
            for index in range(start, len(options) - still_needed + 1):
                for selected, after in self._settle(options[index], before, None):
                    yield index, selected, after

        chosen: list[Formula] = []
        searches = [picks(0, count, promises)]
        while searches:
            del chosen[len(searches) - 1 :]
            if (step := next(searches[-1], None)) is None:
                searches.pop()
                continue
            index, selected, extended = step
            chosen.append(selected)
            if len(chosen) == count:
                yield all_of(chosen), extended
            else:
                searches.append(picks(index + 1, count - len(chosen), extended))

    def _cheapest_first(self, parts: Sequence[Formula], promises: _Promises) -> list[Formula]:
        costs = {}
        for part in parts:
            if (support := self.estimate(part)) is not None:
                reused = len(self._shunned.intersection(terms(part))) if self._shunned else 0
                costs[part] = len(support - promises.support) + _PENALTY * reused
        return sorted((part for part in parts if part in costs), key=costs.__getitem__)

    def _promise(self, condition: Formula, promises: _Promises, leaf: Formula) -> _Promises | None:
        support = self.relevance.support(condition)
        if support is None:
            return None
        values, groups = promises.values, promises.groups
        if isinstance(condition, Literal | Did):
            fact = condition.fact if isinstance(condition, Literal) else ("did:", *condition.event)
            value, owner = values.get(fact, (condition.positive, leaf))
            if value != condition.positive:
                return self._clash(owner, leaf, "one denies the other")
            values = {**values, fact: (value, owner)}
            for group in self.initial.groups(fact) if condition.positive else ():
                rival, owner = groups.get(group, (fact, leaf))
                if rival != fact and not (rival in self.initial.facts and fact in self.initial.facts):
                    return self._clash(owner, leaf, self.initial.exclusion(group).because)
                groups = {**groups, group: (rival, owner)}
        return _Promises(values, groups, promises.support | support)

    def _clash(self, first: Formula, second: Formula, because: str) -> _Promises | None:
        self.conflict = Conflict(first, second, because)
        return None


def selector_for(
    scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: tuple[str, ...], breadth: int = 1
) -> Selector:
    initial = InitialState(rules, relaxations, task_facts(scene, rules, goal, relaxations), scene.objects)
    banned = [part.event for part in conjuncts(goal) if is_ban(part)]
    return Selector(initial, RelevanceAnalysis(initial, banned, breadth))


def _has_choices(goal: Formula) -> bool:
    return any(isinstance(node, Or | AtLeast) for node in nodes(goal))
