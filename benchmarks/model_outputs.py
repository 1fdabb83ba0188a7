"""The figures of docs/scoring.md.

    python -m benchmarks.model_outputs read BENCHMARK OUTPUTS   how much of what models wrote gets a verdict
    python -m benchmarks.model_outputs eai BENCHMARK WHEEL      our plans, judged by EAI's own evaluator

BENCHMARK is the folder that `groundplan fetch eai` wrote. OUTPUTS has `NAME_outputs.json` files, and perhaps
`english_plans.json`, a list of texts. The evaluator is run from its wheel, and needs numpy and scipy.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import groundplan
from groundplan.instances.reading import read_instance
from groundplan.model.program import BadStep, Mistake, steps_in
from groundplan.options import Settings

_EVALUATE = """
import logging, types
from virtualhome_eval.evaluation.action_sequencing.scripts.evaluate_results import evaluate_results
logging.basicConfig(filename="log", level=logging.INFO, format="%(message)s")
folders = {"resource_dir": "virtualhome_eval/resources", "dataset_dir": "virtualhome_eval/dataset", "output_dir": "out"}
results = evaluate_results(types.SimpleNamespace(dataset="virtualhome", llm_response_path="responses", **folders))
print("task success rate, by the evaluator:", results["groundplan"][0]["goal_evaluation"]["task_success_rate"])
"""
# What the evaluator logs of a task, with the first that applies.
_OUTCOMES = {
    "did not pass gold test": "skipped",
    "EVERYTHING SUCCEED": "success",
    "has no prediction": "empty plan",
    "has hallucination error": "hallucination",
    "Goals all satisfied": "fails",
    "actions=": "equal to the gold program",
}


def read(benchmark: Path, outputs: Path) -> None:
    builtin, official = (
        groundplan.score(benchmark / "tasks.jsonl", outputs, simulator=name) for name in ("builtin", "official")
    )
    for model in sorted({str(verdict.model) for verdict in builtin}):
        pairs = [(ours, theirs) for ours, theirs in zip(builtin, official, strict=True) if ours.model == model]
        judged = sum(ours.executable is not None and bool(ours.steps) for ours, _ in pairs)
        same = sum(
            (a.executable, a.goal_met, a.failed_step) == (b.executable, b.goal_met, b.failed_step) for a, b in pairs
        )
        passed = sum(ours.passed for ours, _ in pairs)
        print(f"{model}: of {len(pairs)}, {judged} judged on their steps, {same} the same officially, {passed} pass")
    if (english := outputs / "english_plans.json").exists():
        read_english(json.loads(english.read_text()), next(iter(sorted((benchmark / "scenes").iterdir()))))


def read_english(plans: list[str], scene: Path) -> None:
    """The plans come without scenes. So a step counts as read though this one scene lacks its object."""
    instance, whole = read_instance(scene, None, Settings()), 0
    mistakes: Counter[Mistake | None] = Counter()
    for plan in plans:
        found = [step.mistake if isinstance(step, BadStep) else None for step in steps_in(instance.read_actions(plan))]
        whole += len(found) == plan.count("\nStep ") and set(found) <= {None, Mistake.ABSENT_OBJECT}
        mistakes.update(found)
    print(
        f"English: {whole} of {len(plans)} plans have every step read;",
        {str(key or "bound"): count for key, count in mistakes.items()},
    )


def eai(benchmark: Path, wheel: Path, hash_seed: str) -> None:
    results = groundplan.solve(benchmark / "tasks.jsonl", target="eai")
    print("planned:", dict(Counter(result.status for result in results)))
    with TemporaryDirectory() as folder, ZipFile(wheel) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if name.startswith("virtualhome_eval/")])
        groundplan.export(
            results, "eai", Path(folder, "responses/virtualhome/action_sequencing/groundplan_outputs.json")
        )
        variables = {**os.environ, "PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, "-c", _EVALUATE], cwd=folder, env=variables, check=True)
        logs = re.split(r"^Task is .*, file_id is ", Path(folder, "log").read_text(), flags=re.MULTILINE)[1:]
    by_outcome: dict[str, list[str]] = {}
    for log in logs:
        outcome = next(outcome for sign, outcome in _OUTCOMES.items() if sign in log)
        by_outcome.setdefault(outcome, []).append(log.split()[0])
    for outcome, tasks in sorted(by_outcome.items(), key=lambda pair: -len(pair[1])):
        print(f"{len(tasks)} {outcome}", *(() if outcome in ("success", "skipped") else tasks))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("read", "eai"))
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("source", type=Path, help="OUTPUTS or WHEEL")
    parser.add_argument("--hash-seed", default="0", help="the evaluator's PYTHONHASHSEED (default: 0)")
    parsed = parser.parse_args()
    if parsed.what == "read":
        read(parsed.benchmark, parsed.source)
    else:
        eai(parsed.benchmark, parsed.source, parsed.hash_seed)
