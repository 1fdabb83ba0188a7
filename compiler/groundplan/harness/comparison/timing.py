"""Runs a planner within the limits, and measures it.

A planner is charged for its own work alone, and the time limit is on that. One that runs inside Python is called in a
forked child, so that it is limited and measured like the others.
"""

import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from groundplan.harness.comparison.results import Times
from groundplan.options import Settings
from groundplan.planners.protocol import ReadsText, Search
from groundplan.runtime.budget import Stop, current_budget
from groundplan.runtime.processes import Usage, call_isolated


@contextmanager
def timing(stage: str, stages: dict[str, Times]) -> Iterator[None]:
    """Enters the time that the block takes in `stages`, even if the block raises."""
    wall, cpu = time.perf_counter(), _cpu_time()
    try:
        yield
    finally:
        stages[stage] = Times(round(time.perf_counter() - wall, 6), round(_cpu_time() - cpu, 6))


def _cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measured(planner: ReadsText, solve: Callable[[], Search], settings: Settings) -> Search:
    """What `solve` answers, which calls the planner. It always has `seconds` and `configuration`."""
    with_adapter = planner.time_alone(settings.timeout)
    started = time.perf_counter()
    with current_budget().limited_to(with_adapter, settings.memory).in_force():
        search = _isolated(planner, solve) if planner.is_in_process else solve()
    seconds = time.perf_counter() - started if search.seconds is None else search.seconds
    if search.status == "solved" and seconds > settings.timeout:
        search = replace(search, status="gave_up", reason=Stop.TIME)
    return replace(search, seconds=round(seconds, 6), configuration=search.configuration or planner.configuration)


def _isolated(planner: ReadsText, solve: Callable[[], Search]) -> Search:
    search, usage = call_isolated(solve)
    return replace(search or Search(planner=planner.name, **stopped(usage)), peak_memory=usage.peak_memory)


def stopped(usage: Usage) -> dict[str, Any]:
    """The status and reason for a child process that gave no answer."""
    if usage.exceeded is None:
        return {"status": "error", "reason": "the planner's process died"}
    return {"status": "gave_up", "reason": usage.exceeded}
