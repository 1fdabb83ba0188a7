"""Measures the figures of docs/performance.md beside the peer, in one run. Exits 1 if a target is missed."""

import argparse
import compileall
import json
import operator
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import groundplan
from benchmarks.measuring import groundplan_command, peer_seconds_per_task
from benchmarks.workloads import Graph, enlarged, many_moves, small_goals
from groundplan.worlds.virtualhome.formats.eai import open_wheel

Figure = tuple[str, float, Callable[[float, float], bool], float, str]
"""What was measured, its value, how it must compare with the target, the target, and the raw numbers."""

AT_LEAST, AT_MOST = operator.ge, operator.le


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wheel", type=Path, help="the eai-eval wheel (default: pip downloads it)")
    parser.add_argument("--scene", type=Path, help="a full VirtualHome graph (default: one of EAI's)")
    parser.add_argument("--peer-every", type=int, default=1, help="time the peer on every Nth task only")
    options = parser.parse_args()
    compileall.compile_dir(Path(groundplan.__file__).parent, quiet=1)  # as pip does when it installs a wheel
    with TemporaryDirectory() as name, open_wheel(options.wheel) as wheel:
        folder = Path(name)
        tasks = groundplan.fetch("eai", folder / "eai", source=wheel.filename)
        path = options.scene or folder / "eai" / "scenes" / "27_2.json"
        scene = json.loads(path.read_text())
        peer = peer_seconds_per_task(wheel, folder, options.peer_every)
        print(
            f"peer: {peer:.3f} s a task; scene: {path.name}, {len(scene['nodes'])} nodes, {len(scene['edges'])} edges"
        )
        return report(
            [
                eai(tasks, peer),
                large_goal(path, scene, peer),
                quality(path, scene),
                scaling(scene, folder),
                demos(path, folder, peer),
            ]
        )


def report(measures: Iterable[Iterable[Figure]]) -> int:
    """Prints each figure as it comes, and returns the exit code."""
    missed = 0
    for label, value, meets, target, raw in chain.from_iterable(measures):
        missed += not meets(value, target)
        verdict = f"{'>=' if meets is AT_LEAST else '<='} {target:g}{'' if meets(value, target) else ' MISSED'}"
        print(f"{label:64} {value:7.2f}  {verdict:14} {raw}", flush=True)
    return int(missed > 0)


def eai(tasks: Path, peer: float) -> Iterator[Figure]:
    out = tasks.with_name("results.jsonl")
    seconds = median(groundplan_command("solve", tasks, "--out", out, "--jobs", 1).seconds for _ in range(3))
    results = [json.loads(line) for line in out.read_text().splitlines()]
    lengths = [len(result["actions"]) for result in results if result["status"] == "solved"]
    yield "EAI tasks solved", len(lengths), AT_LEAST, 341, f"of {len(results)}"
    yield "EAI mean length", sum(lengths) / len(lengths), AT_MOST, 3.8, "steps"
    yield "EAI pace, times the peer's", peer * len(results) / seconds, AT_LEAST, 10, f"{seconds:.2f} s in all"
    sample = [json.loads(line) for line in tasks.read_text().splitlines()[::17]]
    cold = median(
        groundplan_command("plan", tasks.parent / task["scene"], "--goal", json.dumps(task["goal"])).seconds
        for task in sample
    )
    yield "One cold plan, in peer tasks", cold / peer, AT_MOST, 2, f"{cold:.3f} s"


def large_goal(path: Path, scene: Graph, peer: float) -> Iterator[Figure]:
    goal = many_moves(scene, 40)
    seconds = groundplan_command("plan", path, "--goal", goal).seconds
    yield "Moving 40 objects, in peer tasks", seconds / peer, AT_MOST, 30, f"{seconds:.2f} s"
    yield "Moving 40 objects, steps", len(groundplan.plan(path, goal).actions or ()), AT_MOST, 160, ""


def quality(path: Path, scene: Graph) -> Iterator[Figure]:
    tasks = [{"scene": path, "goal": goal} for goal in small_goals(scene, 120)]
    pairs = zip(groundplan.solve(tasks), groundplan.solve(tasks, optimal=True), strict=True)
    lengths = [(len(ours.actions), len(best.actions)) for ours, best in pairs if ours.actions and best.actions]
    excess = 100 * (sum(ours / best for ours, best in lengths) / len(lengths) - 1)
    yield "Default plans above --optimal, mean %", excess, AT_MOST, 5, f"{len(lengths)} of {len(tasks)} goals"


def scaling(scene: Graph, folder: Path) -> Iterator[Figure]:
    goal, times, peaks = many_moves(scene, 3), [], []
    for factor in 1, 10:
        path = folder / f"times-{factor}.json"
        path.write_text(json.dumps(enlarged(scene, factor)))
        times.append(median(_seconds(groundplan.plan, path, goal) for _ in range(5)))
        peaks.append(_traced_peak(path, goal))
    yield (
        "Ten times the scene, time without start-up",
        times[1] / times[0],
        AT_MOST,
        12,
        f"{times[0]:.3f} s, {times[1]:.3f} s",
    )
    yield (
        "Ten times the scene, memory allocated",
        peaks[1] / peaks[0],
        AT_MOST,
        12,
        f"{peaks[0]:.1f} MiB, {peaks[1]:.1f} MiB",
    )


def demos(path: Path, folder: Path, peer: float) -> Iterator[Figure]:
    count = 3000
    seconds = groundplan_command("demos", "generate", path, "--count", count, "--out", folder / "demos").seconds
    yield (
        "Demonstrations on one core, times the peer's pace",
        peer * count / seconds,
        AT_LEAST,
        15,
        f"{count / seconds:.0f} a second",
    )


def _seconds(function: Callable[..., Any], *arguments: object) -> float:
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def _traced_peak(path: Path, goal: str) -> float:
    tracemalloc.start()
    groundplan.plan(path, goal)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / (1 << 20)


if __name__ == "__main__":
    sys.exit(main())
