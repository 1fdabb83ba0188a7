"""Timing whole commands, and the peer that every figure is a ratio to."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from groundplan.planners.fast_downward import find_binary

_RESOURCES = "virtualhome_eval/resources/virtualhome"

# A child starts with its parent's peak memory, so commands are launched from a process that is still small.
_LAUNCHER = """
import os, subprocess, sys, time
started = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - started, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


def groundplan_command(*arguments: object) -> Cost:
    """One command in a new process, start-up included."""
    command = [sys.executable, "-m", "groundplan", *map(str, arguments)]
    seconds, peak, code = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *command], text=True).split()
    if int(code):
        raise RuntimeError(f"exit code {code}: {' '.join(command)}")
    return Cost(float(seconds), int(peak) / (1 << (20 if sys.platform == "darwin" else 10)))


def lama_first(domain: str, problem: str) -> list[str]:
    """The command for Fast Downward's own driver."""
    binary = find_binary()
    if binary is None:
        raise RuntimeError("the benchmarks need Fast Downward")
    driver = os.fspath(binary.parents[3] / "fast-downward.py")
    return [sys.executable, driver, "--overall-time-limit", "120", "--alias", "lama-first", domain, problem]


def peer_problems(wheel: ZipFile, folder: Path, every: int) -> tuple[str, list[str]]:
    """EAI's hand-written domain and pre-cut problems."""
    names = sorted(name for name in wheel.namelist() if name.startswith(f"{_RESOURCES}/problem_pddl/"))
    domain = wheel.extract(f"{_RESOURCES}/virtualhome.pddl", folder)
    return domain, [wheel.extract(name, folder) for name in names[::every]]


def peer_seconds_per_task(wheel: ZipFile, folder: Path, every: int) -> float:
    domain, problems = peer_problems(wheel, folder, every)
    started = time.perf_counter()
    for problem in problems:
        subprocess.run(lama_first(domain, problem), cwd=folder, capture_output=True, check=False)
    return (time.perf_counter() - started) / len(problems)
