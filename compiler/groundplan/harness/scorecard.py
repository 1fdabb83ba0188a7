"""The figures that `score` ends with, over all verdicts, for each task family and for each model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import comb
from statistics import fmean
from typing import Any

from groundplan.model.results import Verdict

_USUAL_SAMPLE_SIZES = (1, 2, 5, 10, 20, 50, 100)

# The failures that say nothing about the program. Their verdicts are counted apart, and are in no other figure.
BAD_TASK = "bad task"
WORKER_LOST = "worker died"
FAULT = "fault of groundplan"


def is_judged(verdict: Verdict) -> bool:
    return verdict.failure not in (BAD_TASK, WORKER_LOST, FAULT)


def summarize(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    models = sorted({verdict.model for verdict in verdicts if verdict.model})
    by_model = {name: _with_families([verdict for verdict in verdicts if verdict.model == name]) for name in models}
    return _with_families(verdicts) | ({"models": by_model} if by_model else {})


def _with_families(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    families = sorted({verdict.family for verdict in verdicts if verdict.family})
    by_family = {name: _figures([verdict for verdict in verdicts if verdict.family == name]) for name in families}
    return _figures(verdicts) | {"families": by_family}


def _figures(all_verdicts: Sequence[Verdict]) -> dict[str, Any]:
    verdicts = [verdict for verdict in all_verdicts if is_judged(verdict)]
    by_task: dict[object, list[bool]] = {}
    for verdict in verdicts:
        # Two models' programs are not samples of one, so pass@k keeps them apart.
        by_task.setdefault((verdict.model, verdict.id), []).append(verdict.passed)
    most = max(map(len, by_task.values()), default=1)
    sizes = sorted({size for size in (*_USUAL_SAMPLE_SIZES, most) if size <= most})
    # A program whose task has no goal is left out of the goal figures. One that cannot be read has a share of 0.
    with_goal = [verdict for verdict in verdicts if verdict.goal_met is not None or verdict.goal_share is not None]
    return {
        "tasks": len({verdict.id for verdict in verdicts}),
        "programs": len(verdicts),
        "executable": _mean(bool(verdict.executable) for verdict in verdicts),
        "goal_success": _mean(verdict.passed for verdict in with_goal),
        "goal_facts_met": _mean(verdict.goal_share or 0 for verdict in with_goal),
        "extra_steps": _mean(verdict.extra_steps for verdict in verdicts if isinstance(verdict.extra_steps, int)),
        "pass_at": {str(size): _mean(_pass_at(size, passes) for passes in by_task.values()) for size in sizes},
        "failures": _by_failure(verdicts),
        "counted_apart": _by_failure(verdict for verdict in all_verdicts if not is_judged(verdict)),
        "lines_passed_over": sum(len(verdict.passed_over) for verdict in verdicts),
    }


def _by_failure(verdicts: Iterable[Verdict]) -> dict[str, int]:
    return dict(Counter(verdict.failure for verdict in verdicts if verdict.failure).most_common())


def _pass_at(size: int, passes: Sequence[bool]) -> float:
    """pass@k: the chance that at least one of `size` programs, drawn from those of one task, passes.

    This is the unbiased estimate of Chen et al. (2021). If the task has too few programs, the missing ones fail.
    """
    total = max(len(passes), size)
    return 1 - comb(total - sum(passes), size) / comb(total, size)


def _mean(values: Iterable[float]) -> float | None:
    numbers = list(values)
    return round(fmean(numbers), 4) if numbers else None
