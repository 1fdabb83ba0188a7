"""A worker's part of `demos generate`: from a numbered attempt to a validated record.

An attempt draws tasks from its family until one gives a record, a dozen times at most. Its random numbers come from
the seed and its own number alone. So the data does not depend on which worker ran it, and a run can resume at any
attempt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from msgspec import UNSET, Struct
from msgspec.structs import replace as amend

from groundplan.errors import FaultError, InputError
from groundplan.harness.demos.dataset import SCENE_FOLDER, DemoRecord, NearMiss, StepRecord
from groundplan.harness.demos.request import Request
from groundplan.harness.demos.sampling import DIFFICULTIES, Sample, SceneSampler
from groundplan.harness.demos.splits import TEST, Splitter, signature
from groundplan.harness.demos.wording import objects_of_steps
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import TaskJob, packed
from groundplan.harness.tasks import TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.program import NativeAction
from groundplan.options import Settings
from groundplan.planning.pipeline import plan_instance
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.planning.tidiness import left_undone
from groundplan.runtime.executor import Executor
from groundplan.validation.replay import Run

_DRAWS = 12
_MUTATIONS_TRIED = 60
_SAMPLERS_KEPT = 64


class DemoAttempt(Struct, frozen=True):
    """One try at a record. It has `scenes` to sample on, or a `task` of the user's, or neither if that was bad."""

    number: int
    family: str
    scenes: Sequence[int] = ()
    """The scenes that suit the family, as positions in the job's list."""
    task: TaskLine | None = None
    id: str = ""
    """The id of the user's task."""


class DemoResult(Struct, frozen=True):
    record: DemoRecord | None
    failures: list[str]
    """The cause of each draw that came to nothing."""
    pair: str = ""
    """The record's scene and the signature of its goal. No pair may be in two splits."""
    warning: str | None = None


class _DiscardedError(Exception):
    """A draw came to nothing. The message is the cause, as the manifest counts it."""


class DemoJob(TaskJob):
    def __init__(
        self, settings: Settings, executor: Executor, request: Request, scenes: list[TaskLine], splitter: Splitter
    ) -> None:
        """`scenes` are the data set's own copies, with their file names as ids."""
        super().__init__(settings, executor)
        self._request = amend(request, sources=(), excluded=())  # these may be large, and no worker reads them
        self._scenes = [packed(scene, executor) for scene in scenes]
        self._splitter = splitter
        self._samplers: dict[str | int, SceneSampler] = {}

    def __call__(self, attempt: DemoAttempt) -> DemoResult:
        if not attempt.scenes and attempt.task is None:
            return DemoResult(None, ["bad_task"])
        rng = Random(f"{self._request.seed}:{attempt.number}")
        failures: list[str] = []
        warning = None
        for _ in range(1 if attempt.task else _DRAWS):
            scene = attempt.task or self._scenes[rng.choice(attempt.scenes)]
            try:
                record, pair = self._draw(scene, attempt, rng)
                return DemoResult(record, failures, pair, warning)
            except _DiscardedError as discarded:
                failures.append(str(discarded))
            except FaultError as fault:
                failures.append("rejected_by_simulator")
                warning = str(fault)
        return DemoResult(None, failures, warning=warning)

    def lost(self, attempt: DemoAttempt) -> DemoResult:
        return DemoResult(None, ["worker_died"])

    def _sampler(self, scene: TaskLine) -> SceneSampler:
        if scene.id not in self._samplers:
            if len(self._samplers) >= _SAMPLERS_KEPT:
                del self._samplers[next(iter(self._samplers))]  # the oldest
            instance = self.instances.scene(scene)
            self._samplers[scene.id] = SceneSampler(instance, self._request.family_files, self.settings)
        return self._samplers[scene.id]

    def _draw(self, scene: TaskLine, attempt: DemoAttempt, rng: Random) -> tuple[DemoRecord, str]:
        """A record and its pair of scene and goal. Raises _DiscardedError if this draw gives none."""
        sampler, request, is_given = self._sampler(scene), self._request, attempt.task is not None

        # 1. Take the user's task, or sample one.
        if is_given:
            sample = _given(sampler, scene)
        else:
            sample = sampler.sample(sampler.family_file.families[attempt.family], DIFFICULTIES[request.difficulty], rng)
        if sample is None or (goal := sample.instance.goal) is None:
            raise _DiscardedError("bad_task" if is_given else "no_fitting_objects")
        instance, classes = sample.instance, sample.instance.scene.objects
        if self._splitter.excluded and signature(goal, classes) in self._splitter.excluded:
            raise _DiscardedError("excluded")

        # 2. Plan, and replay the plan to see what each step changes.
        run, assumptions = self._solve(instance, sampler.family_file.restore, is_given)

        # 3. Choose the split. Outside the test split, not even a step may handle a class that is held out.
        split = self._splitter.split(str(scene.id), attempt.family, goal, classes)
        if split != TEST and self._splitter.has_held_out_class(objects_of_steps(run.outcomes), classes):
            raise _DiscardedError("uses_held_out_class")

        # 4. Make the record, with a sentence for each step.
        sentences = map(sampler.wording.step, run.actions, run.outcomes)
        record = DemoRecord(
            id=attempt.id,
            scene=f"../{SCENE_FOLDER}/{scene.id}",
            changes=sample.changes,
            goal=sample.goal,
            family=attempt.family,
            split=split,
            instruction=sample.instruction,
            actions=run.actions,
            steps=list(map(StepRecord.of, run.outcomes, sentences)),
            validated_by=run.simulator.name,
            assumptions=assumptions,
            near_misses=self._near_misses(run, rng) if request.near_misses else UNSET,
        )
        return record, f"{scene.id} {signature(goal)}"

    def _solve(self, instance: Instance, restore: tuple[str, ...], is_given: bool) -> tuple[Run, list[str]]:
        """The replayed plan and its assumptions.

        A sampled goal gets only a quick search for a tidy plan, since drawing another is cheaper than a long search.
        A task of the user's cannot be replaced, so it gets what `plan --tidy` does, and its plan may be untidy.
        """
        if Run(instance, "builtin").progress.is_met():
            raise _DiscardedError("already_true")
        settings = replace(fitted(self.settings, instance.world), tidy=not self.settings.searcher)
        result = plan_instance(instance, settings, Policy(None if is_given else QUICK_SLICES, restore))
        if result.actions is None:
            raise _DiscardedError(result.status)
        run = Run(instance, settings.simulator).play(result.actions)
        if not is_given and left_undone(instance, run.outcomes, restore):
            raise _DiscardedError("untidy")
        return run, result.assumptions

    def _near_misses(self, run: Run, rng: Random) -> list[NearMiss]:
        """Programs with one step dropped, repeated or swapped, in which the simulator refuses a step."""
        found: list[NearMiss] = []
        simulator = fitted(self.settings, run.instance.world).simulator
        for mutation, program in _mutations(run.actions, rng):
            if len(found) == self._request.near_misses:
                break
            verdict = Run(run.instance, simulator).play(program).verdict()
            if verdict.failed_step and all(program != other.actions for other in found):
                found.append(NearMiss(mutation, program, verdict.failed_step, verdict.reason or ""))
        return found


def _given(sampler: SceneSampler, task: TaskLine) -> Sample | None:
    """The user's task in the form of a sample, or None if it cannot be read."""
    try:
        instance = sampler.instance.changed(task.changes).with_goal(task.goal)
        goal = instance.required_goal()
    except InputError:
        return None
    instruction = task.instruction or sampler.wording.goal(goal)
    return Sample(instance, task.changes or {"add": [], "remove": []}, task.goal, instruction)


def _mutations(actions: list[NativeAction], rng: Random) -> Iterator[tuple[str, list[NativeAction]]]:
    choices = [(kind, index) for kind in ("drop", "swap", "repeat") for index in range(len(actions))]
    for kind, index in rng.sample(choices, min(len(choices), _MUTATIONS_TRIED)):
        before, step, after = actions[:index], actions[index], actions[index + 1 :]
        if kind == "drop":
            yield f"step {index + 1} dropped", [*before, *after]
        elif kind == "repeat":
            yield f"step {index + 1} repeated", [*before, step, step, *after]
        elif after:
            yield f"steps {index + 1} and {index + 2} swapped", [*before, after[0], step, *after[1:]]
