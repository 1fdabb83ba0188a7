"""Measures the figures of docs/pddl.md with stock engines. Exits 1 if a target is missed.

python -m benchmarks.pddl [--wheel FILE] [--count N] [sizes] [engines] [pace] [whole]
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import groundplan
from benchmarks.measuring import lama_first, peer_problems
from benchmarks.run import AT_LEAST, AT_MOST, Figure, report
from groundplan import demos
from groundplan.io.resources import DOMAINS
from groundplan.planners import unified_worker
from groundplan.worlds.virtualhome.formats.eai import open_wheel

SCENES = {
    "virtualhome": ["virtualhome/apartment"],
    "thor": ["thor/kitchen", "thor/bedroom"],
    "arena": ["arena/stocked_office"],
    "mcs": ["mcs/playroom", "mcs/door", "mcs/platform"],
}
MOST_KILOBYTES = {"virtualhome": 16, "thor": 18, "arena": 45, "mcs": 13}
ONE_MOVE = {
    "virtualhome/apartment": "inside(plate.69, fridge)",
    "thor/kitchen": "inside(Apple, Fridge)",
    "arena/stocked_office": "inside(Apple, Microwave_01)",
    "mcs/playroom": "on(apple, sofa)",
}
FILES = ("domain.pddl", "problem.pddl")
PLAN = "sas_plan"
_LOAD_IN_PYMIMIR = "import pymimir; pymimir.Problem(pymimir.Domain('domain.pddl'), 'problem.pddl', mode='lifted')"
_PARTS = ("sizes", "engines", "pace", "whole")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(_PARTS)} (default: all)")
    parser.add_argument("--wheel", type=Path, help="the eai-eval wheel (default: pip downloads it)")
    parser.add_argument("--count", type=int, default=20, help="generated tasks for each world")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for world, scenes in SCENES.items():
            demos.generate(scenes, folder / world, count=options.count, splits=(100, 0, 0))
        parts = {
            "sizes": sizes(folder),
            "engines": engines(folder),
            "pace": pace(folder, options.wheel),
            "whole": whole_scenes(folder),
        }
        return report(parts[part] for part in options.parts or _PARTS)


def sizes(folder: Path) -> Iterator[Figure]:
    for world, most in MOST_KILOBYTES.items():
        yield f"{world}: published domain, KB", _kilobytes(DOMAINS / world), AT_MOST, most, ""
        for dialect in "derived", "adl":
            each = list(map(_kilobytes, _compiled(folder / world, dialect, prune=True)))
            yield f"{world}: pruned {dialect}, median KB", median(each), AT_MOST, 10, f"at most {max(each):.1f}"


def engines(folder: Path) -> Iterator[Figure]:
    def unified(engine: str) -> list[str]:
        return [sys.executable, "-P", unified_worker.__file__, engine, "any", *FILES, PLAN]

    for world in SCENES:
        for label, dialect, command in (
            ("lama-first solves", "derived", lama_first(*FILES)),
            ("unified-planning's Fast Downward solves", "adl", unified("fast-downward")),
            ("unified-planning's SymK solves", "adl", unified("symk")),
            ("pymimir loads", "derived", [sys.executable, "-c", _LOAD_IN_PYMIMIR]),
        ):
            tasks = _compiled(folder / world, dialect, prune=False)
            runs = [(task, *_run(command, task)) for task in tasks]
            good = sum(ended_well and (label == "pymimir loads" or _translates(task)) for task, ended_well, _ in runs)
            times = [seconds for _, _, seconds in runs]
            raw = f"median {median(times):.1f} s, at most {max(times):.1f}"
            yield f"{world}: {label} {dialect}", good, AT_LEAST, len(tasks), raw


def pace(folder: Path, wheel_file: Path | None) -> Iterator[Figure]:
    """Each of our tasks takes turns with one of the peer's, so that both see the same load."""
    with open_wheel(wheel_file) as wheel:
        domain, problems = peer_problems(wheel, folder, every=5)
        eai = groundplan.fetch("eai", folder / "eai", source=wheel.filename)
    eai.write_text("".join(eai.read_text().splitlines(keepends=True)[::5]))
    for label, tasks in {"EAI's tasks": eai, **{world: folder / world for world in SCENES}}.items():
        for dialect in "derived", "adl":
            ours = theirs = 0.0
            compiled = _compiled(tasks, dialect, prune=True)
            for task, problem in zip(compiled, problems, strict=False):
                ours += _run(lama_first(*FILES), task)[1]
                theirs += _run(lama_first(domain, problem), folder)[1]
            raw = f"{ours / min(len(compiled), len(problems)):.3f} s a task"
            yield f"{label}: lama-first on pruned {dialect}, in peer tasks", ours / theirs, AT_MOST, 1.5, raw


def whole_scenes(folder: Path) -> Iterator[Figure]:
    for scene, goal in ONE_MOVE.items():
        for dialect in "derived", "adl":
            task, started = folder / "whole", time.perf_counter()
            groundplan.compile(scene, goal, out=task, dialect=dialect, prune=True, whole_scene=True)
            raw = f"compiled in {time.perf_counter() - started:.1f} s"
            ended_well, seconds = _run(lama_first(*FILES), task)
            seconds = seconds if ended_well and _translates(task) else float("inf")
            yield f"{scene}: whole, pruned {dialect}, seconds", seconds, AT_MOST, 60, raw


def _compiled(tasks: Path, dialect: str, prune: bool) -> list[Path]:
    out = tasks.with_name(f"{tasks.stem}-{dialect}-{prune}")
    if not out.exists():
        groundplan.compile_suite(tasks, out, dialect=dialect, prune=prune)
    return [out / json.loads(line)["folder"] for line in (out / "index.jsonl").read_text().splitlines()]


def bare_size(text: str) -> int:
    """In bytes, without comments and extra spaces."""
    return len(" ".join(re.sub(";.*", "", text).split()))


def _kilobytes(folder: Path) -> float:
    """Of its domain."""
    return bare_size((folder / "domain.pddl").read_text()) / 1000


def _run(command: Sequence[str], folder: Path) -> tuple[bool, float]:
    """Whether it ended well, and its seconds."""
    (folder / PLAN).unlink(missing_ok=True)
    started = time.perf_counter()
    finished = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return finished.returncode == 0, time.perf_counter() - started


def _translates(task: Path) -> bool:
    return groundplan.translate(task, task / PLAN).status == "solved"


if __name__ == "__main__":
    sys.exit(main())
