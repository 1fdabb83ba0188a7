"""Constructs a plan one object at a time. The plan only has to show that there is one, and may be long.

Each round takes the first part of the goal's present stage that is not met, with all else that the stage says of the
same object. It plans for those from the state that the simulator is in. If that plan would undo a part that is met,
the round is planned again with that part too. So each round meets one more part and loses none, and a goal of n parts
takes at most n rounds. Every search is small, however large the goal.

Nothing is ever taken back, so this fails on a goal whose parts must be done in another order than they are written.
"""

from dataclasses import dataclass, replace

from groundplan.goals.progress import is_met
from groundplan.instances.instance import Instance
from groundplan.model.formula import Formula, Then, all_of, conjuncts, is_ban, nodes, terms
from groundplan.model.program import NativeAction
from groundplan.model.rule import Action
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.widening import WideningSearch
from groundplan.validation.replay import Run
from groundplan.worlds.world import InfeasibleError


@dataclass(frozen=True)
class Construction:
    """A plan so far, and the run of its program."""

    run: Run
    plan: tuple[Action, ...] = ()
    level: int = 0
    """The highest relaxation level that a round needed."""

    @property
    def program(self) -> list[NativeAction]:
        return self.run.actions

    def end(self) -> Instance:
        return self.run.instance.at(self.run.simulator.snapshot())


def construct(instance: Instance, search: WideningSearch) -> Construction | None:
    """A plan for the instance's goal, or None if a round finds none."""
    so_far: Construction | None = Construction(Run(instance, "builtin"))
    for _ in nodes(instance.required_goal()):
        if so_far is None or so_far.run.progress.is_met():
            break
        so_far = _next_round(so_far, search)
    return so_far if so_far and so_far.run.progress.is_met() else None


def _next_round(so_far: Construction, search: WideningSearch) -> Construction | None:
    left = so_far.run.progress.remaining()
    stage = _present_stage(left)
    met = [part for part in stage if is_met(part, so_far.run.simulator.holds)]
    first = next((part for part in stage if part not in met), None)
    if first is None:
        return None
    asked = [part for part in stage if terms(part)[:1] == terms(first)[:1]]
    asked += filter(is_ban, conjuncts(left))
    while further := _extended(so_far, all_of(asked), search):
        undone = [part for part in met if part not in asked and not is_met(part, further.run.simulator.holds)]
        if not undone:
            return further
        asked += undone
    return None


def _present_stage(goal: Formula) -> list[Formula]:
    """The parts that have to hold next, all at one moment."""
    for part in conjuncts(goal):
        if isinstance(part, Then):
            return _present_stage(part.first)
    return [part for part in conjuncts(goal) if not is_ban(part)]


def _extended(so_far: Construction, goal: Formula, search: WideningSearch) -> Construction | None:
    here = so_far.end()
    attempt = search.solve(here.scene, goal)
    if attempt.status != "solved" or attempt.searched is None:
        return None
    try:
        program = program_of(here, steps_of(attempt.plan, search.rules))
    except InfeasibleError:
        return None
    run = so_far.run.fork()
    if not all(run.step(action).ok for action in program.actions):
        return None
    level = max(so_far.level, len(attempt.searched.problem.task.relaxations))
    return replace(so_far, run=run, plan=so_far.plan + attempt.plan, level=level)
