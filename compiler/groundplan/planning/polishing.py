"""What is done to a slice's plan before it leaves the slice."""

from collections.abc import Sequence

from msgspec.structs import replace

from groundplan.passes.action_elimination import eliminate_actions
from groundplan.pddl.problem import Problem
from groundplan.planners.protocol import Planner, Search
from groundplan.planning.reordering import with_prompt_tidying


def polished_search(planner: Planner, problem: Problem, restore: Sequence[str]) -> Search:
    """A plan loses the steps that it can do without, and is put in the order that tidies up at once."""
    search = planner.solve(problem)
    if search.status != "solved" or not problem.ground:
        return search
    plan = search.plan if search.is_irreducible else eliminate_actions(problem.ground, search.plan)
    if restore:
        plan = with_prompt_tidying(problem.task, problem.ground, plan, restore)
    return replace(search, plan=tuple(plan))
