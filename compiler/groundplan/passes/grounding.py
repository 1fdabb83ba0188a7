"""Grounding: instantiate a task's rules on its action objects, keeping only what can matter to the goal.

It works backward from the goal. A literal is *needed* if the goal has it, or the precondition of a kept action, or the
condition of one of its effects. An action is *kept* if it can achieve a needed literal. A literal that holds at the
start needs no achiever until some kept action can undo it. Of a kept action's effects, only those on needed atoms
are written down.

No plan is lost. Take any plan and drop the actions that were not kept. Those achieved no needed literal that could
have been false, so every needed literal that held at a step still holds there. The condition of an effect is needed
both ways, true and false, so the same effects fire.

Facts that cannot change are folded to true or false on the way, and quantifiers are expanded over the few objects that
the initial-state index leaves as candidates. So the ground task is small even where conditions look at the whole scene.
"""

from collections import defaultdict, deque
from collections.abc import Sequence

from msgspec import Struct, field

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import Binding, conjuncts
from groundplan.model.task import Task
from groundplan.passes.conditions import Atom, Condition, Conjunction, Disjunction, Quantified, Threshold
from groundplan.passes.dnf import ALWAYS, NEVER, Dnf, at_least, both, either, mentioned, minimal
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.initial_state import NO_BINDING, InitialStateIndex
from groundplan.passes.literals import Atoms, Literals, first, negation, only
from groundplan.passes.mutexes import Mutexes
from groundplan.passes.schemas import Achiever, Schema
from groundplan.passes.simplification import simplified
from groundplan.passes.slice_actions import Achievers, GroundEffect, PossibleAction, SliceActions
from groundplan.runtime.budget import check_time

_MAX_LOOKAHEAD = 4
_MAX_PRODUCT = 32
"""Two conjuncts of a precondition are multiplied out only into so many clauses."""
_UNCONDITIONAL = tuple(ALWAYS)


class _Kept(Struct, eq=False):
    """What is known so far of an action that matters."""

    precondition: Dnf
    side_conditions: Sequence[Dnf] = ()
    adds: dict[tuple[Literals, ...], Literals] = field(default_factory=dict)
    """The literals that it makes true, by the clauses of their condition."""

    def finished(self, action: PossibleAction, facts: Facts) -> GroundAction:
        adds = self.adds.pop(_UNCONDITIONAL, 0)
        conditional = [(list(condition), literals) for condition, literals in self.adds.items()]
        cost = action.schema.rule.cost_of(action.name, facts)
        return GroundAction(action.name, self.precondition, adds, conditional, self.side_conditions, cost)


def ground(task: Task) -> GroundTask:
    """Raises TooLargeError if the actions are too many."""
    return simplified(_Grounder(task).run())


class _Grounder:
    def __init__(self, task: Task) -> None:
        self._task, self._initial = task, InitialStateIndex.of(task)
        self._actions = SliceActions(self._initial, _achievers_in(task, self._initial), frozenset(task.action_objects))
        self._atoms = Atoms()
        self._init: Literals = 0
        self._needed: Literals = 0
        self._achieved: Literals = 0
        """The literals that are false at the start, and that some kept action can make true."""
        self._agenda: deque[int] = deque()
        """Needed literals whose achievers are yet to be kept."""
        self._kept: dict[PossibleAction, _Kept] = {}
        self._waiting: dict[PossibleAction, list[tuple[GroundEffect, int]]] = defaultdict(list)
        """The other actions' effects on needed atoms, each with its literal. They count once the action is kept."""
        # Caches.
        self._fact_conditions: dict[Fact, tuple[Dnf, Dnf]] = {}
        self._quantified_conditions: dict[tuple[object, ...], Dnf] = {}
        self._universal_factors: dict[tuple[object, ...], list[Dnf]] = {}
        self._effects: dict[int, list[GroundEffect]] = {}

    def run(self) -> GroundTask:
        goal = [self._dnf(self._initial.compiled(part), NO_BINDING) for part in conjuncts(self._task.goal)]
        for part in goal:
            self._need(mentioned(part))
        while self._agenda:
            for effect in self._effects_adding(self._agenda.popleft()):
                if effect.action not in self._kept and (
                    not effect.condition or self._dnf(effect.condition, effect.binding)
                ):
                    self._keep(effect.action)
        in_order = sorted(self._kept.items(), key=lambda item: (item[0].schema.order, item[0].name))
        actions = [kept.finished(action, self._task.facts) for action, kept in in_order if kept.precondition]
        return GroundTask(self._atoms, self._init, actions, goal, Mutexes(self._initial, self._atoms, self._init))

    # The backward fixpoint.

    def _need(self, literals: Literals) -> None:
        while new := literals & ~self._needed:
            literal = first(new)
            negated = negation(literal)
            opposite = only(negated)
            is_new_atom = not self._needed & opposite
            self._needed |= only(literal)
            if self._init & opposite or self._achieved & opposite:  # it is false at the start, or can be undone
                self._agenda.append(literal)
            if is_new_atom:
                for added in literal, negated:
                    for effect in self._effects_adding(added):
                        if effect.action in self._kept:
                            self._write_down(effect, added)
                        else:
                            self._waiting[effect.action].append((effect, added))

    def _keep(self, action: PossibleAction) -> None:
        check_time()
        kept = self._kept[action] = _Kept(*self._precondition(action))
        self._need(mentioned([*kept.precondition, *map(mentioned, kept.side_conditions)]))
        for effect, literal in self._waiting.pop(action, ()):
            self._write_down(effect, literal)

    def _precondition(self, action: PossibleAction) -> tuple[Dnf, Sequence[Dnf]]:
        clauses, apart = ALWAYS, []
        for part in action.schema.changing_needs:
            if type(part) is Quantified and part.is_universal:
                factors = self._factors(part, action.binding)
            else:
                factors = (self._dnf(part, action.binding),)
            for more in factors:
                if more is ALWAYS:
                    continue
                if len(clauses) > 1 and len(more) > 1 and len(clauses) * len(more) > _MAX_PRODUCT:
                    apart.append(more)
                elif not (clauses := more if clauses is ALWAYS else both(clauses, more, self._atoms)):
                    return NEVER, ()
        return clauses, apart

    def _factors(self, universal: Quantified, binding: Binding) -> Sequence[Dnf]:
        """That no object meets the body, as one condition for each object, since their product can be huge."""
        if universal.guard and not universal.guard.holds(self._initial, binding):
            return ()
        key = universal.key(binding)
        if key not in self._universal_factors:
            each = self._for_each_candidate(universal, universal.denial, binding)
            self._universal_factors[key] = [factor for factor in each if factor != ALWAYS]
        return self._universal_factors[key]

    def _write_down(self, effect: GroundEffect, literal: int) -> None:
        kept = self._kept[effect.action]
        if not kept.precondition:
            return
        clauses = ALWAYS
        if effect.condition is not None:
            clauses = self._given(kept.precondition, self._dnf(effect.condition, effect.binding))
            if not clauses:
                return
            tested = mentioned(clauses)
            self._need(tested | self._atoms.complement(tested))
        key, added = tuple(clauses), only(literal)
        kept.adds[key] = kept.adds.get(key, 0) | added
        if not (self._achieved | self._init) & added:
            # This undoes a literal of the start. If that one is needed, it needs achievers after all.
            self._achieved |= added
            if self._needed & only(negation(literal)):
                self._agenda.append(negation(literal))

    def _given(self, precondition: Dnf, condition: Dnf) -> Dnf:
        """An effect's condition, simplified by the literals that every clause of the precondition has."""
        certain = precondition[0]
        for clause in precondition:
            certain &= clause
        return minimal(
            [clause & ~certain for clause in condition if not self._atoms.is_contradictory(clause | certain)]
        )

    # From conditions to DNF.

    def _dnf(self, condition: Condition, binding: Binding) -> Dnf:
        # This is hot, hence plain loops and no `match`.
        if condition.is_static:
            return ALWAYS if condition.holds(self._initial, binding) else NEVER
        if isinstance(condition, Atom):
            fact = condition.bound(binding)
            is_false, is_true = self._fact_conditions.get(fact) or self._register(fact)
            return is_true if condition.positive else is_false
        if type(condition) is Conjunction:
            clauses = ALWAYS
            for part in condition.parts:
                if part.is_static:
                    if not part.holds(self._initial, binding):
                        return NEVER
                elif (more := self._dnf(part, binding)) is not ALWAYS:
                    clauses = more if clauses is ALWAYS else both(clauses, more, self._atoms)
                    if not clauses:
                        break
            return clauses
        if type(condition) is Disjunction:
            clauses = NEVER
            for part in condition.parts:
                if more := self._dnf(part, binding):
                    clauses = either(clauses, more) if clauses else more
                    if clauses == ALWAYS:
                        return ALWAYS
            return clauses
        if type(condition) is Quantified:
            if condition.guard and not condition.guard.holds(self._initial, binding):
                return NEVER if condition.positive else ALWAYS
            key = condition.key(binding)
            if key not in self._quantified_conditions:
                self._quantified_conditions[key] = self._expanded(condition, binding)
            return self._quantified_conditions[key]
        assert type(condition) is Threshold
        return at_least(condition.count, [self._dnf(part, binding) for part in condition.parts], self._atoms)

    def _expanded(self, condition: Quantified, binding: Binding) -> Dnf:
        if condition.positive:
            return at_least(condition.count, self._for_each_candidate(condition, condition.body, binding), self._atoms)
        # Fewer than n of k hold if at least k - n + 1 fail.
        failures = self._for_each_candidate(condition, condition.denial, binding)
        return at_least(len(failures) - condition.count + 1, failures, self._atoms)

    def _for_each_candidate(self, quantified: Quantified, condition: Condition, binding: Binding) -> list[Dnf]:
        """The condition, for each object that can come to meet the quantifier's body."""
        names = quantified.body.candidates(self._initial, quantified.variable, binding, self._actions.added)
        if not names:
            return []
        return [self._dnf(condition, {**binding, quantified.variable: name}) for name in sorted(names)]

    def _register(self, fact: Fact) -> tuple[Dnf, Dnf]:
        """The conditions that the fact is false and that it is true. A fact that cannot change gets no atom."""
        is_true = fact in self._initial.facts
        if flips := list(filter(self._may_fire, self._actions.effects_on(fact, not is_true))):
            true, false = self._atoms.add(fact)
            self._effects[false if is_true else true] = flips
            self._init |= only(true if is_true else false)
            conditions = [only(false)], [only(true)]
        else:
            conditions = (NEVER, ALWAYS) if is_true else (ALWAYS, NEVER)
        self._fact_conditions[fact] = conditions
        return conditions

    def _may_fire(self, effect: GroundEffect, pending: tuple[Fact, ...] = ()) -> bool:
        """False if the effect's condition needs a fact that is false and stays so. In doubt, true."""
        for part in effect.condition.conjuncts if effect.condition else ():
            if isinstance(part, Atom) and part.positive and not part.is_static:
                fact = part.bound(effect.binding)
                if fact not in self._initial.facts and not self._may_become_true(fact, pending):
                    return False
        return True

    def _may_become_true(self, fact: Fact, pending: tuple[Fact, ...]) -> bool:
        if fact in self._fact_conditions:
            _, is_true = self._fact_conditions[fact]
            return is_true != NEVER
        if fact in pending:  # it would have to be true in order to become true
            return False
        if len(pending) >= _MAX_LOOKAHEAD:
            return True
        return any(self._may_fire(effect, (*pending, fact)) for effect in self._actions.effects_on(fact, True))

    def _effects_adding(self, literal: int) -> list[GroundEffect]:
        if literal not in self._effects:
            self._effects[literal] = self._actions.effects_on(*self._atoms.meaning(literal))
        return self._effects[literal]


def _achievers_in(task: Task, initial: InitialStateIndex) -> Achievers:
    """The rules' achievers, and those of the task's goal monitors."""
    own_rules = task.monitor_rules
    if not (own_rules or task.monitor_effects):
        return initial.achievers
    setters = [(initial.for_goal.schema(name), effects) for name, effects in task.monitor_effects.items()]
    # The monitors' own rules get negative places, so that a search tries them first.
    for order, rule in enumerate(own_rules, -len(own_rules)):
        setters.append((Schema(rule, order, rule.requires, initial.schemas.fluents), rule.effects))
    of_monitors: dict[tuple[str, bool], list[Achiever]] = defaultdict(list)
    for schema, effects in setters:
        for effect in effects:
            of_monitors[effect.fact[0], True].append(Achiever(schema, effect))
    return lambda predicate, positive: of_monitors.get((predicate, positive)) or initial.achievers(predicate, positive)
