"""Trials on a task of a list. The task is frozen once, and each plan is translated and replayed in the simulator."""

from dataclasses import replace

from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.comparison.findings import Fields, checksum_of, of_pipeline, of_program, of_search
from groundplan.harness.comparison.keeping import WITNESS_PLAN, WITNESS_PROGRAM, Given, plan_in_strips
from groundplan.harness.comparison.results import SliceSize, Times
from groundplan.harness.comparison.timing import measured, timing
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import planner_of
from groundplan.instances.instance import Instance
from groundplan.options import Settings
from groundplan.pddl.problem import Problem
from groundplan.pddl.views import Pddl
from groundplan.planners.protocol import ReadsText, Search
from groundplan.planners.texts import is_pruned
from groundplan.planning.freezing import Frozen, freeze
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.way_back import WayBack
from groundplan.runtime.budget import Stop
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.worlds.world import InfeasibleError


class SceneTask:
    """A task of a list. It is frozen when a planner first needs that."""

    def __init__(self, instance: Instance, settings: Settings, distractors: int) -> None:
        self._instance, self._distractors = instance.avoiding(settings.avoid), distractors
        self._instance.required_goal()
        self._instance.rules(settings)  # loaded here, so that no planner is timed for it
        self._frozen: dict[bool, tuple[Frozen, dict[str, Times]]] = {}
        """By whether it is of the whole scene, and with the time that freezing took."""

    def run(self, config: PlannerConfig, common: Settings, fields: Fields) -> Given | None:
        """Enters each finding in `fields` at once, so that a later error does not lose it."""
        instance, stages = self._instance, fields["stages"]
        settings = config.settings(fitted(common, instance.world))
        fields["world"] = instance.world.name
        planner = planner_of(settings)
        if not isinstance(planner, ReadsText):
            fields |= of_pipeline(instance, replace(settings, avoid=()), stages)  # the goal has the bans already
            return None

        frozen = self._freeze(settings, stages)
        fields |= {"solvability": frozen.solvability, "finding": frozen.reason}
        problem = frozen.problem if is_pruned(planner, settings) else Problem(frozen.problem.task, settings.templates)
        with timing("render", stages):
            pddl = planner.text_of(problem)
        if pddl is None:
            fields |= {"status": "gave_up", "reason": Stop.SIZE, "dialect": "strips", "slice": _size_of(frozen, None)}
            return None

        with timing("search", stages):
            search = measured(planner, lambda: planner.solve(problem), settings)
        pddl = search.pddl or pddl  # an engine may have sent the costs back
        fields |= of_search(search, pddl, frozen.solvability, frozen.reason) | {"slice": _size_of(frozen, pddl)}
        if search.status == "solved":
            with timing("replay", stages):
                fields |= _replayed(instance, problem, search, settings)
        way_back = WayBack.of(instance, problem.task.rules, pddl)
        return Given(_form_of(pddl, problem, settings), pddl, way_back, self._witnesses(frozen, pddl))

    def _freeze(self, settings: Settings, stages: dict[str, Times]) -> Frozen:
        if settings.whole_scene not in self._frozen:
            times: dict[str, Times] = {}
            with timing("slice", times):
                frozen = freeze(self._instance, settings, self._distractors)
            with timing("lower", times):
                _ = frozen.problem.strips
            self._frozen[settings.whole_scene] = frozen, times
        frozen, times = self._frozen[settings.whole_scene]
        stages |= times
        return frozen

    def _witnesses(self, frozen: Frozen, pddl: Pddl) -> dict[str, str]:
        if frozen.witness is None:
            return {}
        files = {WITNESS_PROGRAM: self._instance.world.format_program(frozen.witness.program, self._instance.scene)}
        if pddl.dialect == "strips" and frozen.problem.strips:
            files[WITNESS_PLAN] = plan_in_strips(frozen.witness.plan, frozen.problem.strips, pddl)
        return files


def _replayed(instance: Instance, problem: Problem, search: Search, settings: Settings) -> Fields:
    try:
        program = program_of(instance, steps_of(search.plan, problem.task.rules))
        return of_program(validated(instance, program, settings.simulator).result)
    except InfeasibleError as error:
        return {"status": "gave_up", "cause": "infeasible", "reason": f"the plan cannot be carried out: {error}"}
    except RejectedError as rejection:
        return {"status": "error", "cause": "invalid_plan", "reason": str(rejection)}


def _size_of(frozen: Frozen, pddl: Pddl | None) -> SliceSize:
    strips = frozen.problem.strips
    facts, operators = (len(strips.facts), len(strips.operators)) if strips else (None, None)
    return SliceSize(len(frozen.problem.task.action_objects), facts, operators, checksum_of(pddl) if pddl else None)


def _form_of(pddl: Pddl, problem: Problem, settings: Settings) -> str:
    marks = {"pruned": problem.prune and pddl.dialect != "strips", "whole": settings.whole_scene}
    return "-".join([pddl.dialect, *filter(marks.get, marks)])
