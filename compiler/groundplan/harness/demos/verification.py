"""`demos verify`: checks every file against the manifest and every record against a simulator."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.harness.demos.dataset import (
    DemoRecord,
    Manifest,
    StepRecord,
    check_options,
    read_manifest,
    read_shard,
    settings_for,
)
from groundplan.harness.demos.splits import SPLITS
from groundplan.harness.fingerprints import checksum
from groundplan.harness.jobs import WORKER_DIED, TaskJob, describe_failure
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.options import Settings
from groundplan.runtime.executor import Executor
from groundplan.validation.replay import Run

_CHUNK = 50


class Verification(Struct, frozen=True):
    """How many records were replayed, what is wrong with the data set, and which simulator judged it."""

    records: int
    problems: list[str]
    validated_by: str

    @property
    def passed(self) -> bool:
        return not self.problems


class _VerifyJob(TaskJob):
    """Answers with the first thing that is wrong with a record, or None."""

    def __call__(self, item: tuple[TaskLine, DemoRecord]) -> str | None:
        task, record = item
        try:
            problem = self._problem(task, record)
        except Exception as error:
            problem = describe_failure(error).removeprefix(f"{task.place}: ")
        return problem and f"{task.place} ({record.id}): {problem}"

    def lost(self, item: tuple[TaskLine, DemoRecord]) -> str | None:
        return f"{item[0].place}: {WORKER_DIED}"

    def _problem(self, task: TaskLine, record: DemoRecord) -> str | None:
        instance, simulator = self.instances.read(task), self.settings.simulator
        run = Run(instance, simulator).play(instance.read_actions(record.actions))
        if not (verdict := run.verdict()).passed:
            return verdict.reason
        if len(record.steps) != len(run.outcomes):
            return f"has {len(run.outcomes)} action(s) and describes {len(record.steps)}"
        # Two judges may settle a free choice differently, so changes are compared only with the one that saw them.
        for number, (step, outcome) in enumerate(zip(record.steps, run.outcomes, strict=True), 1):
            if record.validated_by == verdict.validated_by and step != StepRecord.of(outcome, step.sentence):
                return f"step {number} does not change the facts that it is said to"
        for miss in record.near_misses or ():
            if Run(instance, simulator).play(miss.actions).verdict().failed_step != miss.failed_step:
                return f"the near miss with {miss.mutation} does not fail at step {miss.failed_step}"
        for number, recovery in enumerate(record.recoveries or (), 1):
            before = record.actions[: recovery.after]
            is_accepted = Run(instance, simulator).play([*before, recovery.slip]).verdict().executable
            if is_accepted != (recovery.reason is None):
                return f"the slip of recovery {number} is {'accepted' if is_accepted else 'refused'}"
            program = [*before, *([recovery.slip] if is_accepted else []), *recovery.actions]
            if not (verdict := Run(instance, simulator).play(program).verdict()).passed:
                return f"recovery {number}: {verdict.reason}"
        for number, alternative in enumerate(record.alternatives or (), 1):
            if not (verdict := Run(instance, simulator).play(alternative.actions).verdict()).passed:
                return f"alternative {number}: {verdict.reason}"
        return None


def verify(folder: Path, settings: Settings, executor: Executor, on_progress: OnProgress | None) -> Verification:
    manifest = read_manifest(folder)
    check_options(folder, manifest, settings)
    settings = settings_for(folder, manifest, settings)
    problems = list(_file_problems(folder, manifest))

    def items() -> Iterator[tuple[TaskLine, DemoRecord]]:
        for name in filter(lambda name: (folder / name).is_file(), manifest.shards):
            try:
                yield from read_shard(folder, name)
            except InputError as error:
                problems.append(str(error))

    if not problems and (first := next(items(), None)):  # a missing simulator is bad input, not a bad data set
        InstanceReader(settings).scene(first[0]).simulator(settings.simulator)
    count = 0
    answers = executor.map(_VerifyJob(settings, executor), items(), _CHUNK)
    for problem in reporting(answers, manifest.count, on_progress):
        count += 1
        if problem:
            problems.append(problem)
    if count != manifest.count:
        problems.append(f"the manifest counts {manifest.count} record(s), and {count} were found")
    return Verification(count, list(dict.fromkeys(problems)), settings.simulator)


def _file_problems(folder: Path, manifest: Manifest) -> Iterator[str]:
    if not manifest.complete:
        yield "the data set is unfinished; `demos generate --resume` finishes it"
    for name, expected in manifest.checksums.items():
        if not (folder / name).is_file():
            yield f"{folder / name}: is missing"
        elif checksum((folder / name).read_bytes()) != expected:
            yield f"{folder / name}: does not match its checksum"
    for path in sorted(path for split in SPLITS for path in (folder / split).glob("*.jsonl")):
        if path.relative_to(folder).as_posix() not in manifest.checksums:
            yield f"{path}: is not in the manifest"
