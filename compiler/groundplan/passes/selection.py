"""Goal selection: settle a goal's choices (which instance, which alternative) so that what is left can hold together.

`on(plate, table)` expands to one alternative for each plate and table. Giving them all to a planner would bring every
plate into the slice. This is a backtracking search for one choice, cheapest first by relaxed plans. It commits to one
literal at a time, and backtracks in four cases:

- the literal has no relaxed plan;
- its negation has been committed to;
- another fact of its mutex group has been, unless both are true at the start;
- `pairwise` shows that it cannot hold with one that has been. That is slower, and is done only when asked for.

Each of those rules the choice out for real plans too, as long as the rules' mutex groups are true invariants. So if
the search ends with no selection, the goal cannot hold. The exception is a search that its own limit, or that of the
relevance analysis, has cut short: then `doubt` is set, and nothing is proved.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    FALSE,
    TRUE,
    And,
    AtLeast,
    Did,
    Exists,
    Formula,
    Literal,
    Or,
    Then,
    all_of,
    conjuncts,
    free_variables,
    has_choices,
    is_ban,
    literals,
    needed,
    nodes,
    rewrite,
    substitute,
    terms,
)
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.passes.initial_state import NO_BINDING, InitialStateIndex, task_facts
from groundplan.passes.relevance import NOTHING, RelaxedPlan, RelevanceAnalysis
from groundplan.passes.schemas import GroupKey

if TYPE_CHECKING:
    from groundplan.passes.pairwise import PairwiseReachability

_MAX_WORK = 30_000
_FEW_FACTS = 64
"""If a goal has no more facts than this, each of its alternatives gets a relaxed plan of its own."""
_REUSE_PENALTY = 1000
_DID = "did:"


class Selection(Struct, frozen=True):
    goal: Formula
    """A part of the original goal that implies it and has no alternatives left."""
    plan: RelaxedPlan
    """It also restores those facts of the goal that hold at the start and that it may undo."""


class Conflict(Struct, frozen=True):
    first: Formula
    second: Formula
    because: str


class _Commitments(Struct, frozen=True):
    """What has been chosen so far for one moment, each entry with the goal's leaf that chose it."""

    values: Mapping[Fact, tuple[bool, Formula]]
    groups: Mapping[GroupKey, tuple[Fact, Formula]]
    plan: RelaxedPlan


_Settled = Iterator[tuple[Formula, _Commitments]]
"""Each way to settle a formula: what was selected of it, and the commitments with those that it adds."""
_Picks = Iterator[tuple[int, Formula, _Commitments]]
"""The same, each with the place of the formula among those to choose from."""


class Selector:
    def __init__(self, initial: InitialStateIndex, relevance: RelevanceAnalysis, is_large: bool = False) -> None:
        """In a large goal, alternatives that look alike are taken to cost the same."""
        self.initial, self.relevance, self._is_large = initial, relevance, is_large
        self.pairs: PairwiseReachability | None = None
        """If set, each two literals are also checked against each other."""
        self._relaxed_plans: dict[Formula, RelaxedPlan | None] = {}
        self._used: set[str] = set()
        self._work = 0
        self.conflict: Conflict | None = None

    @property
    def doubt(self) -> str | None:
        """Why a failure to select is no proof."""
        if self._work > _MAX_WORK:
            return self.relevance.doubt or "the goal has too many cases"
        return self.relevance.doubt

    def select(self, goal: Formula) -> Selection | None:
        """The cheapest-looking selection. Called again, it avoids the objects that it has already used."""
        if self.relaxed_plan(goal) is None:
            return None
        for selected, committed in self._settle(goal, _Commitments({}, {}, NOTHING), None):
            self._used.update(terms(selected))
            return Selection(selected, self.relevance.with_restorations(committed.plan, self._wanted(selected)))
        return None

    def relaxed_plan(self, goal: Formula) -> RelaxedPlan | None:
        """A relaxed plan for the goal, from the cheapest of its alternatives. Its size estimates the goal's cost."""
        if goal not in self._relaxed_plans:
            self._relaxed_plans[goal] = self._relaxed_plan(goal)
        return self._relaxed_plans[goal]

    def _relaxed_plan(self, goal: Formula) -> RelaxedPlan | None:
        match goal:
            case And(parts):
                return _union(map(self.relaxed_plan, parts), len(parts))
            case Then(first, rest):
                return _union(map(self.relaxed_plan, (first, rest)), 2)
            case Or(parts) | AtLeast(_, parts):
                estimates = self._estimates(parts, ())
                in_order = sorted(estimates, key=lambda part: len(estimates[part]))
                return _union(map(self.relaxed_plan, in_order), needed(goal))
            case Literal(fact, positive):
                word = self.initial.rules.word(fact[0], positive)
                return self.relevance.relaxed_plan(word.body, dict(zip(word.parameters, fact[1:], strict=True)))
        return self.relevance.relaxed_plan(goal)

    def _estimates(self, alternatives: Sequence[Formula], in_use: Collection[str]) -> dict[Formula, RelaxedPlan]:
        """A relaxed plan for each alternative that may have one. It may be borrowed from one that looks alike."""
        looks_of = cache(partial(self._looks_of_object, in_use)) if self._is_large else None
        by_looks: dict[Hashable, RelaxedPlan | None] = {}
        estimates = {}
        for part in alternatives:
            looks = self._looks(part, looks_of) if looks_of else part
            if by_looks.get(looks) is None:  # a failure is never borrowed, or it would be no proof
                by_looks[looks] = self.relaxed_plan(part)
            if (plan := by_looks[looks]) is not None:
                estimates[part] = plan
        return estimates

    def _looks_of_object(self, in_use: Collection[str], name: str) -> Hashable:
        """The steps of the plan so far come free. So it matters which object in use this is, or is linked to."""
        if name in in_use:
            return name
        likeness = self.initial.likeness
        return likeness.colour(name), frozenset(other for _, _, other in likeness.links(name) if other in in_use)

    def _looks(self, goal: Formula, looks_of: Callable[[str], Hashable]) -> Hashable:
        """The goal with the looks of objects in their place, and with the truth of each fact at the start."""
        looks: list[Hashable] = []
        for node in nodes(goal):
            if isinstance(node, Literal):
                looks += node.fact[0], *map(looks_of, node.fact[1:]), node.positive, self._is_true(node.fact)
            elif isinstance(node, Did):
                looks += _DID, node.event[0], *map(looks_of, node.event[1:]), node.positive
            else:
                looks.append(type(node))
        return tuple(looks)

    def _is_true(self, fact: Fact) -> bool:
        word = self.initial.rules.words[fact[0]]
        return self.initial.holds(word.body, dict(zip(word.parameters, fact[1:], strict=True)))

    def meaning(self, leaf: Formula) -> Formula:
        return self.initial.rules.meaning(leaf)

    def _wanted(self, goal: Formula) -> list[Literal]:
        """The ground literals in the meanings of the goal's words, without the cases that static facts rule out."""

        def decide(leaf: Literal | Did) -> Formula:
            if isinstance(leaf, Did) or leaf.fact[0] in self.initial.schemas.fluents or free_variables(leaf):
                return leaf
            return TRUE if self.initial.holds(leaf) else FALSE

        parts = (part for leaf in literals(goal) for part in literals(rewrite(self.meaning(leaf), decide)))
        return [part for part in parts if not free_variables(part)]

    def _settle(self, formula: Formula, committed: _Commitments, leaf: Formula | None) -> _Settled:
        """Each way to settle the formula.

        A goal word is settled through its definition in the rules. While inside that, `leaf` is the goal's own fact,
        which is what a conflict is reported about. Outside, it is None.
        """
        self._work += 1
        if self._work > _MAX_WORK:
            return
        match formula:
            case Literal() if leaf is None:
                for _, extended in self._settle(self.meaning(formula), committed, formula):
                    yield formula, extended
            case And(parts):
                # The goal's fixed parts go first, so that its choices are made round them.
                yield from self._settle_all(sorted(parts, key=has_choices) if leaf is None else parts, committed, leaf)
            case Or(parts) if leaf is not None:
                for part in sorted(parts, key=lambda part: not self.initial.holds(part)):
                    yield from self._settle(part, committed, leaf)
            case Or(parts) | AtLeast(_, parts):
                yield from self._settle_some(needed(formula), self._cheapest_first(parts, committed), committed)
            case Exists(variable, body, count=1, positive=True) if self.pairs:
                # Pairs are of ground literals, so for them the object has to be chosen too.
                for name in self.initial.ranked(self.initial.candidates(body, variable, NO_BINDING, acted_on=None)):
                    yield from self._settle(substitute(body, {variable: name}), committed, leaf)
            case Then(first, rest):
                # The first stage is another moment, so it starts with no commitments and passes none on.
                for earlier, before in self._settle(first, _Commitments({}, {}, committed.plan), None):
                    since = _Commitments(committed.values, committed.groups, before.plan)
                    for later, extended in self._settle(rest, since, None):
                        yield Then(earlier, later), extended
                    return  # another way through the first stage would not help the rest
            case _:
                if with_it := self._commit(formula, committed, leaf or formula):
                    yield formula, with_it

    def _settle_all(self, parts: Sequence[Formula], committed: _Commitments, leaf: Formula | None) -> _Settled:
        def picks(depth: int, _: int, before: _Commitments) -> _Picks:
            return ((depth, *settled) for settled in self._settle(parts[depth], before, leaf))

        return _backtrack(len(parts), picks, committed)

    def _settle_some(self, count: int, options: Sequence[Formula], committed: _Commitments) -> _Settled:
        """Any `count` of the options, tried in their order."""

        def picks(depth: int, start: int, before: _Commitments) -> _Picks:
            last = len(options) - (count - depth)  # a later one would leave too few for the picks to come
            for index in range(start, last + 1):
                yield from ((index, *settled) for settled in self._settle(options[index], before, None))

        return _backtrack(count, picks, committed)

    def _cheapest_first(self, parts: Sequence[Formula], committed: _Commitments) -> list[Formula]:
        """By the actions that each adds to the relaxed plan so far. Those with no relaxed plan are left out."""
        in_use = self._used.union(name for action in committed.plan for name in action[1:])
        costs = {}
        for part, plan in self._estimates(parts, in_use).items():
            reused = len(self._used.intersection(terms(part))) if self._used else 0
            costs[part] = len(plan - committed.plan) + _REUSE_PENALTY * reused
        return sorted(costs, key=costs.__getitem__)

    def _commit(self, condition: Formula, committed: _Commitments, leaf: Formula) -> _Commitments | None:
        plan = self.relevance.relaxed_plan(condition)
        if plan is None:
            return None
        values, groups = committed.values, committed.groups
        if isinstance(condition, Literal | Did):
            fact = condition.fact if isinstance(condition, Literal) else (_DID, *condition.event)
            value, owner = values.get(fact, (condition.positive, leaf))
            if value != condition.positive:
                return self._clash(owner, leaf, "one denies the other")
            values = {**values, fact: (value, owner)}
            for group in self.initial.mutex_groups(fact) if condition.positive else ():
                rival, owner = groups.get(group, (fact, leaf))
                if rival != fact and not (rival in self.initial.facts and fact in self.initial.facts):
                    return self._clash(owner, leaf, self.initial.rules.mutex_groups[group[0]].because)
                groups = {**groups, group: (rival, owner)}
        if isinstance(condition, Literal) and self.pairs:
            for other, (value, owner) in committed.values.items():
                if other[0] != _DID and self.pairs.are_mutex(Literal(other, value), condition):
                    return self._clash(
                        owner, leaf, "whatever makes one true undoes the other, or cannot be done while it holds"
                    )
        return _Commitments(values, groups, committed.plan | plan)

    def _clash(self, first: Formula, second: Formula, because: str) -> _Commitments | None:
        self.conflict = Conflict(first, second, because)
        return None


def selector_for(
    scene: Scene[Any],
    rules: RuleSet,
    goal: Formula,
    relaxations: tuple[str, ...],
    breadth: int = 1,
    is_hopeful: bool = False,
) -> Selector:
    """For the whole scene. The goal's bans are passed on only where they hold for all of it."""
    initial = InitialStateIndex(rules, relaxations, task_facts(scene, rules, goal, relaxations), scene.objects)
    banned = [part.event for part in conjuncts(goal) if is_ban(part)]
    return Selector(initial, RelevanceAnalysis(initial, banned, breadth, is_hopeful), is_large(goal))


def is_large(goal: Formula) -> bool:
    return len(set(literals(goal))) > _FEW_FACTS


def _backtrack(count: int, picks: Callable[[int, int, _Commitments], _Picks], committed: _Commitments) -> _Settled:
    """Every way to make `count` picks in a row. It keeps its own stack, since a goal may have thousands of parts.

    `picks` takes how many have been made, the place after the last one, and the commitments so far.
    """
    if count == 0:
        yield TRUE, committed
        return
    chosen: list[Formula] = []
    stack = [picks(0, 0, committed)]
    while stack:
        del chosen[len(stack) - 1 :]
        if (pick := next(stack[-1], None)) is None:
            stack.pop()
            continue
        place, selected, extended = pick
        chosen.append(selected)
        if len(chosen) == count:
            yield all_of(chosen), extended
        else:
            stack.append(picks(len(chosen), place + 1, extended))


def _union(plans: Iterable[RelaxedPlan | None], count: int) -> RelaxedPlan | None:
    """Of the first `count` plans that exist. None if there are not so many."""
    found = list(islice((plan for plan in plans if plan is not None), count))
    return NOTHING.union(*found) if len(found) == count else None
