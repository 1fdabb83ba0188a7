"""What the parts of the benchmark share. Each thing is made when a part first asks for it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

import groundplan
from benchmarks.measuring import Cost, cost_of, json_lines, lama_first, peer_problems, python_module, time_in_turns
from groundplan.worlds.virtualhome.formats.eai import open_wheel

_ANSWERS = (0, 10, 11, 12)
"""Fast Downward's exit codes for a plan, and for finding that there is none."""


class Timing(NamedTuple):
    seconds: float
    peer: float
    """The seconds that the peer took for a task, at that time."""

    @property
    def in_peer_tasks(self) -> float:
        return self.seconds / self.peer

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, the peer {self.peer:.3f} s"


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

    def beside_peer(self, *commands: Sequence[object]) -> Timing:
        """The mean time of some groundplan commands, and that of the peer meanwhile.

        A machine's speed may drift from second to second. So the peer solves one task before and after each command,
        and one more for each second of it, while the command is paused.
        """
        peer_times: list[float] = []

        def interlude() -> None:
            peer_times.append(self._peer_time(next(self._problems_in_turn)))

        interlude()
        times = []
        for arguments in commands:
            times.append(time_in_turns(python_module("groundplan", *arguments), interlude, self.cpu))
            interlude()
        return Timing(mean(times), mean(peer_times))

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
        return mean(map(self._peer_time, self._peer_files[1]))

    @cached_property
    def warm_peer(self) -> float:
        """The same with the translator kept in one process, whose start-up is left out."""
        domain, problems = self._peer_files
        first = python_module("benchmarks.warm_peer", domain, problems[0])
        return (self.time_of(cost_of([*first, *problems])) - self.time_of(cost_of(first))) / len(problems)

    def _peer_time(self, problem: str) -> float:
        cost = cost_of(lama_first(self._peer_files[0], problem), self.folder, check=False)
        if cost.exit_code not in _ANSWERS:
            raise RuntimeError(f"the peer ended with code {cost.exit_code} on {problem}")
        return self.time_of(cost)

    @cached_property
    def _problems_in_turn(self) -> Iterator[str]:
        problems = self._peer_files[1]
        return cycle(Random(0).sample(problems, len(problems)))

    @cached_property
    def _archive(self) -> ZipFile:
        return self._opened.enter_context(open_wheel(self.wheel))

    @cached_property
    def _peer_files(self) -> tuple[str, list[str]]:
        return peer_problems(self._archive, self.folder, self.peer_every)
