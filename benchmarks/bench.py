"""What the parts of the benchmark share. Each thing is made when a part first asks for it."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import groundplan
from benchmarks.measuring import Cost, cost_of, groundplan_command, json_lines, lama_first, peer_problems, python_module
from groundplan.worlds.virtualhome.formats.eai import open_wheel


@dataclass
class Bench:
    """The fields are the flags of `benchmarks.run`."""

    wheel: Path | None
    scenes: list[Path] | None
    peer_every: int
    share: float
    cpu: bool
    _opened: ExitStack = field(default_factory=ExitStack)

    def close(self) -> None:
        self._opened.close()

    def time_of(self, cost: Cost) -> float:
        return cost.cpu_seconds if self.cpu else cost.seconds

    def seconds(self, *arguments: object, runs: int = 1) -> float:
        """The median time of a groundplan command."""
        return median(self.time_of(groundplan_command(*arguments)) for _ in range(runs))

    @cached_property
    def folder(self) -> Path:
        return Path(self._opened.enter_context(TemporaryDirectory()))

    @cached_property
    def eai_tasks(self) -> Path:
        return groundplan.fetch("eai", self.folder / "eai", source=self._archive.filename)

    @cached_property
    def apartments(self) -> list[Path]:
        """Those that were given, or else the scenes of four of EAI's tasks."""
        return self.scenes or [self.eai_tasks.parent / task["scene"] for task in json_lines(self.eai_tasks)[::100]]

    @cached_property
    def peer(self) -> float:
        """The seconds that stock Fast Downward takes for a task. It solves nearly all, and the others count too."""
        domain, problems = self._peer_files
        costs = [cost_of(lama_first(domain, problem), self.folder, check=False) for problem in problems]
        if all(cost.exit_code for cost in costs):
            raise RuntimeError("the peer solved no task")
        return sum(map(self.time_of, costs)) / len(problems)

    @cached_property
    def warm_peer(self) -> float:
        """The same with the translator kept in one process, whose start-up is left out."""
        domain, problems = self._peer_files
        first = python_module("benchmarks.warm_peer", domain, problems[0])
        return (self.time_of(cost_of([*first, *problems])) - self.time_of(cost_of(first))) / len(problems)

    @cached_property
    def _archive(self) -> ZipFile:
        return self._opened.enter_context(open_wheel(self.wheel))

    @cached_property
    def _peer_files(self) -> tuple[str, list[str]]:
        return peer_problems(self._archive, self.folder, self.peer_every)
