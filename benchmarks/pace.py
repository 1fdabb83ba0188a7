"""How fast whole commands are: a task list, one plan, and demonstrations with one worker, two, and in a long run."""

import json
import math
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.bench import Bench
from benchmarks.measuring import Cost, cost_of, groundplan_command, json_lines, python_module
from benchmarks.run import AT_LEAST, AT_MOST, Figure

_DECODING = """
import gc, pathlib, sys, msgspec
gc.disable()
for name in sys.argv[1:]:
    msgspec.json.decode(pathlib.Path(name).read_bytes())
"""
_EAI_RUNS, _DEMONSTRATION_RUNS = 5, 2
_COLD_PLANS = 21
_OTHER_PLANS = {
    "thor": ["thor/kitchen", "--goal", "inside(Apple, Fridge)"],
    "arena": ["arena/pickup_and_deliver"],
    "mcs": ["mcs/ball_in_chest"],
    "alfworld": ["alfworld/kitchen"],
}
"""The arguments of one `plan` in each of the other worlds."""


class _DataSet(NamedTuple):
    scenes: Sequence[str]
    """With none, the benchmark's apartments."""
    records: int
    least_pace: float | None
    """In multiples of the peer's."""


_DATA_SETS = {
    "virtualhome": _DataSet((), 3000, 60),
    "thor": _DataSet(("thor/kitchen", "thor/bedroom"), 2000, 40),
    "arena": _DataSet(("arena/stocked_office",), 1000, 25),
    "mcs": _DataSet(("mcs/playroom",), 400, 10),
    "alfworld": _DataSet(("alfworld/kitchen", "alfworld/bedroom"), 1000, None),
}
_RECORDS_FOR_WORKERS = 12_000
_LONG_RUN = 100_000


def peers(bench: Bench) -> Iterator[Figure]:
    yield "The peer, milliseconds a task", 1000 * bench.peer, None, 0, ""
    yield "The warm peer, milliseconds a task", 1000 * bench.warm_peer, None, 0, ""


def eai(bench: Bench) -> Iterator[Figure]:
    tasks, out = bench.eai_tasks, bench.folder / "results.jsonl"
    arguments = "solve", tasks, "--out", out, "--force", "--jobs", 1
    timing = bench.beside_peer(*[arguments] * _EAI_RUNS)
    results = json_lines(out)
    lengths = [len(result["actions"]) for result in results if result["status"] == "solved"]
    yield "EAI tasks solved", len(lengths), AT_LEAST, 341, f"of {len(results)}"
    yield "EAI mean length", sum(lengths) / len(lengths), AT_MOST, 3.8, "steps"
    pace = len(results) / timing.in_peer_tasks
    yield "EAI pace, times the peer's", pace, AT_LEAST, 30, str(timing)
    yield "EAI pace, times the warm peer's", pace * bench.warm_peer / bench.peer, None, 0, ""
    decoding = [sys.executable, "-c", _DECODING, *(str(tasks.parent / task["scene"]) for task in json_lines(tasks))]
    solving = python_module("groundplan", *arguments)
    runs = [[bench.time_of(cost_of(command)) for command in (solving, decoding)] for _ in range(_EAI_RUNS)]
    seconds, limit = map(mean, zip(*runs, strict=True))
    yield "EAI time, times that of decoding the scenes alone", seconds / limit, None, 0, f"{limit:.2f} s to decode"


def cold_plans(bench: Bench) -> Iterator[Figure]:
    """Only EAI's tasks have a target, since the peer plans no others."""
    tasks = json_lines(bench.eai_tasks)
    chosen = tasks[:: math.ceil(len(tasks) / _COLD_PLANS)]
    commands = [["plan", bench.eai_tasks.parent / task["scene"], "--goal", json.dumps(task["goal"])] for task in chosen]
    timing = bench.beside_peer(*commands)
    yield "One cold plan of an EAI task, in peer tasks", timing.in_peer_tasks, AT_MOST, 1, str(timing)
    for world, arguments in _OTHER_PLANS.items():
        timing = bench.beside_peer(*[["plan", *arguments]] * 5)
        yield f"One cold plan in {world}, in peer tasks", timing.in_peer_tasks, None, 0, str(timing)


def demonstrations(bench: Bench) -> Iterator[Figure]:
    for world, (_, records, target) in _DATA_SETS.items():
        count = _share_of(records, bench)
        timing = bench.beside_peer(*[_generation(bench, world, count, jobs=1)] * _DEMONSTRATION_RUNS)
        _check_count(bench, world, count)
        label, raw = f"Demonstrations in {world}, times the peer's pace", f"{count:,} in {timing}"
        yield label, count / timing.in_peer_tasks, AT_LEAST if target else None, target or 0, raw


def workers(bench: Bench) -> Iterator[Figure]:
    """Always by the clock, since processor time would hide what is being measured."""
    count, seconds, records = _share_of(_RECORDS_FOR_WORKERS, bench), defaultdict(list), {}
    for jobs in 1, 2, 2, 1:  # in this order, a steady drift of the machine's speed falls on both alike
        seconds[jobs].append(_generate(bench, "virtualhome", count, jobs).seconds)
        records[jobs] = [path.read_bytes() for path in _shards(bench)]
    one, two = mean(seconds[1]), mean(seconds[2])
    yield "Two workers' pace, times one's", one / two, AT_LEAST, 1.8, f"{one:.1f} s, {two:.1f} s for {count:,}"
    differing = sum(first != second for first, second in zip(records[1], records[2], strict=True))
    yield "Files of records that differ between them", differing, AT_MOST, 0, f"of {len(records[1])}"


def long_run(bench: Bench) -> Iterator[Figure]:
    count = _share_of(_LONG_RUN, bench)
    short = _generate(bench, "virtualhome", max(1, count // 10), jobs=2)
    long = _generate(bench, "virtualhome", count, jobs=2)
    label = f"Peak memory for {count:,} demonstrations, times that for a tenth"
    raw = f"{short.mebibytes:.0f} MiB, {long.mebibytes:.0f} MiB; {long.seconds:.0f} s"
    yield label, long.mebibytes / short.mebibytes, AT_MOST, 1.2, raw
    check = cost_of(python_module("groundplan", "demos", "verify", _data_set(bench), "--jobs", 2), check=False)
    yield "Exit code of `demos verify` on them", check.exit_code, AT_MOST, 0, f"{check.seconds:.0f} s"


def _generate(bench: Bench, world: str, count: int, jobs: int) -> Cost:
    cost = groundplan_command(*_generation(bench, world, count, jobs))
    _check_count(bench, world, count)
    return cost


def _generation(bench: Bench, world: str, count: int, jobs: int) -> list[object]:
    """The arguments that make the data set afresh."""
    shutil.rmtree(_data_set(bench), ignore_errors=True)
    scenes = _DATA_SETS[world].scenes or bench.apartments
    return ["demos", "generate", *scenes, "--count", count, "--jobs", jobs, "--out", _data_set(bench), "--force"]


def _check_count(bench: Bench, world: str, count: int) -> None:
    if (written := sum(path.read_bytes().count(b"\n") for path in _shards(bench))) != count:
        raise RuntimeError(f"{world}: the scenes gave only {written:,} of {count:,} demonstrations")


def _shards(bench: Bench) -> list[Path]:
    return sorted(_data_set(bench).glob("*/*.jsonl"))


def _data_set(bench: Bench) -> Path:
    return bench.folder / "demos"


def _share_of(count: int, bench: Bench) -> int:
    return max(1, round(count * bench.share))
