"""`demos verify`: checks every file against the manifest and every record against a simulator."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError, logger
from groundplan.harness.demos.dataset import (
    DemoRecord,
    Manifest,
    StepRecord,
    check_options,
    read_manifest,
    read_shard,
    settings_for,
)
from groundplan.harness.demos.replaying import ONLY_IN_LAXER, laxer_instance
from groundplan.harness.demos.splits import SPLITS
from groundplan.harness.fingerprints import checksum
from groundplan.harness.jobs import WORKER_DIED, TaskJob, describe_failure
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.program import ProgramItem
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


class _Finding(Struct, frozen=True):
    text: str
    is_problem: bool = True
    """Otherwise the record is sound, and a judge that was corrected since version 1 only sees it differently."""


class _VerifyJob(TaskJob):
    """Answers with the first thing that is wrong with a record, or None."""

    def __call__(self, item: tuple[TaskLine, DemoRecord]) -> _Finding | None:
        task, record = item
        try:
            finding = self._finding(self.instances.read(task), record)
        except Exception as error:
            finding = _Finding(describe_failure(error).removeprefix(f"{task.place}: "))
        return finding and replace(finding, text=f"{task.place} ({record.id}): {finding.text}")

    def lost(self, item: tuple[TaskLine, DemoRecord]) -> _Finding | None:
        return _Finding(f"{item[0].place}: {WORKER_DIED}")

    def _finding(self, instance: Instance, record: DemoRecord) -> _Finding | None:
        program = instance.read_actions(record.actions)
        run = self._run(instance, program)
        if not (verdict := run.verdict()).passed:
            laxer = laxer_instance(instance, record)
            if laxer and self._run(laxer, program).verdict().passed:
                return _Finding(f"{verdict.reason}, so {ONLY_IN_LAXER}", is_problem=False)
            return _Finding(str(verdict.reason))
        if len(record.steps) != len(run.outcomes):
            return _Finding(f"has {len(run.outcomes)} action(s) and describes {len(record.steps)}")
        if text := next(self._misdescriptions(run, record), None):
            return _Finding(text, is_problem=not record.is_of_version_1)
        text = next(self._failing_extras(instance, record), None)
        return _Finding(text) if text else None

    def _run(self, instance: Instance, program: Sequence[ProgramItem]) -> Run:
        return Run(instance, self.settings.simulator).play(program)

    def _misdescriptions(self, run: Run, record: DemoRecord) -> Iterator[str]:
        """Where the record's account of what the simulator does is not what it does."""
        # Two judges may settle a free choice differently, so changes are compared only with the one that saw them.
        for number, (step, outcome) in enumerate(zip(record.steps, run.outcomes, strict=True), 1):
            if record.validated_by == run.simulator.name and step != StepRecord.of(outcome, step.sentence):
                yield f"step {number} does not change the facts that it is said to"
        for miss in record.near_misses or ():
            if self._run(run.instance, miss.actions).verdict().failed_step != miss.failed_step:
                yield f"the near miss with {miss.mutation} does not fail at step {miss.failed_step}"

    def _failing_extras(self, instance: Instance, record: DemoRecord) -> Iterator[str]:
        for number, recovery in enumerate(record.recoveries or (), 1):
            before = record.actions[: recovery.after]
            is_accepted = self._run(instance, [*before, recovery.slip]).verdict().executable
            if is_accepted != (recovery.reason is None):
                yield f"the slip of recovery {number} is {'accepted' if is_accepted else 'refused'}"
            program = [*before, *([recovery.slip] if is_accepted else []), *recovery.actions]
            if not (verdict := self._run(instance, program).verdict()).passed:
                yield f"recovery {number}: {verdict.reason}"
        for number, alternative in enumerate(record.alternatives or (), 1):
            if not (verdict := self._run(instance, alternative.actions).verdict()).passed:
                yield f"alternative {number}: {verdict.reason}"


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
    count, outdated = 0, list[str]()
    answers = executor.map(_VerifyJob(settings, executor), items(), _CHUNK)
    for finding in reporting(answers, manifest.count, on_progress):
        count += 1
        if finding:
            (problems if finding.is_problem else outdated).append(finding.text)
    if outdated:
        message = (
            "the judge has been corrected since %d record(s) were made, and sees them differently; the first is %s"
        )
        logger.warning(message, len(outdated), outdated[0])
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
