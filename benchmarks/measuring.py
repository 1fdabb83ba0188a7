"""Timing whole commands, and the peer that every figure is a ratio to."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from select import select
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZipFile

from groundplan.planners.fast_downward import find_binary

_RESOURCES = "virtualhome_eval/resources/virtualhome"
_SECONDS_A_TURN = 1

# A child starts with its parent's peak memory, so commands are launched from a process that is still small.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
seconds = time.perf_counter() - started
print(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    """Of the process and its children."""
    mebibytes: float
    """The peak of the largest of them."""
    exit_code: int


def cost_of(command: Sequence[str], folder: Path | None = None, check: bool = True) -> Cost:
    """Runs a command in a new process. Start-up is included."""
    finished = subprocess.run([sys.executable, "-c", _LAUNCHER, *command], cwd=folder, capture_output=True, check=True)
    seconds, cpu_seconds, peak, code = map(float, finished.stdout.split())
    if code and check:
        raise RuntimeError(f"exit code {code:g}: {' '.join(command)}\n{finished.stderr.decode()[-2000:]}")
    return Cost(seconds, cpu_seconds, peak / (1 << (20 if sys.platform == "darwin" else 10)), int(code))


def time_in_turns(command: Sequence[str], interlude: Callable[[], object], cpu: bool) -> float:
    """The seconds that a command takes, if it is paused once a second for an interlude. The pauses are left out."""
    ended, held_open = os.pipe()
    with TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, pass_fds=[held_open])
        os.close(held_open)
        while not select([ended], [], [], _SECONDS_A_TURN)[0]:
            os.kill(child.pid, signal.SIGSTOP)
            paused = time.perf_counter()
            try:
                interlude()
            finally:
                started += time.perf_counter() - paused
                os.kill(child.pid, signal.SIGCONT)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        os.close(ended)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            raise RuntimeError(f"exit code {child.returncode}: {' '.join(command)}\n{errors.read().decode()[-2000:]}")
    return usage.ru_utime + usage.ru_stime if cpu else seconds


def python_module(name: str, *arguments: object) -> list[str]:
    return [sys.executable, "-m", name, *map(str, arguments)]


def groundplan_command(*arguments: object) -> Cost:
    return cost_of(python_module("groundplan", *arguments))


def json_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def lama_first(domain: str, problem: str) -> list[str]:
    """The command for Fast Downward's own driver."""
    driver = os.fspath(_fast_downward().parents[3] / "fast-downward.py")
    return [sys.executable, driver, "--overall-time-limit", "120", "--alias", "lama-first", domain, problem]


def lama_first_search() -> list[str]:
    """The command with which that driver starts the search. It reads the translated task from standard input."""
    sys.path.append(os.fspath(_fast_downward().parents[3]))
    arguments = import_module("driver.aliases").ALIASES["lama-first"]
    return [os.fspath(_fast_downward()), *("".join(argument.split()) for argument in arguments)]


def _fast_downward() -> Path:
    binary = find_binary()
    if binary is None:
        raise RuntimeError("the benchmarks need Fast Downward")
    return binary


def peer_problems(wheel: ZipFile, folder: Path, every: int) -> tuple[str, list[str]]:
    """EAI's hand-written domain and pre-cut problems."""
    names = sorted(name for name in wheel.namelist() if name.startswith(f"{_RESOURCES}/problem_pddl/"))
    domain = wheel.extract(f"{_RESOURCES}/virtualhome.pddl", folder)
    return domain, [wheel.extract(name, folder) for name in names[::every]]
