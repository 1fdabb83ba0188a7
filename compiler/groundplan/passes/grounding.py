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

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import TRUE, And, AtLeast, Binding, Exists, Formula, Literal, Or, bind, conjuncts, negate
from groundplan.model.rule import Action
from groundplan.model.task import Task
from groundplan.passes.dnf import ALWAYS, NEVER, Dnf, at_least, both, either, mentioned, minimal
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.initial_state import NO_BINDING, InitialStateIndex
from groundplan.passes.literals import Atoms, Literals, literal_of, members, negation, only
from groundplan.passes.monitors import MONITOR
from groundplan.passes.mutexes import Mutexes
from groundplan.passes.schemas import Achiever, Schema, condition_key, static_part, unify
from groundplan.passes.simplification import simplified
from groundplan.runtime.budget import TooLargeError, check_time

_MAX_EFFECTS = 3_000_000
_MAX_LOOKAHEAD = 4
_MAX_PRODUCT = 32
"""Two conjuncts of a precondition are multiplied out only into so many clauses."""
_UNCONDITIONAL = tuple(ALWAYS)

_negated = lru_cache(maxsize=4096)(negate)


@dataclass(eq=False, slots=True)
class _Candidate:
    """An action that passes its static conditions, and may yet turn out to matter."""

    action: Action
    schema: Schema
    binding: Binding
    precondition: Dnf | None = None
    """None until the action is kept."""
    side_conditions: Sequence[Dnf] = ()
    adds: dict[tuple[Literals, ...], Literals] = field(default_factory=dict)
    """The literals that it makes true, by the clauses of their condition."""
    waiting: list["_Effect"] = field(default_factory=list)
    """Its effects on needed atoms, to be written down if it is kept."""

    def finished(self, facts: Facts) -> GroundAction:
        adds = self.adds.pop(_UNCONDITIONAL, 0)
        conditional = [(list(condition), literals) for condition, literals in self.adds.items()]
        cost = self.schema.rule.cost_of(self.action, facts)
        return GroundAction(self.action, self.precondition or NEVER, adds, conditional, self.side_conditions, cost)


_Effect: TypeAlias = tuple[_Candidate, Formula, Binding, int]
"""Under this condition and binding, the action makes this literal true."""


def ground(task: Task) -> GroundTask:
    """Raises TooLargeError if the actions are too many."""
    return simplified(_Grounder(task).run())


class _Grounder:
    def __init__(self, task: Task) -> None:
        self._task, self._initial = task, InitialStateIndex.of(task)
        self._fluents = self._initial.schemas.fluents
        self._action_objects = frozenset(task.action_objects)
        self._monitor_achievers = self._achievers_of_monitors()
        self._atoms = Atoms()
        self._init: Literals = 0
        self._needed: Literals = 0
        self._achieved: Literals = 0
        """The literals that are false at the start, and that some kept action can make true."""
        self._agenda: deque[int] = deque()
        """Needed literals whose achievers are yet to be kept."""
        self._effects_seen = 0
        # Caches.
        self._candidates: dict[Action, _Candidate | None] = {}
        self._candidates_by_pattern: dict[tuple[Schema, tuple[str | None, ...]], list[_Candidate]] = {}
        self._fact_conditions: dict[Fact, tuple[Dnf, Dnf]] = {}
        self._quantified_conditions: dict[tuple[object, ...], Dnf] = {}
        self._universal_factors: dict[tuple[object, ...], list[Dnf]] = {}
        self._effects: dict[int, list[_Effect]] = {}

    def run(self) -> GroundTask:
        goal = [self._dnf(part, NO_BINDING) for part in conjuncts(self._task.goal)]
        for part in goal:
            self._need(mentioned(part))
        while self._agenda:
            for action, condition, binding, _ in self._effects_adding(self._agenda.popleft()):
                if action.precondition is None and (condition is TRUE or self._dnf(condition, binding)):
                    self._keep(action)
        kept = [action for action in self._candidates.values() if action and action.precondition]
        kept.sort(key=lambda action: (action.schema.order, action.action))
        mutexes = Mutexes(self._initial, self._atoms, self._init)
        actions = [action.finished(self._task.facts) for action in kept]
        return GroundTask(self._atoms, self._init, actions, goal, mutexes)

    # The backward fixpoint.

    def _need(self, literals: Literals) -> None:
        while new := literals & ~self._needed:
            literal = next(members(new))
            opposite = only(negation(literal))
            is_new_atom = not self._needed & opposite
            self._needed |= only(literal)
            if self._init & opposite or self._achieved & opposite:  # it is false at the start, or can be undone
                self._agenda.append(literal)
            if is_new_atom:
                for effect in self._effects_adding(literal) + self._effects_adding(negation(literal)):
                    if effect[0].precondition is None:
                        effect[0].waiting.append(effect)
                    else:
                        self._write_down(effect)

    def _keep(self, action: _Candidate) -> None:
        check_time()
        action.precondition, action.side_conditions = self._precondition(action)
        self._need(mentioned([*action.precondition, *map(mentioned, action.side_conditions)]))
        for effect in action.waiting:
            self._write_down(effect)

    def _precondition(self, action: _Candidate) -> tuple[Dnf, Sequence[Dnf]]:
        clauses, apart = ALWAYS, []
        for more in self._factors(action.schema.precondition, action.binding):
            if len(clauses) > 1 and len(more) > 1 and len(clauses) * len(more) > _MAX_PRODUCT:
                apart.append(more)
            elif more is not ALWAYS:
                clauses = more if clauses is ALWAYS else both(clauses, more, self._atoms)
                if not clauses:
                    return NEVER, ()
        return clauses, apart

    def _factors(self, condition: Formula, binding: Binding) -> Iterator[Dnf]:
        """Conditions that must all hold. "No object is so" gives one for each object, as their product can be huge."""
        for part in conjuncts(condition):
            if type(part) is Exists and not part.positive and part.count == 1:
                key = condition_key(part, binding)
                if key not in self._universal_factors:
                    names = sorted(self._initial.candidates(part.body, part.variable, binding, self._action_objects))
                    each = [self._dnf(_negated(part.body), {**binding, part.variable: name}) for name in names]
                    self._universal_factors[key] = [factor for factor in each if factor != ALWAYS]
                yield from self._universal_factors[key]
            else:
                yield self._dnf(part, binding)

    def _write_down(self, effect: _Effect) -> None:
        action, condition, binding, literal = effect
        if not action.precondition:
            return
        clauses = ALWAYS
        if condition is not TRUE:
            clauses = self._given(action.precondition, self._dnf(condition, binding))
            if not clauses:
                return
            tested = mentioned(clauses)
            self._need(tested | self._atoms.complement(tested))
        key, added = tuple(clauses), only(literal)
        action.adds[key] = action.adds.get(key, 0) | added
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

    # From formulas to DNF.

    def _dnf(self, formula: Formula, binding: Binding) -> Dnf:
        # This is hot, hence plain loops and no `match`.
        if type(formula) is Literal:
            predicate = formula.fact[0]
            if predicate not in self._fluents and not predicate.startswith(MONITOR):
                return ALWAYS if self._initial.holds(formula, binding) else NEVER
            fact = bind(formula.fact, binding)
            is_false, is_true = self._fact_conditions.get(fact) or self._register(fact)
            return is_true if formula.positive else is_false
        if type(formula) is And:
            clauses = ALWAYS
            for part in formula.parts:
                if (more := self._dnf(part, binding)) is not ALWAYS:
                    clauses = more if clauses is ALWAYS else both(clauses, more, self._atoms)
                    if not clauses:
                        break
            return clauses
        if type(formula) is Or:
            clauses = NEVER
            for part in formula.parts:
                if (clauses := either(clauses, self._dnf(part, binding))) == ALWAYS:
                    return ALWAYS
            return clauses
        if type(formula) is Exists:
            key = condition_key(formula, binding)
            if key not in self._quantified_conditions:
                self._quantified_conditions[key] = self._expanded(formula, binding)
            return self._quantified_conditions[key]
        if type(formula) is AtLeast:
            return at_least(formula.count, [self._dnf(part, binding) for part in formula.parts], self._atoms)
        raise TypeError("history is compiled to goal monitors before grounding")

    def _expanded(self, formula: Exists, binding: Binding) -> Dnf:
        names = sorted(self._initial.candidates(formula.body, formula.variable, binding, self._action_objects))
        body, count = formula.body, formula.count
        if not formula.positive:  # fewer than n of k hold if at least k - n + 1 fail
            body, count = _negated(body), len(names) - count + 1
        return at_least(count, [self._dnf(body, {**binding, formula.variable: name}) for name in names], self._atoms)

    def _register(self, fact: Fact) -> tuple[Dnf, Dnf]:
        """The conditions that the fact is false and that it is true. A fact that cannot change gets no atom."""
        is_true, atom = fact in self._initial.facts, len(self._atoms.facts)
        flipped = literal_of(atom, not is_true)
        if flips := list(filter(self._may_fire, self._find_effects(fact, not is_true, flipped))):
            self._atoms.add(fact)
            self._effects[flipped] = flips
            self._init |= only(negation(flipped))
            conditions = [only(literal_of(atom, False))], [only(literal_of(atom, True))]
        else:
            conditions = (NEVER, ALWAYS) if is_true else (ALWAYS, NEVER)
        self._fact_conditions[fact] = conditions
        return conditions

    def _may_fire(self, effect: _Effect, pending: tuple[Fact, ...] = ()) -> bool:
        """False if the effect's condition needs a fact that is false and stays so. In doubt, true."""
        _, condition, binding, _ = effect
        for part in conjuncts(condition):
            if type(part) is Literal and part.positive and part.fact[0] in self._fluents:
                fact = bind(part.fact, binding)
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
        return any(self._may_fire(effect, (*pending, fact)) for effect in self._find_effects(fact, True, literal=0))

    # From a literal to the ground effects that add it.

    def _effects_adding(self, literal: int) -> list[_Effect]:
        if literal not in self._effects:
            self._effects[literal] = list(self._find_effects(*self._atoms.meaning(literal), literal))
        return self._effects[literal]

    def _find_effects(self, fact: Fact, positive: bool, literal: int) -> Iterator[_Effect]:
        of_monitor = positive and self._monitor_achievers.get(fact[0])
        for achiever in of_monitor or self._initial.achievers(fact[0], positive):
            fixed = unify(achiever.effect.fact, fact)
            if fixed is None:
                continue
            actions = self._candidates_of(achiever.schema, tuple(map(fixed.get, achiever.schema.rule.parameters)))
            self._effects_seen += len(actions)
            if self._effects_seen > _MAX_EFFECTS:
                raise TooLargeError
            for action in actions:
                if achiever.effect.condition == TRUE:
                    yield action, TRUE, NO_BINDING, literal
                elif self._initial.holds(achiever.static, binding := {**action.binding, **fixed}):
                    yield action, achiever.effect.condition, binding, literal

    def _candidates_of(self, schema: Schema, pattern: tuple[str | None, ...]) -> list[_Candidate]:
        """The schema's actions on the action objects that have these arguments, where None stands for any."""
        found = self._candidates_by_pattern.get((schema, pattern))
        if found is None:
            check_time()
            choices = [self._task.action_objects if name is None else self._action_objects & {name} for name in pattern]
            actions = (self._candidate(schema, arguments) for arguments in product(*choices))
            found = self._candidates_by_pattern[schema, pattern] = [action for action in actions if action]
        return found

    def _candidate(self, schema: Schema, arguments: tuple[str, ...]) -> _Candidate | None:
        action = (schema.rule.name, *arguments)
        if action not in self._candidates:
            binding = dict(zip(schema.rule.parameters, arguments, strict=True))
            is_possible = self._initial.holds(schema.static, binding)
            self._candidates[action] = _Candidate(action, schema, binding) if is_possible else None
        return self._candidates[action]

    def _achievers_of_monitors(self) -> dict[str, list[Achiever]]:
        """By predicate. The monitors' own rules get negative places, so that a search tries them first."""
        schemas, own_rules = self._initial.schemas.by_name, self._task.monitor_rules
        setters = [(schemas[name], effects) for name, effects in self._task.monitor_effects.items()]
        for order, rule in enumerate(own_rules, -len(own_rules)):
            setters.append((Schema(rule, order, rule.requires, TRUE), rule.effects))
        monitors = {effect.fact[0] for _, effects in setters for effect in effects}
        achievers: dict[str, list[Achiever]] = {}
        for schema, effects in setters:
            for effect in effects:
                achiever = Achiever(schema, effect, static_part(effect.condition, monitors))
                achievers.setdefault(effect.fact[0], []).append(achiever)
        return achievers
