"""slice → plan → translate → replay. No plan leaves here unless a simulator has run it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace as amend

from groundplan.deadline import OutOfTimeError, until
from groundplan.decomposition import find_plan_in_parts
from groundplan.errors import InputError
from groundplan.missions import Mission
from groundplan.model.formula import TRUE, Did, Formula, all_of
from groundplan.model.program import Step
from groundplan.model.results import Result
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.planners import make_planner
from groundplan.planners.protocol import OUT_OF_TIME, Limits
from groundplan.replay import Run
from groundplan.search import Attempt, find_plan, steps_of
from groundplan.settings import Settings
from groundplan.vouching import Program, checked, program_of, rejection, translated, validated
from groundplan.worlds.world import InfeasibleError, World


def plan_mission(mission: Mission, settings: Settings) -> Result:
    started = time.monotonic()
    mission = mission.avoiding(settings.avoid)
    limits = limits_of(settings)
    result = _coordinated(mission, settings, limits) or _plan_directly(mission, settings, limits)
    return amend(result, id=mission.key, seconds=round(time.monotonic() - started, 6))


def _plan_directly(mission: Mission, settings: Settings, limits: Limits) -> Result:
    plan = _plan_without_assumptions if settings.no_assumptions else _plan
    return plan(mission, mission.rules(settings), settings, limits)


def _coordinated(mission: Mission, settings: Settings, limits: Limits) -> Result | None:
    """The world's own answer, where it makes one out of plans for other missions."""

    def plan(world: World[Any], scene: Scene[Any], goal: Formula) -> Result:
        return _plan_directly(Mission(world, scene, goal), replace(settings, simulator="builtin"), limits)

    result = None if mission.goal is None else mission.world.coordinate(mission.scene, mission.goal, plan)
    if result is None or result.actions is None:
        return result
    verdict = Run(mission, settings.simulator).play(result.actions).verdict()
    if not verdict.passed:
        raise rejection(verdict, [], None, settings)
    assumptions = list(dict.fromkeys([*mission.scene.notes, *result.assumptions]))
    return amend(result, validated_by=verdict.validated_by, assumptions=assumptions)


def limits_of(settings: Settings) -> Limits:
    return Limits(time.monotonic() + settings.timeout, settings.memory and settings.memory << 20)


def goal_of(mission: Mission) -> Formula:
    if mission.goal is None:
        reason = mission.scene.no_goal_reason or "the scene has no goal of its own"
        raise InputError(f"{reason}: give one, as --goal or --goal-file")
    return mission.goal


def _plan(mission: Mission, rules: RuleSet, settings: Settings, limits: Limits) -> Result:
    planner = make_planner(settings.planner, settings.optimal, settings.dialect)
    if mission.goal is None and (refusal := mission.world.refusal(mission.scene, TRUE)):
        return Result(status="gave_up", reason=refusal)  # no goal would help
    goal = goal_of(mission)
    if Run(mission, settings.simulator).progress.is_met():
        return validated(mission, [], planner.name, settings)
    may_decompose = planner.name == "auto" and not (settings.optimal or settings.whole_scene)

    def search(part: Formula, limits: Limits) -> Attempt:
        in_parts = may_decompose and find_plan_in_parts(mission, part, rules, planner, settings, limits)
        return in_parts or find_plan(mission.scene, rules, part, planner, settings, limits)

    attempt, program = _feasible(mission, goal, rules, search, limits)
    if attempt.status != "solved":
        return Result(status=attempt.status, reason=attempt.reason, planner=attempt.planner)
    steps = steps_of(attempt.plan, rules)
    # The simulator knows nothing of a user's restrictions, so it cannot vouch for a variant under them.
    if not rules.user_files:
        works = partial(_works, replace(mission, goal=attempt.goal))
        if (shorter := mission.world.shortened(steps, mission.scene, works)) is not steps:
            return validated(mission, shorter, attempt.planner, settings)
    return checked(mission, steps, program, attempt.planner, settings)


def _works(mission: Mission, steps: Sequence[Step]) -> bool:
    try:
        return translated(mission, steps, "builtin")[1].passed
    except InfeasibleError:
        return False


def solved_slice(mission: Mission, rules: RuleSet, settings: Settings) -> Attempt:
    """As planning does it, but for the whole goal at once, so that one task stands for it."""
    planner, limits = make_planner(settings.planner, settings.optimal, settings.dialect), limits_of(settings)

    def search(goal: Formula, limits: Limits) -> Attempt:
        return find_plan(mission.scene, rules, goal, planner, settings, limits)

    return _feasible(mission, goal_of(mission), rules, search, limits)[0]


def _feasible(
    mission: Mission, goal: Formula, rules: RuleSet, search: Callable[[Formula, Limits], Attempt], limits: Limits
) -> tuple[Attempt, Program]:
    """Searches until the world can translate the plan, ruling out each event that it cannot."""
    if refusal := mission.world.refusal(mission.scene, goal):
        return Attempt("gave_up", reason=refusal), []
    first_objection, effort = None, 0.0
    for variant in mission.world.readings(mission.scene, goal):
        bans: list[Formula] = []
        # A stricter reading may have no plan and no proof of that, so it must leave time for the goal itself.
        share = limits if variant == goal else Limits(limits.deadline - limits.seconds_left * 0.75, limits.memory)
        while (attempt := search(all_of([variant, *bans]), share)).status == "solved":
            try:
                with until(limits.deadline):
                    return replace(attempt, goal=variant), program_of(mission, steps_of(attempt.plan, rules))
            except OutOfTimeError:
                return replace(attempt, status="gave_up", reason=OUT_OF_TIME), []
            except InfeasibleError as objection:
                first_objection = first_objection or str(objection)
                effort += objection.effort
                if effort >= 1 or (ban := Did(objection.event, positive=False)) in bans:
                    break
                bans.append(ban)
        if attempt.status == "error":
            break
    if first_objection:  # what translation rules out is no proof
        return replace(attempt, status="gave_up", reason=first_objection), []
    return attempt, []


def _plan_without_assumptions(mission: Mission, rules: RuleSet, settings: Settings, limits: Limits) -> Result:
    result = _plan(mission, rules, settings, limits)
    if not result.assumptions:
        return result
    plain = _plan(mission, _documented_only(rules), settings, limits)
    if plain.status == "solved" and not plain.assumptions:
        return plain
    reason = f"the plan found rests on assumptions, which were refused: {'; '.join(result.assumptions)}"
    return Result(status="gave_up", reason=reason, planner=result.planner, assumptions=result.assumptions)


@lru_cache(maxsize=16)
def _documented_only(rules: RuleSet) -> RuleSet:
    return replace(rules, rules={name: rule for name, rule in rules.rules.items() if not rule.assumptions})
