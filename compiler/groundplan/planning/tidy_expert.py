"""The expert behind demonstrations and `--tidy`. It runs the pipeline on goals that `tidiness` makes stricter."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec.structs import replace as amend

from groundplan.errors import logger
from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import Literal, all_of
from groundplan.model.program import Program
from groundplan.options import Settings
from groundplan.planning.pipeline import Answer, has_team, plan_for_all_agents
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.planning.tidiness import (
    left_to_the_goal,
    left_undone,
    one_job_at_a_time,
    rest_of_program,
    words_of_section,
)
from groundplan.runtime.budget import Share, current_budget
from groundplan.validation.gate import validated
from groundplan.validation.replay import Run


def plan_tidily(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    """Keeps to the demonstration if the run has so far, and plans afresh otherwise."""
    return _rest_of_demonstration(instance, settings, policy) or _plan_afresh(instance, settings, policy)


def _rest_of_demonstration(instance: Instance, settings: Settings, policy: Policy) -> Answer | None:
    """The rest of the tidy plan from where the run began, if the run has kept to that plan so far.

    A new search from here might choose another plan that is as good. This way the expert's next action is always the
    demonstration's.
    """
    past = instance.past
    if past is None or not past.actions or instance.goal is None:
        return None
    whole, tasks, _ = _plan_afresh(past.start, settings, policy)
    if whole.actions is None or (rest := rest_of_program(instance, whole.actions)) is None:
        return None
    result, run = validated(instance, Program(rest, whole.assumptions), settings.simulator, whole.planner)
    return Answer(result, tasks, run)


def _plan_afresh(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    """A plan that also puts back what it, or the run before it, has disturbed. Failing that, any plan."""
    instance = instance.avoiding(settings.avoid)
    words = words_of_section(instance.world.spec.folder, "restore") if policy.restore is None else policy.restore
    policy, past = amend(policy, restore=words, exempt=left_to_the_goal(instance, words)), instance.past
    if instance.goal is None:
        return plan_for_all_agents(instance, settings, policy)

    def restoring(facts: Sequence[Fact]) -> Instance:
        return instance.toward(all_of([instance.required_goal(), *map(Literal, facts)]))

    # 1. A quick search, which is all that a sampled demonstration gets. Since every caller begins with it, they agree.
    #    In the middle of a run the jobs are not put in order, because the agent may have begun with any of them.
    owed = left_undone(past.start, past.outcomes, words) if past else []
    if (past and past.actions) or settings.optimal or has_team(instance):
        first = restoring(owed)
    else:
        first = instance.toward(one_job_at_a_time(instance.goal, instance.world.vocabulary.about_agent))
    quick = replace(settings, planner="auto:quick") if settings.planner == "auto" else settings
    answer = plan_for_all_agents(first, quick, amend(policy, most_slices=QUICK_SLICES))
    if policy.most_slices or (answer.result.status == "unsolvable" and first.goal == instance.goal):
        return answer

    # 2. The full search, first for a tidy plan and then for any.
    if answer.result.actions is None:
        with current_budget().share(Share.STRICTER_GOAL).in_force():
            answer = plan_for_all_agents(restoring(owed), settings, policy)
    if answer.result.actions is None:
        answer = plan_for_all_agents(instance, settings, amend(policy, restore=()))
    if answer.result.actions is None:
        return answer

    # 3. Only narrow slices restore facts by themselves. What a plan still leaves undone is asked for outright.
    run = answer.run or Run(instance, "builtin").play(answer.result.actions)
    start, earlier = (past.start, past.outcomes) if past else (instance, ())
    if not (undone := left_undone(start, [*earlier, *run.outcomes], words)):
        return answer
    with current_budget().share(Share.STRICTER_GOAL).in_force():
        tidier = plan_for_all_agents(restoring(undone), settings, policy)
    if tidier.result.actions is not None:
        return tidier
    logger.warning("no plan was found that also puts back %s", ", ".join(map(show_fact, undone)))
    return answer
