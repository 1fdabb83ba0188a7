"""Plans against ALFRED's experts: `python -m benchmarks.alfred TRIALS [LAYOUTS]`.

TRIALS is a folder that has trials at any depth. Every program is judged with --strict, so from the agent's pose.
"""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import groundplan
from groundplan.instances.reading import read_scene
from groundplan.io.documents import Document
from groundplan.options import Settings
from groundplan.worlds.thor.sim.words import VERB_OF


def measure_plans(trials: list[Path], **options: Any) -> None:
    lengths, seconds, counts = [], [], Counter[str]()
    for trial in trials:
        started = time.process_time()
        result = groundplan.plan(trial, **options)
        seconds.append(time.process_time() - started)
        if result.actions is None:
            print(f"  {trial.parent.name}: {result.status}: {result.reason}")
            continue
        lengths.append(len(result.actions))
        counts["pass --strict"] += groundplan.validate(trial, result.actions, strict=True, **options).passed
        counts["assume a view"] += any("in view" in assumption for assumption in result.assumptions)
        counts["teleports"] += sum(action["action"] == "TeleportFull" for action in result.actions)
        counts.update(_where_it_acts(trial, result.actions, options))
    print(
        f"{options['navigation']}: {len(lengths)} of {len(trials)} solved, {statistics.mean(lengths):.2f} actions, "
        f"CPU median {statistics.median(seconds):.3f} s, most {max(seconds):.2f} s"
    )
    print("  " + ", ".join(f"{name}: {count}" for name, count in counts.items()))


def _where_it_acts(trial: Path, actions: list[Any], options: dict[str, Any]) -> Counter[str]:
    instance = read_scene(trial, Settings.of(**options))
    state, simulator = instance.scene.state, instance.simulator("builtin")
    counts = Counter[str]()
    for action in actions:
        simulator.step(action)
        pose = simulator.snapshot().pose
        if action["action"] in VERB_OF:
            counts["object actions"] += 1
            counts["of them from a listed pose"] += pose in state.listed_poses
        elif action["action"] == "MoveAhead":
            counts["moves"] += 1
            counts["of them onto the layout's cells"] += pose.cell in state.ground.reachable
    return counts


def measure_experts(trials: list[Path]) -> None:
    lengths, counts = [], Counter[str]()
    for trial in trials:
        document = Document.read(trial).json
        low, high = document["plan"]["low_actions"], document["plan"]["high_pddl"]
        lengths.append(len(low))
        counts["low_actions pass"] += groundplan.validate(trial, low).passed
        counts["with --strict"] += groundplan.validate(trial, low, strict=True).passed
        counts["high_pddl passes --strict"] += groundplan.validate(trial, high, strict=True).passed
        by_class = [step["discrete_action"] for step in high]
        counts["by class names alone"] += groundplan.validate(trial, by_class, strict=True).passed
    print(f"experts: {len(trials)} trials, {statistics.mean(lengths):.2f} actions")
    print("  " + ", ".join(f"{name}: {count}" for name, count in counts.items()))


def main(folder: str, layouts: str | None = None) -> None:
    trials = sorted(Path(folder).rglob("traj_data.json"))
    measure_plans(trials, navigation="steps", layouts=layouts)
    measure_plans(trials, navigation="teleport")
    measure_experts(trials)


if __name__ == "__main__":
    main(*sys.argv[1:])
