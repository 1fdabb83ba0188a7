"""Seeded goals in one VirtualHome apartment: a large one, many small ones, and one in ten times the scene."""

import json
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import groundplan
from benchmarks.bench import Bench
from benchmarks.run import AT_MOST, Figure
from benchmarks.workloads import Graph, enlarged, many_moves, small_goals


def figures(bench: Bench) -> Iterator[Figure]:
    path = bench.apartments[0]
    scene = json.loads(path.read_text())
    yield "Nodes of the apartment", len(scene["nodes"]), None, 0, f"{path.name}, {len(scene['edges'])} edges"
    yield from _large_goal(bench, path, scene)
    yield from _quality(path, scene)
    yield from _memory(scene, bench.folder)


def _large_goal(bench: Bench, path: Path, scene: Graph) -> Iterator[Figure]:
    goal = many_moves(scene, 40)
    timing = bench.beside_peer(*[["plan", path, "--goal", goal]] * 3)
    yield "Moving 40 objects, in peer tasks", timing.in_peer_tasks, AT_MOST, 30, str(timing)
    yield "Moving 40 objects, steps", len(groundplan.plan(path, goal).actions or ()), AT_MOST, 160, ""


def _quality(path: Path, scene: Graph) -> Iterator[Figure]:
    tasks = [{"scene": path, "goal": goal} for goal in small_goals(scene, 120)]
    pairs = zip(groundplan.solve(tasks), groundplan.solve(tasks, optimal=True), strict=True)
    lengths = [(len(ours.actions), len(best.actions)) for ours, best in pairs if ours.actions and best.actions]
    excess = 100 * (sum(ours / best for ours, best in lengths) / len(lengths) - 1)
    yield "Default plans above --optimal, mean %", excess, AT_MOST, 5, f"{len(lengths)} of {len(tasks)} goals"


def _memory(scene: Graph, folder: Path) -> Iterator[Figure]:
    goal, peaks = many_moves(scene, 3), []
    for factor in 1, 10:
        path = folder / f"times-{factor}.json"
        path.write_text(json.dumps(enlarged(scene, factor)))
        peaks.append(_traced_peak(path, goal))
    small, large = peaks
    yield "Ten times the scene, memory allocated", large / small, AT_MOST, 12, f"{small:.1f} MiB, {large:.1f} MiB"


def _traced_peak(path: Path, goal: str) -> float:
    tracemalloc.start()
    groundplan.plan(path, goal)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / (1 << 20)
