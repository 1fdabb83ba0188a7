"""The pipeline, from an instance to a validated program.

`run_pipeline` is the whole way for one agent, top to bottom. `plan_instance` is the entry point. It puts the budget in
force and adds what may take several runs of the pipeline: `--tidy`, several agents, `--no-assumptions`, and a laxer
target.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace as amend

from groundplan.errors import logger
from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import TRUE, Literal, all_of
from groundplan.model.program import Program
from groundplan.model.results import Result
from groundplan.model.rule import RuleSet
from groundplan.options import Settings
from groundplan.planning.policy import PERSISTENT, QUICK_SLICES, Policy
from groundplan.planning.refinement import Agenda
from groundplan.planning.serialization import solve_in_parts
from groundplan.planning.tidiness import (
    left_to_the_goal,
    left_undone,
    one_job_at_a_time,
    rest_of_program,
    words_of_section,
)
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.widening import Searched, WideningSearch
from groundplan.runtime.budget import BudgetExceededError, Share, current_budget
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.validation.replay import Run
from groundplan.worlds.beliefs import TracksBeliefs
from groundplan.worlds.capabilities import DoubtsProofs, HasLaxerTarget, MultiAgent
from groundplan.worlds.world import InfeasibleError


class Answer(NamedTuple):
    result: Result
    tasks: Sequence[Searched] = ()
    """Those whose plans make up the result's. With no plan, the one that the search ended on, if any."""


def run_pipeline(instance: Instance, rules: RuleSet, settings: Settings, policy: Policy) -> Answer:
    """Plans for one agent, within the budget in force. The scene and goal have been read into `instance`."""
    search = WideningSearch(rules, settings, policy)

    # 1. Answer at once if there is nothing to plan: no goal would help, or the goal holds already.
    if instance.goal is None and (reason := instance.world.unsupported(instance.scene, TRUE)):
        return Answer(Result(status="gave_up", reason=reason))
    if instance.goal is not None and Run(instance, settings.simulator).progress.is_met():
        return Answer(validated(instance, Program([]), settings.simulator, search.planner.name))

    # 2. Choose what to search for: first the world's stricter variants of the goal, and last the goal itself.
    agenda = Agenda(instance)
    while candidate := agenda.pop():
        # 3. Slice the scene, compile the slice, and have the planner solve it, widening the slice while that fails.
        #    `search.solve` does those in turn. A large goal goes through it a part at a time.
        with candidate.budget.in_force():
            attempt = solve_in_parts(instance, candidate.goal, search) or search.solve(instance.scene, candidate.goal)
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
        return Answer(validated(instance, program, settings.simulator, attempt.planner), search.tasks_behind(attempt))

    # 6. There is no program. The answer is `unsolvable` only if the search came back with a proof.
    failure = agenda.failure()
    result = Result(status=failure.status, reason=failure.reason, planner=failure.planner)
    return Answer(result, search.tasks_behind(failure))


def plan_instance(instance: Instance, settings: Settings, policy: Policy = PERSISTENT) -> Result:
    return for_users(plan_within_budget(instance, settings, policy).result)


def for_users(result: Result) -> Result:
    """With its reason as plain text."""
    return amend(result, reason=str(result.reason)) if result.reason else result


def plan_within_budget(instance: Instance, settings: Settings, policy: Policy = PERSISTENT) -> Answer:
    """If a limit ended the work, the result's reason is a `Stop`."""
    started = time.monotonic()
    if instance.past and instance.past.goal_left != instance.goal:  # the run was on its way to another goal
        instance = replace(instance, past=None)
    try:
        with settings.budget().in_force():
            expert = _search_for_goal if settings.searcher else _plan_tidily if settings.tidy else _plan_for_all_agents
            answer = _rest_of_demonstration(instance, settings, policy) if expert is _plan_tidily else None
            instance = instance.avoiding(settings.avoid)
            result, tasks = answer or expert(instance, settings, policy)
            if result.status == "unsolvable":
                result = _with_laxer_target_tried(result, instance, settings, policy)
                result = _doubted(result, instance)
    except RejectedError as rejection:
        raise rejection.blamed(settings) from None
    if isinstance(instance.world, TracksBeliefs):
        result = amend(result, expert="searcher" if settings.searcher else "oracle")
    return Answer(amend(result, id=instance.key, seconds=round(time.monotonic() - started, 6)), tasks)


def _search_for_goal(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    from groundplan.planning.searcher import search_for_goal

    def plan(believed: Instance) -> Result:
        return _plan_for_all_agents(believed, replace(settings, simulator="builtin"), policy).result

    return Answer(search_for_goal(instance, settings.simulator, plan))
def _rest_of_demonstration(instance: Instance, settings: Settings, policy: Policy) -> Answer | None:
    """The rest of the tidy plan from where the run began, if the run has kept to that plan so far.

    A new search from here might choose another plan that is as good. This way the expert's next action is always the
    demonstration's.
    """
    past = instance.past
    if past is None or not past.actions or instance.goal is None:
        return None
    whole, tasks = _plan_tidily(past.start.avoiding(settings.avoid), settings, policy)
    if whole.actions is None or (rest := rest_of_program(instance, whole.actions)) is None:
        return None
    return Answer(validated(instance, Program(rest, whole.assumptions), settings.simulator, whole.planner), tasks)


def _plan_tidily(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    """A plan that also puts back what it, or the run before it, has disturbed. Failing that, any plan."""
    words = words_of_section(instance.world.spec.folder, "restore") if policy.restore is None else policy.restore
    policy, past = replace(policy, restore=words, exempt=left_to_the_goal(instance, words)), instance.past
    if instance.goal is None:
        return _plan_for_all_agents(instance, settings, policy)

    def restoring(facts: Sequence[Fact]) -> Instance:
        return replace(instance, goal=all_of([instance.required_goal(), *map(Literal, facts)]))

    # 1. A quick search, which is all that a sampled demonstration gets. Since every caller begins with it, they agree.
    #    In the middle of a run the jobs are not put in order, because the agent may have begun with any of them.
    owed = left_undone(past.start, past.outcomes, words) if past else []
    first = restoring(owed)
    if not (past and past.actions) and not settings.optimal and not _has_team(instance):
        first = replace(instance, goal=one_job_at_a_time(instance.goal, instance.world.vocabulary.about_agent))
    quick = replace(settings, planner="auto:quick") if settings.planner == "auto" else settings
    answer = _plan_for_all_agents(first, quick, replace(policy, most_slices=QUICK_SLICES))
    if policy.most_slices or (answer.result.status == "unsolvable" and first.goal == instance.goal):
        return answer

    # 2. The full search, first for a tidy plan and then for any.
    if answer.result.actions is None:
        with current_budget().share(Share.STRICTER_GOAL).in_force():
            answer = _plan_for_all_agents(restoring(owed), settings, policy)
    if answer.result.actions is None:
        answer = _plan_for_all_agents(instance, settings, replace(policy, restore=()))
    if answer.result.actions is None:
        return answer

    # 3. Only narrow slices restore facts by themselves. What a plan still leaves undone is asked for outright.
    run = Run(instance, "builtin").play(answer.result.actions)
    start, earlier = (past.start, past.outcomes) if past else (instance, ())
    if not (undone := left_undone(start, [*earlier, *run.outcomes], words)):
        return answer
    with current_budget().share(Share.STRICTER_GOAL).in_force():
        tidier = _plan_for_all_agents(restoring(undone), settings, policy)
    if tidier.result.actions is not None:
        return tidier
    logger.warning("no plan was found that also puts back %s", ", ".join(map(show_fact, undone)))
    return answer


def _has_team(instance: Instance) -> bool:
    return isinstance(instance.world, MultiAgent) and len(instance.world.team(instance.scene.state).agents) > 1


def _plan_for_all_agents(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    if not _has_team(instance):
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


def _plan_for_one_agent(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    """With `--no-assumptions`, a plan that rests on any is sought again without the inferred rules."""
    rules = instance.rules(settings)
    result, tasks = run_pipeline(instance, rules, settings, policy)
    if not (settings.no_assumptions and result.assumptions):
        return Answer(result, tasks)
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


def _doubted(proof: Result, instance: Instance) -> Result:
    """A proof against a task that the world takes to be solvable shows only that the rules lack something."""
    world = instance.world
    if isinstance(world, DoubtsProofs) and (doubt := world.doubt_of_proof(instance.scene, instance.required_goal())):
        return amend(proof, status="gave_up", reason=f"{proof.reason}; but {doubt}")
    return proof


def _with_laxer_target_tried(proof: Result, instance: Instance, settings: Settings, policy: Policy) -> Result:
    """If another simulator of the same world would allow the goal, the reason says so."""
    world = instance.world
    if not isinstance(world, HasLaxerTarget) or (laxer := world.laxer()) is None:
        return proof
    elsewhere, _ = _plan_for_all_agents(replace(instance, world=laxer), replace(settings, simulator="builtin"), policy)
    if not elsewhere.actions:
        return proof
    reason = world.only_in_laxer(instance.scene, instance.required_goal(), elsewhere.actions, proof.reason or "")
    return amend(proof, reason=reason)
