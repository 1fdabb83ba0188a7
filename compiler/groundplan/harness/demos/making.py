"""The workers' part: from a numbered attempt to a validated record. The number and the seed decide everything."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from msgspec import UNSET, Struct

from groundplan.errors import FaultError, InputError
from groundplan.harness.demos.recipes import load_recipes
from groundplan.harness.demos.records import Record, narrate, near_misses
from groundplan.harness.demos.sampling import DIFFICULTIES, Sample, Stage
from groundplan.harness.demos.splits import TEST, Splitter, signature
from groundplan.harness.jobs import TaskJob
from groundplan.harness.tasks import TaskLine
from groundplan.io.documents import Document
from groundplan.model.formula import terms
from groundplan.options import Settings
from groundplan.planning.pipeline import plan_instance
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.runtime.executor import Executor
from groundplan.validation.replay import Run

SCENE_FOLDER = "scenes"
GIVEN = "given"
"""The family of a task that the user supplied without one."""

_DRAWS = 12
_STAGES_KEPT = 64


@dataclass(frozen=True)
class Brief:
    """What every worker needs to know about a run."""

    seed: int
    difficulty: str
    near_misses: int
    family_files: tuple[Document, ...]
    splitter: Splitter
    excluded: frozenset[str]
    scenes: Sequence[TaskLine]
    """The data set's own copies, with their file names as ids."""


class Attempt(Struct, frozen=True):
    number: int
    family: str
    scenes: Sequence[int] = ()
    """The scenes that suit the family, by position in the brief."""
    task: TaskLine | None = None
    id: str = ""
    """The id of a given task."""


class Made(Struct, frozen=True):
    record: Record | None
    failures: list[str]
    """The cause of each draw that came to nothing."""
    pair: str = ""
    """Its scene and the signature of its goal."""
    complaint: str | None = None


class _DiscardedError(Exception):
    pass


class Maker(TaskJob):
    def __init__(self, settings: Settings, executor: Executor, brief: Brief) -> None:
        super().__init__(settings, executor)
        self._brief = brief
        self._stages: dict[str | int, Stage] = {}

    def __call__(self, attempt: Attempt) -> Made:
        chance = Random(f"{self._brief.seed}:{attempt.number}")
        if not attempt.scenes and attempt.task is None:
            return Made(None, ["bad_task"])
        failures: list[str] = []
        complaint = None
        for _ in range(1 if attempt.task else _DRAWS):
            scene = attempt.task or self._brief.scenes[chance.choice(attempt.scenes)]
            try:
                record, pair = self._make(scene, attempt, chance)
                return Made(record, failures, pair, complaint)
            except _DiscardedError as discarded:
                failures.append(str(discarded))
            except FaultError as fault:
                failures.append("rejected_by_simulator")
                complaint = str(fault)
        return Made(None, failures, complaint=complaint)

    def lost(self, attempt: Attempt) -> Made:
        return Made(None, ["worker_died"])

    def _stage(self, scene: TaskLine) -> Stage:
        if scene.id not in self._stages:
            if len(self._stages) >= _STAGES_KEPT:
                del self._stages[next(iter(self._stages))]
            instance = self.instances.scene(scene)
            self._stages[scene.id] = Stage(
                instance,
                load_recipes(instance.world.spec.folder, instance.world.name, self._brief.family_files),
                self.settings,
            )
        return self._stages[scene.id]

    def _make(self, scene: TaskLine, attempt: Attempt, chance: Random) -> tuple[Record, str]:
        stage, brief, is_given = self._stage(scene), self._brief, attempt.task is not None
        difficulty = DIFFICULTIES[brief.difficulty]
        sample = (
            _given(stage, scene)
            if is_given
            else stage.sample(stage.recipes.families[attempt.family], difficulty, chance)
        )
        if sample is None or (goal := sample.instance.goal) is None:
            raise _DiscardedError("bad_task" if is_given else "no_fitting_objects")
        instance, classes = sample.instance, sample.instance.scene.objects
        if brief.excluded and signature(goal, classes) in brief.excluded:
            raise _DiscardedError("excluded")
        run, assumptions = self._solved(sample, stage, is_given)
        split = brief.splitter.split(str(scene.id), attempt.family, goal, classes)
        handled = (name for outcome in run.outcomes for event in outcome.events for name in event[1:])
        if split != TEST and brief.splitter.mentions(handled, classes):
            raise _DiscardedError("uses_held_out_class")
        misses = near_misses(instance, run.actions, brief.near_misses, self.settings.simulator, chance)
        record = Record(
            id=attempt.id,
            scene=f"../{SCENE_FOLDER}/{scene.id}",
            changes=sample.changes,
            goal=sample.goal,
            family=attempt.family,
            split=split,
            instruction=sample.instruction,
            actions=run.actions,
            steps=narrate(run.actions, run.outcomes, stage.wording),
            validated_by=run.simulator.name,
            assumptions=assumptions,
            near_misses=misses if brief.near_misses else UNSET,
        )
        return record, f"{scene.id} {signature(goal)}"

    def _solved(self, sample: Sample, stage: Stage, is_given: bool) -> tuple[Run, list[str]]:
        """A drawn goal that is hard to plan tidily is cheaper to replace than to insist on."""
        instance, settings = sample.instance, self.settings
        if Run(instance, "builtin").progress.is_met():
            raise _DiscardedError("already_true")
        quick = replace(settings, planner="auto:quick") if settings.planner == "auto" else settings
        result = plan_instance(instance, quick, Policy(QUICK_SLICES, stage.recipes.restore))
        if is_given and result.status == "gave_up":
            result = plan_instance(instance, self.settings)
        if result.actions is None:
            raise _DiscardedError(result.status)
        run = Run(instance, settings.simulator).play(result.actions)
        if not is_given and _left_undone(run, stage.recipes.restore):
            raise _DiscardedError("untidy")
        return run, result.assumptions


def _given(stage: Stage, task: TaskLine) -> Sample | None:
    try:
        instance = stage.instance.changed(task.changes).with_goal(task.goal)
    except InputError:
        return None
    instruction = task.instruction or stage.wording.goal(instance.goal) if instance.goal is not None else ""
    return Sample(instance, task.changes or {"add": [], "remove": []}, task.goal, instruction)


def _left_undone(run: Run, words: Sequence[str]) -> bool:
    """Whether something that the goal does not name ends otherwise than it began, in one of these respects."""
    start, named = run.instance.simulator("builtin"), set(terms(run.progress.goal))
    undone = {fact for outcome in run.outcomes for fact in outcome.removed if fact[0] in words and fact[1] not in named}
    return any(start.holds(fact) and not run.simulator.holds(fact) for fact in undone)
