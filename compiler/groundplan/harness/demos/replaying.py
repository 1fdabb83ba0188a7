"""Replays stored records, for the exports and the page.

The judges have become stricter since version 1 of the format: Unity's, for one, no longer lets the agent look at a
thing from afar. So that such a data set still opens whole, a record of version 1 that its own target refuses is
replayed in the world's laxer simulator.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from groundplan.errors import InputError, logger
from groundplan.harness.demos.dataset import DemoRecord, Manifest, settings_for, stored_records
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.instances.instance import Instance
from groundplan.options import Settings
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import HasLaxerTarget

ONLY_IN_LAXER = "it is valid only in the world's laxer simulator"


def laxer_instance(instance: Instance, record: DemoRecord) -> Instance | None:
    """Where the record may be replayed if its own target refuses it."""
    if record.is_of_version_1 and isinstance(instance.world, HasLaxerTarget) and (laxer := instance.world.laxer()):
        return replace(instance, world=laxer)
    return None


class Replayer:
    """It warns of the first record that needs the laxer simulator."""

    def __init__(self, folder: Path, manifest: Manifest, settings: Settings) -> None:
        self._reader, self._simulator = InstanceReader(settings_for(folder, manifest, settings)), settings.simulator
        self._has_warned = False

    def replayed(self, task: TaskLine, record: DemoRecord) -> Run:
        """Raises InputError unless the record's program reaches its goal."""
        instance = self._reader.read(task)
        run = Run(instance, self._simulator).play(record.actions)
        if (verdict := run.verdict()).passed:
            return run
        laxer = laxer_instance(instance, record)
        if laxer is None or not (run := Run(laxer, self._simulator).play(record.actions)).verdict().passed:
            raise InputError(f"{task.place}: does not replay: {verdict.reason}")
        if not self._has_warned:
            logger.warning(
                "%s: %s, so %s; `demos verify` counts such records", task.place, verdict.reason, ONLY_IN_LAXER
            )
            self._has_warned = True
        return run


def replayed_records(folder: Path, manifest: Manifest, settings: Settings) -> Iterator[tuple[DemoRecord, Run]]:
    replayer = Replayer(folder, manifest, settings)
    for task, record in stored_records(folder, manifest):
        yield record, replayer.replayed(task, record)
