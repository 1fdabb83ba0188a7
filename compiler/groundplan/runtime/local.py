"""Maps a job over batches of items in local worker processes, in order. A worker's death loses nothing."""

from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait
from typing import Any

from groundplan.runtime.job import Answer, Item, Job
from groundplan.runtime.processes import Reply, Worker

_TRIES_ALONE = 2
_BATCHES_PER_WORKER = 32
"""How far the workers may run ahead of the oldest unanswered batch.

Without a limit, memory would grow. With a tight one, the others would stand idle whenever one worker met a slow item.
"""


@dataclass
class _Batch:
    items: list[Any]
    reply: Reply | None = None


def map_locally(job: Job[Item, Answer], batches: Iterator[list[Item]], workers: int) -> Iterator[Answer]:
    pending: deque[_Batch] = deque()
    idle: list[Worker] = []
    busy: dict[Any, tuple[Worker, _Batch]] = {}
    with ExitStack() as started:
        while True:
            # Hand out work first, so that the workers are busy while the caller takes the answers.
            while len(busy) < workers and len(pending) < _BATCHES_PER_WORKER * workers and (items := next(batches, [])):
                worker = idle.pop() if idle else started.enter_context(_worker_for(job))
                worker.send(items)
                pending.append(_Batch(items))
                busy[worker.connection] = worker, pending[-1]
            if not pending:
                return
            if reply := pending[0].reply:
                pending.popleft()
                yield from reply.result()
                continue
            for connection in wait(busy):
                worker, batch = busy.pop(connection)
                batch.reply = worker.receive()
                if batch.reply:
                    idle.append(worker)
                else:
                    batch.reply = Reply([_answer_alone(job, item) for item in batch.items])


def _answer_alone(job: Job[Item, Answer], item: Item) -> Any:
    """An item of a batch whose worker died gets a worker of its own, where a death can be blamed on it."""
    for _ in range(_TRIES_ALONE):
        with _worker_for(job) as worker:
            worker.send([item])
            if reply := worker.receive():
                return reply.result()[0]
    return job.lost(item)


def _worker_for(job: Job[Item, Answer]) -> closing[Worker]:
    return closing(Worker(partial(_answer_all, job)))


def _answer_all(job: Job[Item, Answer], items: list[Item]) -> list[Answer]:
    return [job(item) for item in items]
