"""Instantiates a task's rules, backward from its goal, so that only actions and facts that matter appear."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, And, AtLeast, Binding, Exists, Formula, Literal, Or, bind, conjuncts, negate
from groundplan.model.rule import Action
from groundplan.model.task import Task, bits
from groundplan.passes.dnf import ALWAYS, NEVER, Dnf, both, either, is_contradictory, minimal, several
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.initial_state import NO_BINDING, InitialState
from groundplan.passes.monitors import MONITOR
from groundplan.passes.schemas import Achiever, Schema, instance_key, static_part, unify
from groundplan.passes.simplification import simplified
from groundplan.runtime.budget import TooLargeError, check_time

_MAX_CHANGES = 3_000_000
_MAX_LOOKAHEAD = 4

_negated = lru_cache(maxsize=4096)(negate)


@dataclass(eq=False, slots=True)
class _Instance:
    action: Action
    schema: Schema
    binding: Binding
    precondition: Dnf | None = None
    """None until the action is found to matter."""
    effects: dict[tuple[int, ...], int] = field(default_factory=dict)
    """The bits that the action sets, by the clauses of their condition."""
    waiting: list["_Change"] = field(default_factory=list)

    def finished(self) -> GroundAction:
        conditional = [(list(condition), mask) for condition, mask in self.effects.items() if condition != (0,)]
        return GroundAction(self.action, self.precondition or NEVER, self.effects.get((0,), 0), conditional)


_Change = tuple[_Instance, Formula, Binding, int]
"""Under this condition and binding, the action sets this bit."""


def ground(task: Task) -> GroundTask:
    """Raises TooLargeError if the actions are too many."""
    return _Grounder(task).run()


class _Grounder:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._initial = InitialState(task.rules, task.relaxations, task.facts, task.objects)
        self._fluents = self._initial.schemas.fluents
        self._action_objects = frozenset(task.action_objects)
        self._marking = self._marking_causes()
        self._instances: dict[tuple[Schema, tuple[str | None, ...]], list[_Instance]] = {}
        self._actions: dict[Action, _Instance | None] = {}
        self._atoms: list[Fact] = []
        self._conditions: dict[Fact, tuple[Dnf, Dnf]] = {}
        self._quantified_conditions: dict[tuple[object, ...], Dnf] = {}
        self._changes: dict[int, list[_Change]] = {}
        self._change_count = 0
        self._evens = self._init = 0
        self._needed = self._set_by_some = 0
        self._agenda: deque[int] = deque()

    def _marking_causes(self) -> dict[str, list[Achiever]]:
        schemas = self._initial.schemas.by_name
        marked = [(schemas[name], effects) for name, effects in self._task.monitor_effects.items()]
        for order, rule in enumerate(self._task.monitor_rules, -len(self._task.monitor_rules)):
            marked.append((Schema(rule, order, rule.requires, TRUE), rule.effects))
        marks = {effect.fact[0] for _, effects in marked for effect in effects}
        causes: dict[str, list[Achiever]] = {}
        for schema, effects in marked:
            for effect in effects:
                cause = Achiever(schema, effect, static_part(effect.condition, marks))
                causes.setdefault(effect.fact[0], []).append(cause)
        return causes

    def run(self) -> GroundTask:
        goal = [self._clauses(part, NO_BINDING) for part in conjuncts(self._task.goal)]
        for part in goal:
            self._need(part)
        while self._agenda:
            for action, condition, binding, _ in self._changes_to(self._agenda.popleft()):
                if action.precondition is None and (condition is TRUE or self._clauses(condition, binding)):
                    self._include(action)
        actions = [action for action in self._actions.values() if action and action.precondition]
        actions.sort(key=lambda action: (action.schema.order, action.action))
        return simplified(self._initial, self._atoms, self._init, [each.finished() for each in actions], goal)

    def _need(self, condition: Dnf, either_way: bool = False) -> None:
        mask = 0
        for clause in condition:
            mask |= clause
        if either_way:
            atoms = (mask | mask >> 1) & self._evens
            mask = atoms | atoms << 1
        while new := mask & ~self._needed:
            bit = next(bits(new))
            is_watched = self._needed >> (bit ^ 1) & 1
            self._needed |= 1 << bit
            # What holds at the start needs no action until some action undoes it.
            if not self._init >> bit & 1 or self._set_by_some >> (bit ^ 1) & 1:
                self._agenda.append(bit)
            if not is_watched:
                for change in self._changes_to(bit) + self._changes_to(bit ^ 1):
                    if change[0].precondition is None:
                        change[0].waiting.append(change)
                    else:
                        self._record(change)

    def _include(self, action: _Instance) -> None:
        check_time()
        action.precondition = self._clauses(action.schema.precondition, action.binding)
        self._need(action.precondition)
        for change in action.waiting:
            self._record(change)

    def _record(self, change: _Change) -> None:
        action, condition, binding, bit = change
        if not action.precondition:
            return
        clauses = ALWAYS
        if condition is not TRUE:
            clauses = self._given(action.precondition, self._clauses(condition, binding))
            if not clauses:
                return
            self._need(clauses, either_way=True)
        key = tuple(clauses)
        action.effects[key] = action.effects.get(key, 0) | 1 << bit
        if not (self._set_by_some | self._init) >> bit & 1:
            self._set_by_some |= 1 << bit
            if self._needed >> (bit ^ 1) & 1:
                self._agenda.append(bit ^ 1)

    def _given(self, precondition: Dnf, condition: Dnf) -> Dnf:
        certain = precondition[0]
        for clause in precondition:
            certain &= clause
        possible = [clause for clause in condition if not is_contradictory(clause | certain, self._evens)]
        return minimal([clause & ~certain for clause in possible])

    def _clauses(self, formula: Formula, binding: Binding) -> Dnf:
        if type(formula) is Literal:
            predicate = formula.fact[0]
            if predicate not in self._fluents and not predicate.startswith(MONITOR):
                return ALWAYS if self._initial.holds(formula, binding) else NEVER
            fact = bind(formula.fact, binding)
            return (self._conditions.get(fact) or self._register(fact))[formula.positive]
        if type(formula) is And:
            clauses = ALWAYS
            for part in formula.parts:
                if (more := self._clauses(part, binding)) is not ALWAYS:
                    clauses = more if clauses is ALWAYS else both(clauses, more, self._evens)
                    if not clauses:
                        break
            return clauses
        if type(formula) is Or:
            clauses = NEVER
            for part in formula.parts:
                if (clauses := either(clauses, self._clauses(part, binding))) == ALWAYS:
                    return ALWAYS
            return clauses
        if type(formula) is Exists:
            key = instance_key(formula, binding)
            if key not in self._quantified_conditions:
                self._quantified_conditions[key] = self._quantified(formula, binding)
            return self._quantified_conditions[key]
        if type(formula) is AtLeast:
            cases = [self._clauses(part, binding) for part in formula.parts]
            return several(formula.count, cases, self._evens)
        raise TypeError("history is compiled to marks before grounding")

    def _quantified(self, formula: Exists, binding: Binding) -> Dnf:
        names = sorted(self._initial.candidates(formula.body, formula.variable, binding, self._action_objects))
        body = formula.body if formula.positive or not names else _negated(formula.body)
        cases = [self._clauses(body, {**binding, formula.variable: name}) for name in names]
        return several(formula.count if formula.positive else len(cases) - formula.count + 1, cases, self._evens)

    def _register(self, fact: Fact) -> tuple[Dnf, Dnf]:
        """The conditions that the fact is false and that it is true. One that cannot change gets no bits."""
        is_true = fact in self._initial.facts
        true_bit = 2 * len(self._atoms)
        flips = [
            change for change in self._find_changes(fact, not is_true, true_bit + is_true) if self._may_fire(change)
        ]
        if flips:
            self._atoms.append(fact)
            self._changes[true_bit + is_true] = flips
            self._evens |= 1 << true_bit
            self._init |= 1 << true_bit + (not is_true)
            conditions = [2 << true_bit], [1 << true_bit]
        else:
            conditions = (NEVER, ALWAYS) if is_true else (ALWAYS, NEVER)
        self._conditions[fact] = conditions
        return conditions

    def _may_fire(self, change: _Change, pending: tuple[Fact, ...] = ()) -> bool:
        """False if the effect's condition needs a fact that is false and stays so."""
        _, condition, binding, _ = change
        for part in conjuncts(condition) if condition is not TRUE else ():
            if type(part) is Literal and part.positive and part.fact[0] in self._fluents:
                fact = bind(part.fact, binding)
                if fact not in self._initial.facts and not self._may_become_true(fact, pending):
                    return False
        return True

    def _may_become_true(self, fact: Fact, pending: tuple[Fact, ...]) -> bool:
        if fact in self._conditions:
            return bool(self._conditions[fact][True])
        if fact in pending or len(pending) >= _MAX_LOOKAHEAD:
            return fact not in pending
        return any(self._may_fire(change, (*pending, fact)) for change in self._find_changes(fact, True, 0))

    def _changes_to(self, bit: int) -> list[_Change]:
        if bit not in self._changes:
            self._changes[bit] = list(self._find_changes(self._atoms[bit >> 1], not bit & 1, bit))
        return self._changes[bit]

    def _find_changes(self, fact: Fact, positive: bool, bit: int) -> Iterator[_Change]:
        is_mark = positive and fact[0] in self._marking
        for cause in self._marking[fact[0]] if is_mark else self._initial.causes(fact[0], positive):
            fixed = unify(cause.effect.fact, fact)
            if fixed is None:
                continue
            actions = self._instances_of(cause.schema, tuple(map(fixed.get, cause.schema.rule.parameters)))
            self._change_count += len(actions)
            if actions:
                check_time()
            if self._change_count > _MAX_CHANGES:
                raise TooLargeError
            for action in actions:
                if cause.effect.condition == TRUE:
                    yield action, TRUE, NO_BINDING, bit
                elif self._initial.holds(cause.static, binding := {**action.binding, **fixed}):
                    yield action, cause.effect.condition, binding, bit

    def _instances_of(self, schema: Schema, fixed: tuple[str | None, ...]) -> list[_Instance]:
        """The schema's actions on the slice that have these arguments and pass its static conditions."""
        found = self._instances.get((schema, fixed))
        if found is None:
            choices = [self._task.action_objects if name is None else self._action_objects & {name} for name in fixed]
            actions = (self._action(schema, arguments) for arguments in product(*choices))
            found = self._instances[schema, fixed] = [action for action in actions if action]
        return found

    def _action(self, schema: Schema, arguments: tuple[str, ...]) -> _Instance | None:
        action = (schema.rule.name, *arguments)
        if action not in self._actions:
            binding = dict(zip(schema.rule.parameters, arguments, strict=True))
            is_possible = self._initial.holds(schema.static, binding)
            self._actions[action] = _Instance(action, schema, binding) if is_possible else None
        return self._actions[action]
