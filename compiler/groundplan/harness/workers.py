"""Maps a job over items, in order, in this process or in several. A worker's death loses nothing."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Item_contra = TypeVar("Item_contra", contravariant=True)
Answer_co = TypeVar("Answer_co", covariant=True)
Item = TypeVar("Item")
Answer = TypeVar("Answer")

_TRIES_ALONE = 2


class Job(Protocol[Item_contra, Answer_co]):
    """Picklable. Each worker gets one copy, which may keep caches."""

    def __call__(self, item: Item_contra, /) -> Answer_co: ...

    def lost(self, item: Item_contra, /) -> Answer_co:
        """The answer for an item that kills every worker that takes it."""


def map_in_order(job: Job[Item, Answer], items: Iterable[Item], jobs: int, chunk: int = 1) -> Iterator[Answer]:
    return map(job, items) if jobs == 1 else _Pool(job, jobs).map(chunks(items, chunk))


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    source = iter(items)
    while batch := list(islice(source, size)):
        yield batch


class _Pool:
    def __init__(self, job: Job[Any, Any], workers: int) -> None:
        self._job, self._workers = job, workers

    def map(self, batches: Iterator[list[Any]]) -> Iterator[Any]:
        from concurrent.futures.process import BrokenProcessPool

        # Only a few batches are out at a time, so memory stays flat however many there are.
        queued: deque[list[Any]] = deque(islice(batches, 4 * self._workers))
        while queued:
            executor = self._start(self._workers)
            try:
                futures: deque[Future[list[Any]]] = deque(executor.submit(_work, batch) for batch in queued)
                while queued:
                    answers = futures.popleft().result()
                    queued.popleft()
                    yield from answers
                    for batch in islice(batches, 1):
                        queued.append(batch)
                        futures.append(executor.submit(_work, batch))
                continue
            except BrokenProcessPool:
                pass
            finally:
                _stop(executor)
            yield from map(self._alone, queued.popleft())
            queued.extend(islice(batches, 1))

    def _alone(self, item: Any) -> Any:
        """In a worker of its own, where a death can be laid at this item's door."""
        from concurrent.futures.process import BrokenProcessPool

        for _ in range(_TRIES_ALONE):
            executor = self._start(1)
            try:
                return executor.submit(_work, [item]).result()[0]
            except BrokenProcessPool:
                continue
            finally:
                _stop(executor)
        return self._job.lost(item)

    def _start(self, workers: int) -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor

        return ProcessPoolExecutor(workers, initializer=_adopt, initargs=(self._job,))


def _stop(executor: "ProcessPoolExecutor") -> None:
    """`shutdown` alone would wait for whatever is running."""
    for worker in list((executor._processes or {}).values()):
        worker.terminate()
    executor.shutdown(cancel_futures=True)


_worker_job: Callable[[Any], Any]
_is_working = False


def _adopt(job: Callable[[Any], Any]) -> None:
    global _worker_job
    _worker_job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and stops its workers
    signal.signal(signal.SIGTERM, _on_terminate)
    threading.Thread(target=_follow_parent, daemon=True).start()


class _TerminatedError(BaseException):
    pass


def _on_terminate(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the pool sends its own, which would cut the clean-up short
    if _is_working:
        raise _TerminatedError  # unwinding kills the planner that this worker may have started
    os._exit(1)


def _follow_parent() -> None:
    from multiprocessing import parent_process

    parent, launcher = parent_process(), os.getppid()
    # Forked siblings keep the parent's end of the pipe open, so being orphaned is checked too.
    while parent and parent.is_alive() and os.getppid() == launcher:
        parent.join(0.2)
    os.kill(os.getpid(), signal.SIGTERM)


def _work(batch: list[Any]) -> list[Any]:
    global _is_working
    try:
        _is_working = True
        return [_worker_job(item) for item in batch]
    except _TerminatedError:
        os._exit(1)
    finally:
        _is_working = False
