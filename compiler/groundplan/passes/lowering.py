"""Lowers a ground task to STRIPS, for planners that read nothing richer.

- A negative literal becomes a fact of its own, which is deleted whenever its atom is added, and the other way round.
- An action becomes one operator for each clause of its precondition.
- An operator with conditional effects is split on the literals of their conditions, until each effect is known to
  fire or not. The cases are exhaustive, so the operators together do just what the action does. This is exponential
  at worst, and mutexes cut most of it off.
- A goal with alternatives becomes a fact that extra operators set, at no cost.
"""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.formula import Literal
from groundplan.model.rule import Action
from groundplan.passes.dnf import Dnf, both, mentioned
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.literals import Literals, members, negation, only
from groundplan.passes.monitors import MONITOR
from groundplan.runtime.budget import TooLargeError, check_time

MAX_OPERATORS = 30_000


class Operator(Struct, frozen=True):
    """One case of an action."""

    action: Action
    pre: Literals
    add: Literals
    delete: Literals
    cost: int

    @property
    def is_bookkeeping(self) -> bool:
        """Whether it only sets a goal monitor, and is no step of the program."""
        return self.action[0].startswith("note:")


class Strips(Struct, frozen=True):
    facts: Mapping[int, Literal]
    """What each number in the sets stands for."""
    operators: tuple[Operator, ...]
    init: Literals
    goal: Literals

    @property
    def shortest_is_cheapest(self) -> bool:
        """Whether a planner that ignores costs still finds a cheapest plan, by finding one with the fewest operators.

        It does if every step costs 1, and bookkeeping sets only monitors that the goal needs. Every plan then needs
        one bookkeeping operator for each of those monitors, which lengthens all plans alike.
        """
        return all(op.add & self.goal if op.is_bookkeeping else op.cost == 1 for op in self.operators)


def lower(task: GroundTask) -> Strips:
    """Raises TooLargeError if the cases are too many."""
    operators: list[Operator] = []
    for action in task.actions:
        for pre, adds in _cases(task, action):
            operators.append(Operator(action.action, pre, adds & ~pre, task.atoms.complement(adds), action.cost))
            check_time()
            if len(operators) > MAX_OPERATORS:
                raise TooLargeError
    facts = [Literal(fact, positive) for fact in task.atoms.facts for positive in (True, False)]
    goal = 0
    for part in task.goal:
        if len(part) == 1:
            goal |= part[0]
        else:
            operators = _with_goal_monitor(operators, part, len(facts))
            goal |= only(len(facts))
            facts.append(Literal((f"{MONITOR}goal_{len(facts)}",)))
    return _without_irrelevant(facts, operators, task.init, goal)


def _cases(task: GroundTask, action: GroundAction) -> Iterator[tuple[Literals, Literals]]:
    """The precondition and the adds of each case of the action."""
    atoms = task.atoms
    precondition = action.precondition
    for condition in action.side_conditions:
        precondition = both(precondition, condition, atoms)
    pending = [(clause, action.adds, action.conditional) for clause in reversed(precondition)]
    while pending:
        pre, adds, effects = pending.pop()
        known = task.mutexes.closure(pre)
        if atoms.is_contradictory(known):
            continue
        # Sort the effects into those that fire, those that cannot, and those that depend on more.
        refuted, undecided = atoms.complement(known), []
        for condition, literals in effects:
            still_needed = [clause & ~known for clause in condition if not clause & refuted]
            if not all(still_needed):  # some clause needs nothing more
                adds |= literals
            elif still_needed:
                undecided.append((still_needed, literals))
        # An effect that would change nothing is not worth a split.
        overruled, false_already = atoms.complement(adds & atoms.positive), known & ~atoms.positive
        idle = adds | overruled | false_already
        undecided = [(condition, literals) for condition, literals in undecided if literals & ~idle]
        if undecided:
            first_condition, _ = undecided[0]
            literal = next(members(first_condition[0]))
            pending += [(pre | only(case), adds, undecided) for case in (negation(literal), literal)]
        else:
            yield pre, atoms.resolved(adds)


def _with_goal_monitor(operators: list[Operator], alternatives: Dnf, fact: int) -> list[Operator]:
    """Any alternative sets the fact. Whatever may undo one clears it, so it is true at the end only if the goal is."""
    watched = mentioned(alternatives)
    setting = [Operator((f"note:goal_{fact}",), clause, only(fact), delete=0, cost=0) for clause in alternatives]
    return setting + [replace(op, delete=op.delete | only(fact)) if op.delete & watched else op for op in operators]


def _without_irrelevant(facts: list[Literal], operators: list[Operator], init: Literals, goal: Literals) -> Strips:
    """A fact is relevant if the goal needs it, or an operator that adds a relevant fact does."""
    relevant, before = goal, 0
    while relevant != before:
        before = relevant
        for operator in operators:
            if operator.add & relevant:
                relevant |= operator.pre
    useful = [replace(op, add=op.add & relevant, delete=op.delete & relevant) for op in operators if op.add & relevant]
    return Strips(
        {fact: facts[fact] for fact in members(relevant)}, tuple(dict.fromkeys(useful)), init & relevant, goal
    )
