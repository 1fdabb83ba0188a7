"""The pipeline, from an instance to a validated program.

`run_pipeline` is the whole way for one agent, top to bottom. `plan_for_all_agents` adds what may take several runs of
it: several agents, and `--no-assumptions`. Callers enter through `groundplan.planning.solving`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from groundplan.goals.progress import is_met
from groundplan.instances.instance import Instance
from groundplan.model.formula import TRUE
from groundplan.model.program import Program
from groundplan.model.results import Result
from groundplan.model.rule import RuleSet
from groundplan.options import Settings
from groundplan.planning.policy import Policy
from groundplan.planning.refinement import Agenda
from groundplan.planning.serialization import solve_in_parts
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.widening import Searched, WideningSearch
from groundplan.runtime.budget import BudgetExceededError
from groundplan.validation.gate import validated
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import MultiAgent, can
from groundplan.worlds.world import InfeasibleError


class Answer(NamedTuple):
    result: Result
    tasks: Sequence[Searched] = ()
    """Those whose plans make up the result's. With no plan, the one that the search ended on, if any."""
    run: Run | None = None
    """The gate's replay of the result's program, where that is at hand. Its goal may be a stricter one."""


def run_pipeline(instance: Instance, rules: RuleSet, settings: Settings, policy: Policy) -> Answer:
    """Plans for one agent, within the budget in force. The scene and goal have been read into `instance`."""
    search = WideningSearch(rules, settings, policy)

    # 1. Answer at once if there is nothing to plan: no goal would help, or the goal holds already.
    if instance.goal is None and (reason := instance.world.unsupported(instance.scene, TRUE)):
        return Answer(Result(status="gave_up", reason=reason))
    if instance.goal is not None and is_met(instance.goal, instance.simulator(settings.simulator).holds):
        return Answer(validated(instance, Program([]), settings.simulator, search.planner.name).result)

    # 2. Choose what to search for: first the world's stricter variants of the goal, and last the goal itself.
    agenda = Agenda(instance, search)
    while candidate := agenda.pop():
        # 3. Slice the scene, compile the slice, and have the planner solve it, widening the slice while that fails.
        #    `search.solve` does those in turn. A large goal goes through it a part at a time.
        goal, search = candidate.goal, candidate.search
        with candidate.budget.in_force():
            attempt = solve_in_parts(instance, goal, search) or search.solve(instance.scene, goal)
        if attempt.status != "solved":
            agenda.note_no_plan(attempt)
            continue

        try:
            # 4. Translate the plan into the simulator's own actions. If one is impossible, search again without it.
            #    The world may shorten the route, unless the user's own rules or `--optimal` decide the steps.
            may_change = not (settings.rules or settings.optimal)
            program = program_of(instance, steps_of(attempt.plan, rules), may_change)
        except (InfeasibleError, BudgetExceededError) as error:
            agenda.note_no_program(candidate, attempt, error)
            continue

        # 5. Replay the program in the simulator. No plan leaves without this.
        result, run = validated(instance, program, settings.simulator, attempt.planner, attempt.run)
        return Answer(result, search.tasks_behind(attempt), run)

    # 6. There is no program. The answer is `unsolvable` only if the search came back with a proof.
    failure = agenda.failure()
    result = Result(status=failure.status, reason=failure.reason, planner=failure.planner)
    return Answer(result, search.tasks_behind(failure))


def plan_for_all_agents(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    if not has_team(instance):
        return _plan_for_one_agent(instance, settings, policy)
    from groundplan.planning.agents.coordination import plan_for_team

    shares: list[Answer] = []

    def plan_share(share: Instance) -> Result:
        # The user's choice of simulator judges the joint program. The built-in one is enough for each share.
        shares.append(_plan_for_one_agent(share, replace(settings, simulator="builtin"), policy))
        return shares[-1].result

    result = plan_for_team(instance, settings.simulator, plan_share)
    # A team's plan is the best of several allocations, so it rests on the shares of them all.
    alike = [share for share in shares if (share.result.status == "solved") == (result.status == "solved")]
    return Answer(result, [task for share in alike for task in share.tasks])


def has_team(instance: Instance) -> bool:
    return can(world := instance.world, MultiAgent) and len(world.team(instance.scene.state).agents) > 1


def _plan_for_one_agent(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    """With `--no-assumptions`, a plan that rests on any is sought again without the inferred rules."""
    rules = instance.rules(settings)
    answer = run_pipeline(instance, rules, settings, policy)
    result, tasks = answer.result, answer.tasks
    if not (settings.no_assumptions and result.assumptions):
        return answer
    documented = run_pipeline(instance, _without_inferred_rules(rules), settings, policy)
    if documented.result.status == "solved" and not documented.result.assumptions:
        return documented
    reason = f"the plan found rests on assumptions, which were refused: {'; '.join(result.assumptions)}"
    return Answer(
        Result(status="gave_up", reason=reason, planner=result.planner, assumptions=result.assumptions), tasks
    )


@lru_cache(maxsize=16)
def _without_inferred_rules(rules: RuleSet) -> RuleSet:
    return replace(rules, rules={name: rule for name, rule in rules.rules.items() if not rule.assumptions})
