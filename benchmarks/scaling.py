"""How the time to plan grows with the scene, in every world, and with the goal.

Each time is processor time in this process, from the scene's file to a validated program, so start-up is left out.
"""

import json
import random
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import groundplan
from benchmarks import large_scenes
from benchmarks.bench import Bench
from benchmarks.large_scenes import Document
from benchmarks.run import AT_MOST, Figure
from benchmarks.workloads import enlarged, many_moves
from groundplan.io.resources import SCENES
from groundplan.passes import reuse

BREAKFAST = "filled_with(Mug, coffee) and cooked(BreadSliced) and on(BreadSliced, Plate) and clean(Plate)"

_Task = tuple[Path, str]
_Enlarge = Callable[[Document, int], Document]

# The goals name classes, so they have more alternatives in the larger scene.
_CASES: dict[str, tuple[str, _Enlarge, str]] = {
    "VirtualHome": (
        "virtualhome/apartment.json",
        enlarged,
        "on(plate, coffeetable) and clean(plate) and inside(mug, microwave) and switched_on(tv) and sitting(sofa)",
    ),
    "THOR": ("thor/kitchen.json", large_scenes.thor, BREAKFAST),
    "Arena": (
        "arena/stocked_office.json",
        large_scenes.arena,
        "hot(Bowl_01) and on(Apple, FoodPlate_01) and filled_with(CoffeeMug_Yellow, coffee)",
    ),
    "MCS": ("mcs/playroom.json", large_scenes.mcs, "inside(soccer_ball, chest_1) and holding(apple_1)"),
    "ALFWorld": (
        "alfworld/kitchen.json",
        large_scenes.alfworld,
        "hot(egg) and inside(egg, diningtable) and clean(mug) and inside(mug, cabinet)",
    ),
}
_RUNS = 5
_FEW_MOVES, _APARTMENTS = 40, 5


def figures(bench: Bench) -> Iterator[Figure]:
    for world, (name, enlarge, goal) in _CASES.items():
        yield _ten_times(world, SCENES / name, enlarge, goal, bench.folder)
    yield _five_times_the_moves(bench.apartments[0], bench.folder)


def _ten_times(label: str, path: Path, enlarge: _Enlarge, goal: str, folder: Path) -> Figure:
    scene = json.loads(path.read_text())
    one, ten = (_saved(enlarge(scene, times), folder / f"scene-times-{times}.json") for times in (1, 10))
    return _ratio(f"Ten times the scene, time: {label}", (one, goal), (ten, goal), 12)


def _five_times_the_moves(path: Path, folder: Path) -> Figure:
    """In five apartments. The same 40 objects of each go to three tables of the first."""
    scene = json.loads(path.read_text())
    large = _saved(enlarged(scene, _APARTMENTS), folder / "apartments.json")
    stride = 1 + max(node["id"] for node in scene["nodes"])
    moves = [
        f"on({kind}.{int(number) + copy * stride}, {table})"
        for kind, number, table in re.findall(r"on\((\w+)\.(\d+), (.+?)\)", many_moves(scene, _FEW_MOVES))
        for copy in range(_APARTMENTS)
    ]
    random.Random(0).shuffle(moves)
    few, many = " and ".join(moves[:_FEW_MOVES]), " and ".join(moves)
    return _ratio(f"Moving {len(moves)} objects, times the time of {_FEW_MOVES}", (large, few), (large, many), 8)


def _ratio(label: str, small: _Task, large: _Task, target: float) -> Figure:
    """The two take turns, so that a change in the machine's load falls on both."""
    runs = [(_seconds(*small), _seconds(*large)) for _ in range(_RUNS)]
    short, long = map(median, zip(*runs, strict=True))
    return label, long / short, AT_MOST, target, f"{short:.3f} s, {long:.3f} s"


def _seconds(scene: Path, goal: str) -> float:
    reuse.forget()  # or all runs but the first would only look their plans up
    started = time.process_time()
    result = groundplan.plan(scene, goal)
    if result.status != "solved":
        raise RuntimeError(f"{result.status} in {scene.name}: {result.reason}")
    return time.process_time() - started


def _saved(scene: Document, path: Path) -> Path:
    path.write_text(json.dumps(scene))
    return path
