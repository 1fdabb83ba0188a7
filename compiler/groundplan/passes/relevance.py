"""Relevance analysis: chain backward from a condition to the initial state, ignoring deletes, over the whole scene.

The result is a relaxed plan, whose objects are those that a slice needs. The search is lifted and depth first. It
takes the first achiever that works for a subgoal, compares a few for the goal itself, and remembers each answer. So
it visits a small part of a large scene, and its plans are short but not shortest.

Finding no relaxed plan proves that no real plan exists, because every real plan is a relaxed one. That holds only if
the search has tried everything, which rests on four things:

1. Every achiever of a fact is tried before the fact is given up, each with every candidate object. The candidates of
   the initial-state index are a superset of those that could work. A first, hasty search passes over objects that
   seem bound to fail as others have. If that search fails, it is made again without haste.
2. A fact that comes up again while it is being achieved counts as false there. Nothing is lost, since a shortest
   derivation never needs a fact in order to achieve it. A failure that rests on this is provisional. If the fact
   then succeeds in another way, the provisional failures met on the way to it are forgotten.
3. If the limit on depth or work cuts the search short, `doubt` is set.
4. If a fact fails that the rules declare `unknown`, `doubt` is set, since the simulator may know a way. A hopeful
   analysis grants such facts instead, so that it can still prove a goal that fails for another reason.

A failure with `doubt` set is no proof.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, filterfalse, islice

from groundplan.model.facts import Fact
from groundplan.model.formula import Binding, Did, Formula, Literal, bind, is_ban, substitute
from groundplan.model.rule import Action
from groundplan.passes.conditions import Atom, Condition, Conjunction, Disjunction, Quantified
from groundplan.passes.initial_state import NO_BINDING, InitialStateIndex
from groundplan.passes.schemas import Achiever, Schema, Schemas, unify
from groundplan.runtime.budget import check_time

RelaxedPlan = frozenset[Action]
"""A plan that ignores deletes, as a set."""

NOTHING: RelaxedPlan = frozenset()

_MAX_DEPTH = 40
_MAX_WORK = 200_000
_CUT_SHORT = "the search for a proof was cut short"
_OBJECTS_COMPARED = 3
_FEW_OBJECTS = 12
"""So many candidates are all tried, even in haste."""
_MOST_CIRCLES = 2
"""Once so many objects have led round in a circle, a hasty search takes it that the others will too. To take a thing
off a shelf that it is not on, one would have to hold it first, whichever the shelf."""
_SHORT_ENOUGH = 2
"""A relaxed plan of this length, such as a walk and the action itself, is not worth trying to beat."""


class RelevanceAnalysis:
    def __init__(
        self, initial: InitialStateIndex, banned: Collection[Fact] = (), breadth: int = 1, is_hopeful: bool = False
    ) -> None:
        """No action emits a `banned` event. A goal's leaf gets the union of its `breadth` cheapest relaxed plans.

        A hopeful analysis takes every fact that the rules declare `unknown` to be there for the asking.
        """
        self._is_hopeful = is_hopeful
        self._initial, self.banned, self._breadth = initial, banned, breadth
        self._plans: dict[Hashable, RelaxedPlan | None] = {}
        """By leaf, or by the key of a quantified condition. None for one that has failed for good."""
        self._provisional_failures: dict[Hashable, None] = {}
        """In the order in which they were met."""
        self._open: set[Literal | Did] = set()
        """The leaves that are being achieved, from the goal's down to the present one."""
        self._assumed_false: set[Literal | Did] = set()
        self._assumptions = 0
        """How often a leaf has counted as false without having failed for good."""
        self._is_hasty = True
        self._exact_plans: int | None = None
        """How many entries `_plans` had when an object was first passed over. Later failures may be due to haste."""
        self._work = 0
        self.doubt: str | None = None
        """Why a failure is no proof."""

    def relaxed_plan(self, formula: Formula, binding: Binding = NO_BINDING) -> RelaxedPlan | None:
        """Actions that make a rule's condition or a goal's leaf true, or None."""
        if is_ban(formula):
            return NOTHING
        if isinstance(formula, Did):
            search = partial(self._achieve, formula)
        else:
            search = partial(self._satisfy, self._initial.compiled(formula), binding)
        plan = search()
        if plan is None and self._exact_plans is not None:
            for key in [key for key, found in islice(self._plans.items(), self._exact_plans, None) if found is None]:
                del self._plans[key]
            self._is_hasty, self._exact_plans = False, None
            plan = search()
            self._is_hasty = True
        return plan

    def with_restorations(self, plan: RelaxedPlan, wanted: Iterable[Literal]) -> RelaxedPlan:
        """The plan, and a relaxed plan for each wanted literal that holds at the start and that it may undo.

        Ignoring deletes, such a literal needs no achiever. A real plan does: a machine that mends a plate may strip
        its paint, and the slice must then have the machine that paints. One restoration may call for another.
        """
        intact = [literal for literal in dict.fromkeys(wanted) if self._initial.holds(literal)]
        while undone := next((literal for literal in intact if self._may_undo(plan, literal)), None):
            intact.remove(undone)
            afterwards = RelevanceAnalysis(self._initial.with_flipped(undone.fact), self.banned)
            plan |= afterwards.relaxed_plan(undone) or NOTHING
        return plan

    def _may_undo(self, plan: RelaxedPlan, literal: Literal) -> bool:
        """Of an effect's condition, only the static part is tested."""
        for deleter in self._initial.achievers(literal.fact[0], not literal.positive):
            rule = deleter.schema.rule
            for action in sorted(action for action in plan if action[0] == rule.name):
                binding = unify((*rule.parameters, *deleter.effect.fact), (*action[1:], *literal.fact))
                if binding is not None and deleter.static_needs.holds(self._initial, binding):
                    return True
        return False

    def ways(self, leaf: Literal | Did) -> Iterator[tuple[Schema, Binding, Formula]]:
        """Each schema that can bring the leaf about, with the parameters that this fixes and its extra condition."""
        fact, achievers = self._achievers_of(leaf)
        for achiever in achievers:
            if (binding := achiever.match(fact)) is not None:
                own = {variable: binding.pop(variable) for variable in achiever.effect.variables}
                yield achiever.schema, binding, substitute(achiever.effect.condition, own)

    def is_banned(self, schema: Schema, binding: Binding) -> bool:
        """Whether the schema emits a banned event, whatever the parameters that the binding leaves free."""
        return any(bind(event, binding)[: len(ban)] == ban for event in schema.rule.emits for ban in self.banned)

    # Conditions.

    def _satisfy(self, condition: Condition, binding: Binding) -> RelaxedPlan | None:
        if type(condition) is not Conjunction and condition.holds(self._initial, binding):
            return NOTHING
        return self._make_true(condition, binding)

    def _make_true(self, condition: Condition, binding: Binding) -> RelaxedPlan | None:
        """For a conjunction, or a condition that is false at the start. This is hot, hence no `match`."""
        if type(condition) is Conjunction:
            plan = NOTHING
            for part in condition.parts:
                if not part.holds(self._initial, binding):
                    if (more := self._make_true(part, binding)) is None:
                        return None
                    plan |= more
            return plan
        if condition.is_static:
            return None
        if isinstance(condition, Atom):
            return self._achieve(Literal(condition.bound(binding), condition.positive))
        if type(condition) is Disjunction:
            # The order of alternatives is their writer's order of preference.
            for part in condition.parts:
                if (first := self._make_true(part, binding)) is not None:
                    return first
            return None
        if type(condition) is Quantified:
            return self._make_quantified_true(condition, binding)
        raise TypeError(f"{type(condition).__name__} has no relaxed plan of its own")

    def _make_quantified_true(self, condition: Quantified, binding: Binding) -> RelaxedPlan | None:
        key = condition.key(binding)
        if key in self._plans:
            return self._plans[key]
        if key in self._provisional_failures:
            self._assumptions += 1
            return None
        assumptions = self._assumptions
        plan = self._make_enough(condition, binding) if condition.positive else self._make_fewer(condition, binding)
        self._remember(key, plan, assumptions)
        return plan

    def _make_enough(self, condition: Quantified, binding: Binding) -> RelaxedPlan | None:
        body, variable = condition.body, condition.variable
        possible = body.candidates(self._initial, variable, binding, self._initial.added)
        if len(possible) < condition.count:
            return None
        if len(possible) == 1:  # there is nothing to rank or compare
            return self._satisfy(body, {**binding, variable: min(possible)})
        plans = self._try_objects(partial(self._satisfy, body), possible, body, variable, binding, condition.count)
        return _union_of_cheapest(plans, condition.count)

    def _make_fewer(self, condition: Quantified, binding: Binding) -> RelaxedPlan | None:
        """Too many objects meet the body at the start, so enough of them must be made not to."""
        offenders = condition.body.witnesses(self._initial, condition.variable, binding)
        remedies = [self._satisfy(condition.denial, {**binding, condition.variable: name}) for name in offenders]
        return _union_of_cheapest([plan for plan in remedies if plan is not None], len(offenders) - condition.count + 1)

    # Facts and events.

    def _achieve(self, leaf: Literal | Did) -> RelaxedPlan | None:
        if leaf in self._plans:
            return self._plans[leaf]
        if leaf in self._open or leaf in self._provisional_failures:
            self._assumed_false.add(leaf)
            self._assumptions += 1
            return None
        if len(self._open) > _MAX_DEPTH or self._work > _MAX_WORK:
            self.doubt = self.doubt or _CUT_SHORT
            self._assumptions += 1
            return None
        if self._is_hopeful and isinstance(leaf, Literal) and self._initial.unknown_cause(leaf.fact):
            return NOTHING

        assumptions, earlier_failures = self._assumptions, len(self._provisional_failures)
        plan = self._search(leaf)
        if plan is None and isinstance(leaf, Literal):
            self.doubt = self._initial.unknown_cause(leaf.fact) or self.doubt
        if plan is not None and leaf in self._assumed_false:  # something may have failed only because it was open
            while len(self._provisional_failures) > earlier_failures:
                self._provisional_failures.popitem()
        self._remember(leaf, plan, assumptions)
        return plan

    def _remember(self, key: Hashable, plan: RelaxedPlan | None, assumptions_before: int) -> None:
        if plan is not None:
            self._plans[key] = plan
        elif self._assumptions > assumptions_before:
            self._provisional_failures[key] = None
        else:
            self._plans.setdefault(key, None)
        if not self._open:  # whatever the provisional failures that are left rest on has failed too
            for failure in self._provisional_failures:
                self._plans.setdefault(failure, None)
            self._provisional_failures.clear()

    def _search(self, leaf: Literal | Did) -> RelaxedPlan | None:
        """A subgoal takes the first achiever that works. A leaf of the goal compares them."""
        is_goal = not self._open
        self._open.add(leaf)
        found = []
        fact, achievers = self._achievers_of(leaf)
        try:
            for achiever in achievers:
                binding = achiever.match(fact) if achiever.suits(fact, self._initial) else None
                if binding is not None and (plan := self._apply(achiever, binding)) is not None:
                    found.append(plan)
                    if not is_goal or (len(plan) <= _SHORT_ENOUGH and len(found) >= self._breadth):
                        break
        except RecursionError:  # deeply nested conditions fill Python's stack before the depth is reached
            self.doubt = self.doubt or _CUT_SHORT
            self._assumptions += 1
        self._open.remove(leaf)
        if len(found) > 1:
            return _union_of_cheapest(found, min(len(found), self._breadth))
        return found[0] if found else None

    def _achievers_of(self, leaf: Literal | Did) -> tuple[Fact, Sequence[Achiever]]:
        """The leaf's fact or event, and the effects on its predicate or verb."""
        initial = self._initial
        if isinstance(leaf, Did):
            emitters = initial.for_goal.emitters(leaf.event[0])
            return leaf.event, [each for each in emitters if initial.is_live(each.schema)]
        return leaf.fact, initial.achievers(leaf.fact[0], leaf.positive)

    # Actions.

    def _apply(self, achiever: Achiever, binding: Binding) -> RelaxedPlan | None:
        """A relaxed plan that ends in this achiever, with objects chosen for its free parameters one at a time."""
        check_time()
        self._work += 1
        schema = achiever.schema
        if free := list(filterfalse(binding.__contains__, schema.rule.parameters)):
            return self._apply_to_some_object(achiever, binding, free)
        if not schema.static_needs.holds(self._initial, binding) or (self.banned and self.is_banned(schema, binding)):
            return None
        plan = self._make_true(achiever.other_needs, binding)
        return None if plan is None else plan | {(schema.rule.name, *map(binding.__getitem__, schema.rule.parameters))}

    def _apply_to_some_object(self, achiever: Achiever, binding: Binding, free: Sequence[str]) -> RelaxedPlan | None:
        """The parameter with the fewest candidates is chosen first."""
        initial = self._initial
        candidates = {each: achiever.test.candidates(initial, each, binding, initial.added) for each in free}
        parameter = min(free, key=lambda each: len(candidates[each])) if len(free) > 1 else free[0]
        possible = candidates[parameter]
        if not possible:
            return None
        if len(possible) == 1:  # there is nothing to rank or compare
            return self._apply(achiever, {**binding, parameter: min(possible)})
        # No object need be tried if a condition fails that mentions none of them.
        for part in achiever.all_needs.parts:
            if part.variables.isdisjoint(free) and self._satisfy(part, binding) is None:
                return None
        plans = self._try_objects(partial(self._apply, achiever), possible, achiever.all_needs, parameter, binding, 1)
        return min(plans, key=len, default=None)

    # Objects.

    def _try_objects(
        self,
        attempt: Callable[[Binding], RelaxedPlan | None],
        possible: Collection[str],
        needs: Condition,
        variable: str,
        binding: Binding,
        count: int,
    ) -> list[RelaxedPlan]:
        """The plans for `count` of the possible objects, if so many have one. Of unlikely objects, more are compared.

        An object is likely if the goal names it, or it already meets a changing part of `needs`, as one in hand does.
        """
        initial = self._initial
        ready: set[str] = set()
        for part in _parts_that_single_out(needs, variable, initial.schemas):
            ready.update(filter(possible.__contains__, part.candidates(initial, variable, binding, None)))
        others = filterfalse(ready.__contains__, initial.ranked(possible))
        may_pass_over = self._is_hasty and len(possible) > _FEW_OBJECTS
        plans: list[RelaxedPlan] = []
        failed: list[str] = []
        circles = 0
        for name in chain(sorted(ready), others):
            if failed and initial.likeness.is_like_any(name, failed):
                self._note_haste()
                continue
            self._work += 1
            assumptions = self._assumptions
            if (plan := attempt({**binding, variable: name})) is not None:
                plans.append(plan)
                is_likely = name in ready or name in initial.named
                if len(plans) >= count + (0 if is_likely else _OBJECTS_COMPARED - 1):
                    break
            elif may_pass_over and name not in ready and name not in binding.values():
                if self._assumptions == assumptions:
                    failed.append(name)
                elif (circles := circles + 1) >= _MOST_CIRCLES:
                    self._note_haste()
                    break
        return plans

    def _note_haste(self) -> None:
        if self._exact_plans is None:
            self._exact_plans = len(self._plans)


@lru_cache(maxsize=4096)
def _parts_that_single_out(condition: Condition, variable: str, schemas: Schemas) -> Sequence[Atom]:
    """The conjuncts that few objects meet: a changing relation, or a state that one object has at a time."""

    def singles_out(atom: Atom) -> bool:
        patterns = [pattern for _, pattern in schemas.mutex_patterns.get(atom.predicate, ())]
        return atom.positive and not atom.is_static and (len(atom.fact) > 2 or (atom.predicate, "_") in patterns)

    atoms = (part for part in condition.conjuncts if isinstance(part, Atom))
    return [atom for atom in atoms if variable in atom.variables and singles_out(atom)]


def _union_of_cheapest(plans: Sequence[RelaxedPlan], count: int) -> RelaxedPlan | None:
    return NOTHING.union(*sorted(plans, key=len)[:count]) if len(plans) >= count else None
