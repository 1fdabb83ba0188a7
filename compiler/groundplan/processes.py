"""Runs a child under time and memory limits that cover all its descendants, and leaves none behind."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import psutil
from msgspec import Struct

_LONGEST_PAUSE = 0.05
_LOG_TAIL_BYTES = 1 << 16


class Usage(Struct, frozen=True):
    exceeded: Literal["time", "memory"] | None
    peak_memory: int
    """The most resident memory seen in the whole tree at one sampling, in bytes."""


class Finished(Struct, frozen=True):
    usage: Usage
    exit_code: int
    output: str
    """The end of what it printed."""

    def last_words(self) -> str:
        lines = [line.strip() for line in self.output.splitlines() if line.strip()]
        return " | ".join(lines[-3:])[-500:] or "it printed nothing"


def supervise(pid: int, has_ended: Callable[[float], bool], deadline: float, memory: int | None) -> Usage:
    """Watches a child that leads its own process group. `has_ended` may wait for the seconds it is given."""
    tree: set[psutil.Process] = set()
    peak, pause = 0, 0.004
    try:
        while not has_ended(max(0.0, min(pause, deadline - time.monotonic()))):
            peak = max(peak, _resident_memory(pid, tree))
            if memory is not None and peak > memory:
                return Usage("memory", peak)
            if time.monotonic() >= deadline:
                return Usage("time", peak)
            pause = min(pause * 1.3, _LONGEST_PAUSE)
        return Usage(None, peak)
    finally:
        _resident_memory(pid, tree)  # it also finds the newest descendants
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        for process in tree:  # those that left the group
            with suppress(psutil.Error, OSError):
                if hasattr(os, "killpg") and os.getpgid(process.pid) == process.pid and process.is_running():
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()


def _resident_memory(pid: int, tree: set[psutil.Process]) -> int:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        tree.update([root, *root.children(recursive=True)])
    total = 0
    for process in list(tree):
        try:
            total += process.memory_info().rss
        except psutil.Error:
            tree.discard(process)
    return total


def _limit_processor_time(pid: int, deadline: float) -> None:
    """Ends a busy child even if this process is killed before it can do so. Only Linux has the call."""
    seconds = (deadline - time.monotonic() + 1) * (os.cpu_count() or 1)
    with suppress(AttributeError, OSError, OverflowError, ValueError, psutil.Error):
        process = psutil.Process(pid)
        process.rlimit(psutil.RLIMIT_CPU, (max(1, round(seconds)), process.rlimit(psutil.RLIMIT_CPU)[1]))


def run_limited(
    command: Sequence[str], folder: Path, deadline: float, memory: int | None, stdin: str | None = None
) -> Finished:
    """Raises OSError if the command cannot be started."""
    log_path = folder / "planner.log"
    # A fixed hash seed makes planners written in Python repeatable.
    variables = {**os.environ, "PYTHONHASHSEED": "0", "TMPDIR": str(folder)}
    with log_path.open("w+b") as log, (folder / stdin if stdin else Path(os.devnull)).open("rb") as source:
        with subprocess.Popen(
            command, cwd=folder, env=variables, stdin=source, stdout=log, stderr=log, start_new_session=True
        ) as child:

            def has_ended(seconds: float) -> bool:
                with suppress(subprocess.TimeoutExpired):
                    child.wait(seconds)
                return child.returncode is not None

            try:
                _limit_processor_time(child.pid, deadline)
                usage = supervise(child.pid, has_ended, deadline, memory)
            finally:
                child.kill()  # or an interrupted clean-up would wait for it
        log.seek(max(0, log.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES))
        return Finished(usage, child.returncode, log.read().decode(errors="replace"))
