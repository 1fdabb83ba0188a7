"""Lowers a task to STRIPS: one operator per case of each action's conditions, and a fact for each negation."""

from collections.abc import Iterator

from groundplan.model.facts import Fact
from groundplan.model.formula import Literal
from groundplan.model.task import Operator, Strips, bits
from groundplan.pddl.clauses import Clauses, TooLargeError, is_contradictory, minimal, opposite, true_bits
from groundplan.pddl.grounding import GroundAction, GroundTask
from groundplan.pddl.marks import MARK

MAX_OPERATORS = 30_000

_Effects = list[tuple[Clauses, int]]


def lower(task: GroundTask) -> Strips:
    """Raises TooLargeError if the cases are too many."""
    return _Lowering(task).run()


class _Lowering:
    def __init__(self, task: GroundTask) -> None:
        self._task = task
        self._evens = true_bits(len(task.atoms))
        self._implications = self._exclusions()
        self._constrained = sum(1 << bit for bit in self._implications)
        self._reachable = self._explore()
        self._always = self._reachable & ~opposite(self._reachable, self._evens)

    def _exclusions(self) -> dict[int, int]:
        """For a true bit, the false bits that follow from it."""
        members: dict[tuple[int, Fact], int] = {}
        for index, fact in enumerate(self._task.atoms):
            for group in self._task.situation.groups(fact):
                members[group] = members.get(group, 0) | 1 << 2 * index
        implications: dict[int, int] = {}
        for group_mask in members.values():
            for bit in bits(group_mask):
                tolerated = self._task.init if self._task.init >> bit & 1 else 1 << bit
                implications[bit] = implications.get(bit, 0) | (group_mask & ~tolerated) << 1
        return implications

    def _explore(self) -> int:
        """The bits that can be set if deletes are ignored."""
        reached, before = self._task.init, 0
        while reached != before:
            before = reached
            for action in self._task.actions:
                if any(clause & reached == clause for clause in action.precondition or ()):
                    for condition, mask in action.effects.items():
                        if mask & ~reached and any(clause & reached == clause for clause in condition):
                            reached |= mask
        return reached

    def _closure(self, mask: int) -> int:
        for bit in bits(mask & self._constrained):
            mask |= self._implications[bit]
        return mask

    def _simplified(self, clauses: Clauses | tuple[int, ...]) -> Clauses:
        possible = (clause for clause in clauses if clause & self._reachable == clause)
        consistent = (clause for clause in possible if not is_contradictory(self._closure(clause), self._evens))
        return minimal([clause & ~self._always for clause in consistent])

    def run(self) -> Strips:
        operators: list[Operator] = []
        for action in self._task.actions:
            for operator in self._operators(action):
                operators.append(operator)
                if len(operators) > MAX_OPERATORS:
                    raise TooLargeError
        facts = {
            2 * index + negated: Literal(fact, not negated)
            for index, fact in enumerate(self._task.atoms)
            for negated in (0, 1)
        }
        goal = 0
        for part in map(self._simplified, self._task.goal):
            if len(part) == 1:
                goal |= part[0]
            else:
                bit = len(facts)
                facts[bit] = Literal((f"{MARK}goal_{bit}",))
                operators = _with_goal_mark(operators, part, bit)
                goal |= 1 << bit
        if self._task.atoms and is_contradictory(self._closure(goal), self._evens):
            operators = []  # no search is needed to see that this has no plan
        return _pruned(facts, operators, self._task.init, goal)

    def _operators(self, action: GroundAction) -> Iterator[Operator]:
        effects = [(self._simplified(condition), mask) for condition, mask in action.effects.items()]
        for clause in self._simplified(action.precondition or ()):
            for pre, mask in self._cases(clause, 0, effects):
                made_true = mask & self._evens
                mask &= ~(made_true << 1)
                yield Operator(action.action, pre, mask & ~pre, opposite(mask, self._evens))

    def _cases(self, pre: int, fired: int, effects: _Effects) -> Iterator[tuple[int, int]]:
        """Splits on the conditions of effects until each is known to fire or not."""
        pending = [(pre, fired, effects)]
        while pending:
            pre, fired, effects = pending.pop()
            known = self._closure(pre) | self._always
            if is_contradictory(known, self._evens):
                continue
            refuted, undecided = opposite(known, self._evens), []
            for condition, mask in effects:
                left = [clause & ~known for clause in condition if not clause & refuted]
                if 0 in left:
                    fired |= mask
                elif left:
                    undecided.append((left, mask))
            # Deleting what is false anyway, or what is added anyway, changes nothing.
            idle = fired | (fired & self._evens) << 1 | known & self._evens << 1
            undecided = [(condition, mask) for condition, mask in undecided if mask & ~idle]
            if undecided:
                bit = next(bits(undecided[0][0][0]))
                pending += (pre | 1 << (bit ^ 1), fired, undecided), (pre | 1 << bit, fired, undecided)
            else:
                yield pre, fired


def _with_goal_mark(operators: list[Operator], clauses: Clauses, bit: int) -> list[Operator]:
    """A goal with alternatives becomes a mark that any of them sets, and whatever undoes one clears."""
    guarded = 0
    for clause in clauses:
        guarded |= clause
    clearing = [
        Operator(op.action, op.pre, op.add, op.delete | 1 << bit) if op.delete & guarded else op for op in operators
    ]
    return [*(Operator((f"note:goal_{bit}",), clause, 1 << bit, 0) for clause in clauses), *clearing]


def _pruned(facts: dict[int, Literal], operators: list[Operator], init: int, goal: int) -> Strips:
    needed, before = goal, 0
    while needed != before:
        before = needed
        for operator in operators:
            if operator.add & needed:
                needed |= operator.pre
    useful = (Operator(op.action, op.pre, op.add & needed, op.delete & needed) for op in operators if op.add & needed)
    return Strips({bit: facts[bit] for bit in bits(needed)}, tuple(dict.fromkeys(useful)), init & needed, goal)
