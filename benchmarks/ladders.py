"""Writes the bundled ladders, and measures the table of docs/planners.md on them.

python -m benchmarks.ladders write
python -m benchmarks.ladders compare --out DIR

`compare` exits 1 unless, on each ladder, blind search solves fewer tasks than LM-cut, LM-cut fewer than LAMA, and LAMA
fewer than all. The sizes are chosen so that this holds on a machine of half or twice the speed.
"""

import argparse
import json
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import groundplan
from groundplan.io.outputs import write_file
from groundplan.io.resources import SCENES

# For each scene, the families and their sizes.
LADDERS = {
    "virtualhome/apartment": {
        "chores": [14, 20],
        "scarce_hands": [2, 20],
        "shared_machines": [7],
        "power_and_doors": [12],
        "ordered_stages": [18],
    },
    "arena/stocked_office": {
        "deliveries": [2, 4, 5, 6, 12],
        "scarce_receptacles": [2, 5],
        "shared_machines": [2, 4],
        "power_and_doors": [1, 3],
        "ordered_stages": [2, 4, 6],
    },
    "thor/kitchen": {
        "deliveries": [4, 12, 24],
        "scarce_receptacles": [4, 32, 48],
        "shared_machines": [2, 6, 12, 24],
        "power_and_doors": [6, 12, 24, 48],
        "ordered_stages": [6, 24],
    },
}
PLANNERS = {
    "Blind A*": "fast-downward:astar(blind())",
    "A* with LM-cut": "fast-downward:optimal",
    "LAMA's first plan": "fast-downward",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("write")
    commands.add_parser("compare").add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    if options.command == "compare":
        return 0 if compare(options.out) else 1
    for scene, sizes in LADDERS.items():
        write(scene, sizes)
    return 0


def write(scene: str, sizes_of: dict[str, list[int]]) -> None:
    """Tasks without a seed were not drawn, and stay first: stored comparisons go on from them."""
    path = (SCENES / scene).with_name("ladder.jsonl")
    earlier = map(json.loads, path.read_text().splitlines()) if path.exists() else ()
    tasks = [task for task in earlier if "seed" not in task]
    for family, sizes in sizes_of.items():
        with TemporaryDirectory() as folder:
            tasks += groundplan.suite(scene, folder, family=family, sizes=sizes, seed=0)
    write_file(path, "".join(f"{json.dumps(task)}\n" for task in tasks))


def compare(out: Path) -> bool:
    """Prints the table. Returns whether every ladder tells the planners apart."""
    print(f"| Ladder | Tasks | {' | '.join(PLANNERS)} |\n|{'---|' * (2 + len(PLANNERS))}")
    are_apart = []
    for scene in LADDERS:
        world = scene.partition("/")[0]
        summary = groundplan.compare(f"{world}/ladder", list(PLANNERS.values()), out / world, timeout=10, memory=2000)
        tasks = summary[0]["counted_tasks"]
        cells = [f"{row['solved']} ({row['ipc_satisficing']:.1f}, {row['ipc_agile']:.1f})" for row in summary]
        print(f"| `{world}/ladder` | {tasks} | {' | '.join(cells)} |", flush=True)
        counts = [*(row["solved"] for row in summary), tasks]
        are_apart.append(all(fewer < more for fewer, more in pairwise(counts)))
    return all(are_apart)


if __name__ == "__main__":
    sys.exit(main())
