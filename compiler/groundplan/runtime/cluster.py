"""Maps a job over items on a Ray cluster, in order. Its nodes need groundplan, and none of the input files."""

import logging
import os
import pickle
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from groundplan.errors import InputError
from groundplan.runtime.job import Answer, Item, Job
from groundplan.version import VERSION

_RETRIES = 3
_jobs_by_token: dict[bytes, Job[Any, Any]] = {}


def map_on_cluster(job: Job[Item, Answer], batches: Iterator[list[Item]], address: str) -> Iterator[Answer]:
    try:
        import ray
    except ImportError:
        raise InputError("--ray needs Ray: pip install 'ray>=2.40', or the extra `ray` of this package") from None
    is_ours = not ray.is_initialized()
    if is_ours:
        try:
            ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
        except Exception as error:  # Ray raises many kinds
            raise InputError(f"cannot join the Ray cluster at {address}: {error}") from None
    try:
        yield from _map(ray, job, batches)
    finally:
        if is_ours:
            ray.shutdown()


def _map(ray: Any, job: Job[Item, Answer], batches: Iterator[list[Item]]) -> Iterator[Answer]:
    work, token = ray.remote(max_retries=_RETRIES)(_work), os.urandom(16)
    shared = ray.put(pickle.dumps(job))

    def submit(batch: list[Item]) -> Any:
        return work.remote(VERSION, token, shared, batch)

    def collect(batch: list[Item], future: Any) -> list[Answer]:
        try:
            answers: list[Answer] = ray.get(future)
        except (ray.exceptions.WorkerCrashedError, ray.exceptions.OutOfMemoryError):
            if len(batch) == 1:
                return [job.lost(batch[0])]
            return [answer for item in batch for answer in collect([item], submit([item]))]
        except ray.exceptions.RayTaskError as error:
            if isinstance(error.cause, InputError):
                raise InputError(str(error.cause)) from None
            if "No module named 'groundplan'" in str(error):
                raise InputError("groundplan is not installed on the Ray cluster's nodes") from None
            raise
        return answers

    window = 4 * max(1, int(ray.cluster_resources().get("CPU", 1)))
    pending = deque((batch, submit(batch)) for batch in islice(batches, window))
    while pending:
        yield from collect(*pending.popleft())
        pending.extend((batch, submit(batch)) for batch in islice(batches, 1))


def _work(version: str, token: bytes, pickled_job: bytes, batch: list[Any]) -> list[Any]:
    if version != VERSION:
        raise InputError(f"the Ray cluster has groundplan {VERSION}, and this is {version}")
    if token not in _jobs_by_token:  # a worker keeps its job, and with it the scenes that it has read
        _jobs_by_token.clear()
        _jobs_by_token[token] = pickle.loads(pickled_job)
    return [_jobs_by_token[token](item) for item in batch]
