"""The figures of docs/mcs.md.

    python -m benchmarks.mcs recordings     how many of MCS's recordings the simulator agrees with
    python -m benchmarks.mcs scenes [KIND]  how many evaluation scenes of each kind are solved, and of their variants

Both read MCS's own files from ../shared.
"""

import argparse
import random
import re
from collections import defaultdict
from statistics import median
from time import process_time
from typing import Any

import groundplan
from groundplan.io.documents import Document
from tests.shared_data import shared_path
from tests.worlds.mcs import recordings
from tests.worlds.mcs.variants import variants


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=("recordings", "scenes"))
    parser.add_argument("kind", nargs="?", default="", help="only the kinds whose name has this in it")
    parser.add_argument("--seed", type=int, default=0, help="of the variants")
    options = parser.parse_args()
    if options.part == "recordings":
        report_recordings()
    else:
        report_scenes(options.kind, options.seed)
    print(f"{process_time():.0f} s of CPU")


def report_recordings() -> None:
    checks = {
        "statuses": recordings.status_differences,
        "the performer's poses": recordings.pose_differences,
        "the objects' positions": recordings.object_differences,
    }
    for folder in "recorded", "recorded_more":
        cases = recordings.cases_in(folder)
        for title, check in checks.items():
            missed = [case[:3] for case in cases if recordings.first_difference(folder, case, check)]
            print(f"{folder}: {title} agree in {len(cases) - len(missed)} of {len(cases)}; not in {' '.join(missed)}")


def report_scenes(wanted: str, seed: int) -> None:
    by_kind: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for path in sorted(shared_path("mcs", "scenes").glob("*/eval_7_interactive_*")):
        by_kind[re.sub(r"^eval_7_interactive_|_\d+_\d+$", "", path.stem)].append(Document.read(path).json)
    for kind, configs in sorted(by_kind.items()):
        if wanted in kind:
            generator = random.Random(seed)
            varied = [variant for config in configs for variant in variants(config, generator)]
            print(f"{kind}: {_solved(configs)}; variants: {_solved(varied)}", flush=True)


def _solved(configs: list[dict[str, Any]]) -> str:
    """Prints each reason for giving up, but for the scene's forces."""
    solved, seconds = 0, []
    for index, config in enumerate(configs):
        start = process_time()
        result = groundplan.plan(config, timeout=600)
        seconds.append(process_time() - start)
        solved += result.status == "solved"
        if result.status != "solved" and "`forces`" not in (result.reason or ""):
            print(f"    {config['name']} (number {index}): {result.status}: {result.reason}")
    return f"{solved} of {len(configs)} solved, median {median(seconds):.2f} s, longest {max(seconds):.1f} s"


if __name__ == "__main__":
    main()
