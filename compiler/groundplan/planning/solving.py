"""The entry to planning: put the budget in force, ask the expert that the settings name, and check any proof."""

import time
from dataclasses import replace

from msgspec.structs import replace as amend

from groundplan.instances.instance import Instance
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planning.pipeline import Answer, plan_for_all_agents
from groundplan.planning.policy import PERSISTENT, Policy
from groundplan.validation.blame import RejectedError
from groundplan.worlds.beliefs import TracksBeliefs
from groundplan.worlds.capabilities import DoubtsProofs, HasLaxerTarget, can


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
            result, tasks, run = _ask_expert(instance, settings, policy)
            if result.status == "unsolvable":
                instance = instance.avoiding(settings.avoid)
                result = _with_laxer_target_tried(result, instance, settings, policy)
                result = _doubted(result, instance)
    except RejectedError as rejection:
        raise rejection.blamed(settings) from None
    if can(instance.world, TracksBeliefs):
        result = amend(result, expert="searcher" if settings.searcher else "oracle")
    return Answer(amend(result, id=instance.key, seconds=round(time.monotonic() - started, 6)), tasks, run)


def _ask_expert(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    if settings.searcher:
        return _search_for_goal(instance.avoiding(settings.avoid), settings, policy)
    if settings.tidy:
        from groundplan.planning.tidy_expert import plan_tidily

        return plan_tidily(instance, settings, policy)
    return plan_for_all_agents(instance.avoiding(settings.avoid), settings, policy)


def _search_for_goal(instance: Instance, settings: Settings, policy: Policy) -> Answer:
    from groundplan.planning.searcher import search_for_goal

    def plan(believed: Instance) -> Result:
        return plan_for_all_agents(believed, replace(settings, simulator="builtin"), policy).result

    return Answer(search_for_goal(instance, settings.simulator, plan))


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
    builtin = replace(settings, simulator="builtin")
    elsewhere = plan_for_all_agents(replace(instance, world=laxer), builtin, policy).result
    if not elsewhere.actions:
        return proof
    reason = world.only_in_laxer(instance.scene, instance.required_goal(), elsewhere.actions, proof.reason or "")
    return amend(proof, reason=reason)
