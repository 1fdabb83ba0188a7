"""Lowers a ground task to STRIPS: an operator for each case of an action, and a fact for each negation."""

from collections.abc import Iterator

from groundplan.model.formula import Literal
from groundplan.model.task import Operator, Strips, bits
from groundplan.passes.dnf import Dnf, is_contradictory, opposite
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.monitors import MONITOR
from groundplan.runtime.budget import TooLargeError, check_time

MAX_OPERATORS = 30_000


def lower(task: GroundTask) -> Strips:
    """Raises TooLargeError if the cases are too many."""
    operators: list[Operator] = []
    for action in task.actions:
        for pre, mask in _cases(task, action):
            operators.append(Operator(action.action, pre, mask & ~pre, opposite(mask, task.evens)))
            check_time()
            if len(operators) > MAX_OPERATORS:
                raise TooLargeError
    facts = [Literal(fact, positive) for fact in task.atoms for positive in (True, False)]
    goal = 0
    for part in task.goal:
        if len(part) == 1:
            goal |= part[0]
        else:
            operators = _with_goal_mark(operators, part, len(facts))
            goal |= 1 << len(facts)
            facts.append(Literal((f"{MONITOR}goal_{len(facts)}",)))
    return _pruned(facts, operators, task.init, goal)


def _cases(task: GroundTask, action: GroundAction) -> Iterator[tuple[int, int]]:
    """Splits on the conditions of effects until each is known to fire or not."""
    evens = task.evens
    pending = [(clause, action.sets, action.conditional) for clause in reversed(action.precondition)]
    while pending:
        pre, fired, effects = pending.pop()
        known = task.exclusions.closure(pre)
        if is_contradictory(known, evens):
            continue
        refuted, undecided = opposite(known, evens), []
        for condition, mask in effects:
            left = [clause & ~known for clause in condition if not clause & refuted]
            if 0 in left:
                fired |= mask
            elif left:
                undecided.append((left, mask))
        # Deleting what is false anyway, or what is added anyway, changes nothing.
        idle = fired | (fired & evens) << 1 | known & evens << 1
        undecided = [(condition, mask) for condition, mask in undecided if mask & ~idle]
        if undecided:
            bit = next(bits(undecided[0][0][0]))
            pending += (pre | 1 << (bit ^ 1), fired, undecided), (pre | 1 << bit, fired, undecided)
        else:
            yield pre, task.resolved(fired)


def _with_goal_mark(operators: list[Operator], clauses: Dnf, bit: int) -> list[Operator]:
    """A goal with alternatives becomes a mark that any of them sets, and whatever undoes one clears."""
    guarded = 0
    for clause in clauses:
        guarded |= clause
    clearing = [
        Operator(op.action, op.pre, op.add, op.delete | 1 << bit) if op.delete & guarded else op for op in operators
    ]
    return [*(Operator((f"note:goal_{bit}",), clause, 1 << bit, 0) for clause in clauses), *clearing]


def _pruned(facts: list[Literal], operators: list[Operator], init: int, goal: int) -> Strips:
    """Without the facts that nothing needs, and the operators that add no others."""
    needed, before = goal, 0
    while needed != before:
        before = needed
        for operator in operators:
            if operator.add & needed:
                needed |= operator.pre
    useful = (Operator(op.action, op.pre, op.add & needed, op.delete & needed) for op in operators if op.add & needed)
    return Strips({bit: facts[bit] for bit in bits(needed)}, tuple(dict.fromkeys(useful)), init & needed, goal)
