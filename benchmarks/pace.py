"""How fast whole commands are, beside the peer: a task list, one plan, and demonstrations."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.bench import Bench
from benchmarks.measuring import Cost, cost_of, groundplan_command, python_module
from benchmarks.run import AT_LEAST, AT_MOST, Figure
from groundplan.io.resources import SCENES

_DECODING = """
import gc, pathlib, sys, msgspec
gc.disable()
for name in sys.argv[1:]:
    msgspec.json.decode(pathlib.Path(name).read_bytes())
"""
_COLD_TASKS = 21
_THOR_GOALS = ("inside(Apple, Fridge)", "filled_with(Mug, coffee)", "cooked(BreadSliced) and on(BreadSliced, Plate)")
_DEMONSTRATIONS = {"virtualhome": (3000, 60), "thor": (2000, 40), "arena": (1000, 25), "mcs": (400, 10)}
"""For each world, how many are made, and the target for their pace."""
_LONG_RUN = 100_000


def peers(bench: Bench) -> Iterator[Figure]:
    yield "The peer, milliseconds a task", 1000 * bench.peer, None, 0, ""
    yield "The warm peer, milliseconds a task", 1000 * bench.warm_peer, None, 0, ""


def eai(bench: Bench) -> Iterator[Figure]:
    tasks, out = bench.eai_tasks, bench.folder / "results.jsonl"
    seconds = bench.seconds("solve", tasks, "--out", out, "--jobs", 1, runs=3)
    results = _lines(out)
    lengths = [len(result["actions"]) for result in results if result["status"] == "solved"]
    yield "EAI tasks solved", len(lengths), AT_LEAST, 341, f"of {len(results)}"
    yield "EAI mean length", sum(lengths) / len(lengths), AT_MOST, 3.8, "steps"
    yield "EAI pace, times the peer's", bench.peer * len(results) / seconds, AT_LEAST, 30, f"{seconds:.2f} s in all"
    yield "EAI pace, times the warm peer's", bench.warm_peer * len(results) / seconds, None, 0, ""
    decoding = [sys.executable, "-c", _DECODING, *(str(tasks.parent / task["scene"]) for task in _lines(tasks))]
    limit = median(bench.time_of(cost_of(decoding)) for _ in range(3))
    yield "EAI time, times that of decoding the scenes alone", seconds / limit, None, 0, f"{limit:.2f} s to decode"


def cold_plans(bench: Bench) -> Iterator[Figure]:
    for world, tasks in _single_tasks(bench.eai_tasks).items():
        seconds = median(bench.seconds("plan", *tasks[number % len(tasks)]) for number in range(_COLD_TASKS))
        yield f"One cold plan in {world}, in peer tasks", seconds / bench.peer, AT_MOST, 1, f"{seconds:.3f} s"


def _single_tasks(eai_tasks: Path) -> dict[str, list[list[object]]]:
    """For each world, some arguments for `plan`. Arena's and MCS's bundled scenes have goals of their own."""
    sample = _lines(eai_tasks)[::17]
    return {
        "virtualhome": [[eai_tasks.parent / task["scene"], "--goal", json.dumps(task["goal"])] for task in sample],
        "thor": [["thor/kitchen", "--goal", goal] for goal in _THOR_GOALS],
        "arena": [[path] for path in _bundled("arena") if path.stem != "stocked_office"],
        "mcs": [[path] for path in _bundled("mcs") if path.stem != "playroom"],
    }


def demonstrations(bench: Bench) -> Iterator[Figure]:
    for world, (full_count, target) in _DEMONSTRATIONS.items():
        count = _share_of(full_count, bench)
        pace = count / bench.time_of(_generate(bench, world, count, jobs=1))
        raw = f"{pace:.0f} a second, over {count:,}"
        yield f"Demonstrations in {world}, times the peer's pace", bench.peer * pace, AT_LEAST, target, raw


def workers(bench: Bench) -> Iterator[Figure]:
    """Always by the clock, since processor time would hide what is being measured."""
    count, seconds, records = _share_of(6000, bench), [], []
    for jobs in 1, 2:
        seconds.append(_generate(bench, "virtualhome", count, jobs).seconds)
        records.append([path.read_bytes() for path in sorted(_data_set(bench).glob("*/*.jsonl"))])
    one, two = seconds
    yield "Two workers' pace, times one's", one / two, AT_LEAST, 1.8, f"{one:.1f} s, {two:.1f} s for {count:,}"
    differing = sum(first != second for first, second in zip(*records, strict=True))
    yield "Files of records that differ between them", differing, AT_MOST, 0, f"of {len(records[0])}"


def long_run(bench: Bench) -> Iterator[Figure]:
    count = _share_of(_LONG_RUN, bench)
    short = _generate(bench, "virtualhome", max(1, count // 10), jobs=2)
    long = _generate(bench, "virtualhome", count, jobs=2)
    label = f"Peak memory for {count:,} demonstrations, times that for a tenth"
    raw = f"{short.mebibytes:.0f} MiB, {long.mebibytes:.0f} MiB; {long.seconds:.0f} s"
    yield label, long.mebibytes / short.mebibytes, AT_MOST, 1.2, raw
    written = sum(path.read_bytes().count(b"\n") for path in _data_set(bench).glob("*/*.jsonl"))
    yield "Records written", written, AT_LEAST, count, ""
    check = cost_of(python_module("groundplan", "demos", "verify", _data_set(bench), "--jobs", 2), check=False)
    yield "Exit code of `demos verify` on them", check.exit_code, AT_MOST, 0, f"{check.seconds:.0f} s"


def _generate(bench: Bench, world: str, count: int, jobs: int) -> Cost:
    """Makes the data set afresh."""
    shutil.rmtree(_data_set(bench), ignore_errors=True)
    scenes = _bundled(world)
    return groundplan_command("demos", "generate", *scenes, "--count", count, "--jobs", jobs, "--out", _data_set(bench))


def _data_set(bench: Bench) -> Path:
    return bench.folder / "demos"


def _share_of(count: int, bench: Bench) -> int:
    return max(1, round(count * bench.share))


def _bundled(world: str) -> list[Path]:
    return sorted((SCENES / world).glob("*.json"))


def _lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]
