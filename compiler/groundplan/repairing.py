"""Makes a program run: keeps its steps in order, inserts what they need, and drops only what can never run."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from msgspec import UNSET, Struct

from groundplan.errors import FaultError, InputError
from groundplan.missions import Mission, ProgramSource, program_document
from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, Did, Formula, any_of, bind, terms
from groundplan.model.program import ANYTHING, NativeAction
from groundplan.model.results import Result
from groundplan.model.scene import Scene
from groundplan.pipeline import plan_mission
from groundplan.planners.protocol import OUT_OF_TIME
from groundplan.replay import Run
from groundplan.settings import Settings
from groundplan.worlds.world import World

_SHARE_OF_TIME = 0.2
"""What one step's insertion may take of the time that is left."""


class Edit(Struct, frozen=True, omit_defaults=True):
    edit: Literal["keep", "insert", "drop"]
    action: NativeAction
    reason: str | None = None


class Repair(Result, frozen=True, kw_only=True):
    edits: list[Edit] = []
    """The given steps and the new ones, in order."""


def repair_program(mission: Mission, program: ProgramSource, settings: Settings) -> Repair:
    started = time.monotonic()
    repairer = _Repairer(mission, settings, started + settings.timeout)
    fields = repairer.repair(_read(mission, program))
    return Repair(id=mission.key, **fields, seconds=round(time.monotonic() - started, 6))


def _read(mission: Mission, program: ProgramSource) -> list[Edit]:
    """The steps, with those that cannot be read already dropped."""
    try:
        return [Edit("keep", action) for action in mission.read_program(program)]
    except InputError:
        steps = [step for piece in _pieces(program) for step in _read_piece(mission, piece)]
        if {step.edit for step in steps} != {"keep", "drop"}:
            raise
        return steps


def _pieces(program: ProgramSource) -> Sequence[Any]:
    if not isinstance(program, str | os.PathLike):
        return program if isinstance(program, list | tuple) else []
    document = program_document(program)
    try:
        value = document.json
    except InputError:
        return [line for line in document.text.splitlines() if line.strip()]
    steps = value.get("actions") if isinstance(value, dict) else value
    return steps if isinstance(steps, list) else []


def _read_piece(mission: Mission, piece: Any) -> list[Edit]:
    try:
        return [Edit("keep", action) for action in mission.read_actions([piece])]
    except InputError as error:
        return [Edit("drop", piece if isinstance(piece, dict) else str(piece), str(error).partition(": ")[2])]


class _Repairer:
    def __init__(self, mission: Mission, settings: Settings, deadline: float) -> None:
        self._mission, self._settings, self._deadline = mission, settings, deadline
        self._assumptions: list[str] = list(mission.scene.notes)
        self._harmful: set[int] = set()
        """Given steps that put the goal out of reach when run at the first chance."""

    def repair(self, steps: list[Edit]) -> dict[str, Any]:
        while time.monotonic() < self._deadline:
            edits, runs = self._follow(steps)
            ending = self._finish(runs[-1])
            if ending.actions is not None:
                return self._validated([*edits, *(Edit("insert", action) for action in ending.actions)])
            if (opening := self._finish(runs[0])).actions is None:
                return {"status": opening.status, "reason": opening.reason, "planner": opening.planner}
            index = self._point_of_no_return(runs)
            if index in self._harmful:
                steps[index] = Edit("drop", steps[index].action, f"after it, {ending.reason}")
            self._harmful.add(index)
        return {"status": "gave_up", "reason": OUT_OF_TIME}

    def _follow(self, steps: Sequence[Edit]) -> tuple[list[Edit], list[Run]]:
        """The edits, and the run before each given step and after the last."""
        edits: list[Edit] = []
        runs = [Run(self._mission, "builtin")]
        for index, step in enumerate(steps):
            run = runs[-1]
            if step.edit == "keep":
                inserted, reason = self._preparation(run, step.action)
                if reason is None and index in self._harmful:
                    inserted = self._goal_plan_up_to(run, inserted, step.action)
                if reason is None:
                    edits += [Edit("insert", action) for action in inserted]
                    run = run.fork().play([*inserted, step.action])
                else:
                    step = Edit("drop", step.action, reason)
            edits.append(step)
            runs.append(run)
        return edits, runs

    def _preparation(self, run: Run, action: NativeAction) -> tuple[list[NativeAction], str | None]:
        """The steps after which the action runs, or else why it never will."""
        outcome = run.simulator.copy().step(action)
        if outcome.ok:
            return [], None
        if outcome.intent is None:
            steps = self._mission.world.lead_up(run.from_here().scene, action, self._plan_apart)
            way = _lead_up(run, steps, action)
            return ([], outcome.reason) if way is None else (way, None)
        direct = self._plan(replace(run.from_here(), goal=self._doing(outcome.intent)), _SHARE_OF_TIME)
        ways = [way] if (way := _lead_up(run, direct.actions, action)) is not None else []
        # A step may leave open what it is done with. The goal's own plan then knows better than a free choice.
        if ways and self._mission.goal is not None and self._strangers(run, ways[0], outcome.intent):
            way = _lead_up(run, self._finish(run, _SHARE_OF_TIME).actions, action)
            ways += [] if way is None else [way]
        if not ways:
            return [], direct.reason if direct.status == "unsolvable" else outcome.reason
        intent = outcome.intent
        return min(ways, key=lambda way: (self._strangers(run, way, intent), len(way))), None

    def _goal_plan_up_to(self, run: Run, inserted: list[NativeAction], action: NativeAction) -> list[NativeAction]:
        """What the goal's own plan does before it does the same as this action, if it ever does."""
        events = run.fork().play([*inserted, action]).outcomes[-1].events
        simulator, actions = run.simulator.copy(), self._finish(run, _SHARE_OF_TIME).actions or []
        for count, planned in enumerate(actions):
            would_run = simulator.copy().step(action).ok
            if simulator.step(planned).events == events and would_run:
                return actions[:count]
        return inserted

    def _doing(self, intent: Fact) -> Formula:
        """An object that the step leaves unsaid is one of the goal's, if the goal has any."""
        if ANYTHING not in intent:
            return Did(intent)
        names = terms(self._mission.goal or TRUE) or self._mission.scene.objects
        return any_of(Did(bind(intent, {ANYTHING: name})) for name in names)

    def _strangers(self, run: Run, actions: Sequence[NativeAction], intent: Fact) -> int:
        """How many objects the actions pick up that neither the goal nor the step mentions."""
        outcomes = run.fork().play(actions).outcomes[len(run.outcomes) :]
        taken = {fact[1] for outcome in outcomes for fact in outcome.added if fact[0].startswith("holding")}
        return len(taken.difference(terms(run.progress.goal), intent))

    def _finish(self, run: Run, share: float = 0.5) -> Result:
        return Result(status="solved", actions=[]) if self._mission.goal is None else self._plan(run.from_here(), share)

    def _plan(self, mission: Mission, share: float) -> Result:
        timeout = max((self._deadline - time.monotonic()) * share, 1e-3)
        result = plan_mission(mission, replace(self._settings, simulator="builtin", timeout=timeout))
        self._assumptions += result.assumptions
        return result

    def _plan_apart(self, world: World[Any], scene: Scene[Any], goal: Formula) -> Result:
        return self._plan(Mission(world, scene, goal), _SHARE_OF_TIME)

    def _point_of_no_return(self, runs: Sequence[Run]) -> int:
        """A given step before which the goal could be reached, and after which it cannot."""
        reachable, lost = 0, len(runs) - 1
        while lost - reachable > 1:
            middle = (reachable + lost) // 2
            if self._finish(runs[middle], _SHARE_OF_TIME).actions is None:
                lost = middle
            else:
                reachable = middle
        return reachable

    def _validated(self, edits: list[Edit]) -> dict[str, Any]:
        new, given = ([edit.action for edit in edits if edit.edit == kind] for kind in ("insert", "keep"))
        distinct = iter(self._mission.world.set_apart(new, given))
        edits = [Edit("insert", next(distinct)) if edit.edit == "insert" else edit for edit in edits]
        actions = [edit.action for edit in edits if edit.edit != "drop"]
        verdict = Run(self._mission, self._settings.simulator).play(actions).verdict()
        if not verdict.passed:
            raise FaultError(f"BUG: the {verdict.validated_by} simulator rejected the repair: {verdict.reason}")
        return {
            "status": "solved",
            "actions": actions,
            "planner": self._settings.planner if new else None,
            "validated_by": verdict.validated_by,
            "assumptions": list(dict.fromkeys(self._assumptions)),
            "api": self._mission.world.api(self._mission.scene) or UNSET,
            "edits": edits,
        }


def _lead_up(run: Run, plan: list[NativeAction] | None, action: NativeAction) -> list[NativeAction] | None:
    """The shortest start of the plan after which the action runs."""
    simulator, actions = run.simulator.copy(), plan or []
    for count, step in enumerate(actions, 1):
        if simulator.step(step).ok and simulator.copy().step(action).ok:
            return actions[:count]
    return None
