"""A worker's part of `demos generate`: from a numbered attempt to a validated record.

An attempt draws tasks from its family until one gives a record, two dozen times at most. Its random numbers come from
the seed and its own number alone. So the data does not depend on which worker ran it, and a run can resume at any
attempt.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace as amend

from groundplan.errors import FaultError, InputError
from groundplan.goals.progress import is_met
from groundplan.harness.demos import extras
from groundplan.harness.demos.dataset import SCENE_FOLDER, DemoRecord, StepRecord
from groundplan.harness.demos.expectations import Expectations
from groundplan.harness.demos.families import Phrasing, TaskSchema
from groundplan.harness.demos.instructions import Instruction, held_out_wordings
from groundplan.harness.demos.request import GIVEN, Request
from groundplan.harness.demos.sampling import DIFFICULTIES, SceneSampler
from groundplan.harness.demos.splits import TEST, Splitter, signature
from groundplan.harness.demos.variety import shape
from groundplan.harness.demos.wording import objects_of_steps
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import TaskJob, packed
from groundplan.harness.tasks import TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.program import NativeAction
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.planning.solving import plan_within_budget
from groundplan.planning.tidiness import left_undone
from groundplan.runtime.executor import Executor
from groundplan.validation.replay import Run

_DRAWS = 24
_MOST_SEARCHES = 4
"""Of the draws of one attempt, so many may fail at planning, which costs far more than drawing does."""
_SAMPLERS_KEPT = 128
_PLANS_KEPT = 512

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class DemoAttempt(Struct, frozen=True):
    """One try at a record. It has a `scene` to sample on, or a `task` of the user's, or neither if that was bad."""

    number: int
    family: str
    scene: int | None = None
    """A position in the job's list."""
    task: TaskLine | None = None
    id: str = ""
    """The id of the user's task."""


class DemoResult(Struct, frozen=True):
    record: DemoRecord | None
    failures: list[str]
    """The cause of each draw that came to nothing."""
    pair: str = ""
    """The record's scene and the signature of its goal. No pair may be in two splits."""
    shape: str = ""
    warning: str | None = None


class _Task(Struct, frozen=True):
    """What is to be demonstrated, sampled or given."""

    instance: Instance
    changes: Any
    goal: str
    split: str
    instruction: Instruction
    parts: list[str] = []
    expectations: Expectations = Expectations()
    may_relax: bool = True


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
        self._solved: dict[Hashable, Result] = {}

    def __call__(self, attempt: DemoAttempt) -> DemoResult:
        scene = attempt.task if attempt.scene is None else self._scenes[attempt.scene]
        if scene is None:
            return DemoResult(None, ["bad_task"])
        rng = Random(f"{self._request.seed}:{attempt.number}")
        failures: list[str] = []
        warning, searches = None, 0
        while len(failures) < (1 if attempt.task else _DRAWS) and searches < _MOST_SEARCHES:
            try:
                task = self._users_task(scene, attempt) if attempt.task else self._sampled(scene, attempt, rng)
                searches += 1
                record, goal = self._record(task, scene, attempt, rng), task.instance.required_goal()
                return DemoResult(record, failures, f"{scene.id} {signature(goal)}", shape(goal), warning)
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
            sampler = SceneSampler(self.instances.scene(scene), self._request.family_files, self.settings)
            _keep(self._samplers, scene.id, sampler, _SAMPLERS_KEPT)
        return self._samplers[scene.id]

    def _sampled(self, scene: TaskLine, attempt: DemoAttempt, rng: Random) -> _Task:
        request = self._request
        sample = self._sampler(scene).sample(attempt.family, DIFFICULTIES[request.difficulty], rng, request.turned_off)
        if sample is None:
            raise _DiscardedError("no_fitting_objects")
        instructor = sample.instructor
        parts = [part.name for part in instructor.parts.values()] if instructor.family.parts else []
        split = self._split(sample.instance, scene, [attempt.family, *parts])

        def pool(family: TaskSchema) -> Sequence[Phrasing]:
            if not request.held_out_wordings:
                return family.wordings
            held_out = held_out_wordings(family, request.seed)
            return [wording for wording in family.wordings if (wording in held_out) == (split == TEST)]

        if (instruction := instructor.instruction(pool, rng)) is None:
            raise _DiscardedError("no_fitting_wording")
        return _Task(
            instance=sample.instance,
            changes=sample.changes,
            goal=sample.goal,
            split=split,
            instruction=instruction,
            parts=parts,
            expectations=sample.expectations,
            may_relax=any(part.family.may_relax for part in instructor.parts.values()),
        )

    def _users_task(self, line: TaskLine, attempt: DemoAttempt) -> _Task:
        sampler = self._sampler(line)
        try:
            instance = sampler.instance.changed(line.changes).with_goal(line.goal)
            instance.required_goal()
        except InputError:
            raise _DiscardedError("bad_task") from None
        split = self._split(instance, line, [attempt.family])
        instruction = Instruction(line.instruction, GIVEN) if line.instruction else sampler.statement(instance)
        return _Task(instance, line.changes or {"add": [], "remove": []}, line.goal, split, instruction)

    def _split(self, instance: Instance, scene: TaskLine, families: Sequence[str]) -> str:
        """Raises _DiscardedError for a task that is to be in none."""
        goal, classes = instance.required_goal(), instance.scene.objects
        if self._splitter.excluded and signature(goal, classes) in self._splitter.excluded:
            raise _DiscardedError("excluded")
        if is_met(goal, instance.simulator("builtin").holds):
            raise _DiscardedError("already_true")
        return self._splitter.split(str(scene.id), families, goal, classes)

    def _record(self, task: _Task, scene: TaskLine, attempt: DemoAttempt, rng: Random) -> DemoRecord:
        sampler, instance, is_given = self._sampler(scene), task.instance, attempt.task is not None
        restore = sampler.family_file.restore
        quick = Policy(QUICK_SLICES, restore, may_relax=task.may_relax)

        # 1. Plan. A sampled goal gets only a quick search, since drawing another is cheaper than a long one. A task of
        #    the user's cannot be replaced, so it gets all that `plan --tidy` does, and its plan may be untidy.
        if is_given:
            result, run = self._plan(instance, Policy(restore=restore))
        else:
            result, run = self._plan_once(instance, quick, (scene.id, task.goal, *task.changes["add"]))
        if run is None:
            raise _DiscardedError(result.status)

        # 2. Refuse a plan that would teach the wrong thing, going by what each of its steps changes.
        if not is_given and left_undone(instance, run.outcomes, restore):
            raise _DiscardedError("untidy")
        if objection := task.expectations.objection(instance.required_goal(), run, task.may_relax):
            raise _DiscardedError(objection)
        if self._leaks(task.split, run):
            raise _DiscardedError("uses_held_out_class")

        # 3. Make the record, with a sentence for each step.
        return DemoRecord(
            id=attempt.id,
            scene=f"../{SCENE_FOLDER}/{scene.id}",
            changes=task.changes,
            goal=task.goal,
            family=attempt.family,
            parts=task.parts,
            split=task.split,
            instruction=task.instruction.text,
            style=task.instruction.style,
            actions=run.actions,
            steps=list(map(StepRecord.of, run.outcomes, sampler.wording.steps(run))),
            validated_by=run.simulator.name,
            assumptions=result.assumptions,
            expert=result.expert,
            **self._extras(instance, run.actions, task.split, result.assumptions, quick, rng),
        )

    def _plan(self, instance: Instance, policy: Policy) -> tuple[Result, Run | None]:
        """The expert's answer, with a replay of its program if it has one."""
        result, _, run = plan_within_budget(instance, fitted(self._expert_settings, instance.world), policy)
        if run is None and result.actions is not None:
            run = self._replay(instance, result.actions)
        return result, run

    def _plan_once(self, instance: Instance, policy: Policy, task: Hashable) -> tuple[Result, Run | None]:
        """On a small scene, many draws repeat an earlier task. Only the caller can tell that its record was kept."""
        if result := self._solved.get((task, policy)):
            return result, self._replay(instance, result.actions or ())
        result, run = self._plan(instance, policy)
        if run is not None:
            _keep(self._solved, (task, policy), result, _PLANS_KEPT)
        return result, run

    def _replay(self, instance: Instance, actions: Sequence[NativeAction]) -> Run:
        return Run(instance, fitted(self.settings, instance.world).simulator).play(actions)

    @cached_property
    def _expert_settings(self) -> Settings:
        return replace(self.settings, tidy=not self.settings.searcher)

    def _leaks(self, split: str, run: Run) -> bool:
        """Outside the test split, not even a step may handle a class that is held out."""
        handled = objects_of_steps(run.outcomes)
        return split != TEST and self._splitter.has_held_out_class(handled, run.instance.scene.objects)

    def _extras(
        self,
        instance: Instance,
        actions: list[NativeAction],
        split: str,
        assumptions: Sequence[str],
        policy: Policy,
        rng: Random,
    ) -> dict[str, Any]:
        """The keys of the record that were asked for."""
        request, simulator = self._request, fitted(self.settings, instance.world).simulator
        if not (request.near_misses or request.recoveries or request.alternatives):
            return {}

        def expert(other: Instance) -> list[NativeAction] | None:
            """Its plan, if that is as fit for the record as the record's own."""
            result, way = self._plan(other, policy)
            if way is None or not set(result.assumptions) <= set(assumptions):
                return None
            is_unfit = self._leaks(split, way) or left_undone(other, way.outcomes, policy.restore or ())
            return None if is_unfit else result.actions

        run, keys = self._replay(instance, actions), dict[str, Any]()
        if request.near_misses:
            keys["near_misses"] = extras.near_misses(run, request.near_misses, simulator, rng)
        if request.recoveries:
            keys["recoveries"] = extras.recoveries(run, request.recoveries, simulator, expert, rng)
        if request.alternatives:
            keys["alternatives"] = extras.alternatives(run, request.alternatives, expert, rng)
        return keys


def _keep(kept: dict[_Key, _Value], key: _Key, value: _Value, most: int) -> None:
    """The oldest makes room, if need be."""
    if len(kept) >= most:
        del kept[next(iter(kept))]
    kept[key] = value
