"""The one way to run a child process, hold it to the budget, and end it with all its descendants.

A child is an outside program (`run_command`) or a Python function (`Worker`, `call_isolated`). Either leads a session
of its own, so a Ctrl-C reaches groundplan alone, which then ends its children in order. If groundplan is killed
outright, a worker notices and ends itself, and an outside program is ended by its `guardian`.

No library serves here. pebble ends a worker but not the planner that the worker started. loky loses every pending
call when one worker dies, and does not fork, so a comparison would time Python's start-up. Neither limits the memory
of a whole process tree.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

import psutil
from msgspec import Struct

from groundplan.errors import InputError
from groundplan.io.outputs import appending
from groundplan.runtime.budget import Stop, current_budget
from groundplan.runtime.guardian import Guardian

Value = TypeVar("Value")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.004, 0.05
_SECONDS_TO_CLEAN_UP = 1.0
_LOG_TAIL_BYTES = 1 << 16


class Usage(Struct, frozen=True):
    exceeded: Stop | None
    peak_memory: int
    """The most resident memory seen in the whole tree at one sampling, in bytes."""


class ProcessTree:
    """A child and every descendant seen so far. One that is orphaned later is still known."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._members: set[psutil.Process] = set()

    def supervise(self, is_done: Callable[[float], bool]) -> Usage:
        """Waits until the child is done or over budget. `is_done` may block for the seconds that it is given."""
        budget, peak, pause = current_budget(), 0, _FIRST_PAUSE
        while not is_done(max(0.0, min(pause, budget.seconds_left))):
            peak = max(peak, self.sample_memory())
            if budget.memory is not None and peak > budget.memory:
                return Usage(Stop.MEMORY, peak)
            if budget.seconds_left <= 0:
                return Usage(Stop.TIME, peak)
            pause = min(pause * 1.3, _LONGEST_PAUSE)
        return Usage(None, peak)

    def sample_memory(self) -> int:
        """The resident memory of the whole tree. This also finds the newest descendants."""
        with suppress(psutil.Error):
            root = psutil.Process(self._pid)
            self._members.update([root, *root.children(recursive=True)])
        total = 0
        for process in list(self._members):
            try:
                total += process.memory_info().rss
            except psutil.Error:
                self._members.discard(process)
        return total

    def kill(self) -> None:
        self.sample_memory()
        # A descendant may have begun a process group of its own, with members that were never seen.
        for pid in {self._pid, *(process.pid for process in self._members if process.is_running())}:
            with suppress(OSError, AttributeError):  # it leads no group, or this is Windows
                os.killpg(pid, signal.SIGKILL)
        for process in self._members:
            with suppress(psutil.Error):
                process.kill()


class Finished(Struct, frozen=True):
    usage: Usage
    exit_code: int
    output: str
    """The end of what it printed."""
    seconds: float
    """Of wall time, from its start to its end."""

    def last_words(self) -> str:
        return last_words(self.output)


def last_words(output: str) -> str:
    """The end of what a program printed, on one line."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    return " | ".join(lines[-3:])[-500:] or "it printed nothing"


class StartError(Exception):
    """The system would not start a program. The message is its reason."""


def run_command(command: Sequence[str], folder: Path, stdin: str | None = None) -> Finished:
    """Runs a program in a scratch folder, within the budget. Raises StartError if it cannot be started."""
    source_path = folder / stdin if stdin else Path(os.devnull)
    with appending(folder / "planner.log") as log, source_path.open("rb") as source, ExitStack() as guarded:
        log.truncate(0)
        try:
            guardian = guarded.enter_context(closing(Guardian(folder)))
            # A fixed hash seed makes planners written in Python repeatable.
            variables = {**os.environ, **guardian.mark, "PYTHONHASHSEED": "0", "TMPDIR": str(folder)}
            started = time.perf_counter()
            child = subprocess.Popen(
                command, cwd=folder, env=variables, stdin=source, stdout=log, stderr=log, start_new_session=True
            )
        except OSError as error:
            raise StartError(error.strerror) from None
        guardian.watch(child.pid)
        tree = ProcessTree(child.pid)

        def has_exited(seconds: float) -> bool:
            with suppress(subprocess.TimeoutExpired):
                child.wait(seconds)
            return child.returncode is not None

        try:
            _limit_processor_time(child.pid)
            usage = tree.supervise(has_exited)
            seconds = time.perf_counter() - started
        finally:
            tree.kill()
            child.wait()
        log.seek(max(0, log.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES))
        return Finished(usage, child.returncode, log.read().decode(errors="replace"), seconds)


def _limit_processor_time(pid: int) -> None:
    """Ends a busy child even if this process and the guardian are both killed. Only Linux has the call."""
    seconds = (current_budget().seconds_left + 1) * (os.cpu_count() or 1)
    with suppress(AttributeError, OSError, OverflowError, ValueError, psutil.Error):
        process = psutil.Process(pid)
        process.rlimit(psutil.RLIMIT_CPU, (max(1, round(seconds)), process.rlimit(psutil.RLIMIT_CPU)[1]))


class Reply(Struct, frozen=True):
    """What a worker's function returned or raised."""

    value: Any = None
    error: Exception | None = None

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value


class Worker:
    """A child that calls one function on each argument that it is sent. It ends by itself if its parent dies."""

    def __init__(self, function: Callable[[Any], Any], start_method: str | None = None) -> None:
        context: Any = multiprocessing.get_context(start_method)
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(function, theirs), daemon=True)
        # Python denies children to a daemon process, lest they be orphaned. These see to that themselves.
        this = multiprocessing.current_process()
        was_daemon, this.daemon = this.daemon, False
        self._process.start()
        this.daemon = was_daemon
        theirs.close()
        self.tree = ProcessTree(self._process.pid)

    def send(self, argument: object) -> None:
        with suppress(OSError):  # it has died, which `receive` will say
            self.connection.send(argument)

    def receive(self) -> Reply | None:
        """None if the worker died."""
        try:
            reply: Reply = self.connection.recv()
        except (EOFError, OSError):
            return None
        return reply

    def close(self) -> None:
        """Lets the worker unwind, which removes its temporary files, and then kills whatever is left."""
        self.tree.sample_memory()
        self._process.terminate()
        self._process.join(_SECONDS_TO_CLEAN_UP)
        self.tree.kill()
        self._process.join()
        self.connection.close()


def _serve(function: Callable[[Any], Any], connection: Connection) -> None:
    signal.signal(signal.SIGTERM, _unwind)
    if hasattr(os, "setsid"):
        os.setsid()
    threading.Thread(target=_follow_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            argument = connection.recv()
            try:
                reply = Reply(function(argument))
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                reply = Reply(error=error)
            connection.send(reply)


def _unwind(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second signal would cut the clean-up short
    raise SystemExit(1)


def _follow_parent() -> None:
    parent, launcher = multiprocessing.parent_process(), os.getppid()
    # Forked siblings keep the parent's end of the pipe open, so being orphaned is checked too.
    while parent and parent.is_alive() and os.getppid() == launcher:
        parent.join(0.2)
    os.kill(os.getpid(), signal.SIGTERM)


def call_isolated(function: Callable[[], Value]) -> tuple[Value | None, Usage]:
    """Calls a function in a forked child, so that a planner inside this process can be limited and measured too.

    The value is None if the child was stopped, or died.
    """
    if not hasattr(os, "fork"):
        raise InputError("comparing in-process planners needs Linux or macOS")
    with closing(Worker(lambda _: (function(), _own_peak_memory()), "fork")) as worker:
        worker.send(None)
        usage = worker.tree.supervise(worker.connection.poll)
        if usage.exceeded or (reply := worker.receive()) is None:
            return None, usage
    value, peak = reply.result()
    return value, Usage(None, max(usage.peak_memory, peak))


def _own_peak_memory() -> int:
    """In bytes. Sampling alone would miss the peak of a short run."""
    import resource

    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak if sys.platform == "darwin" else peak * 1024
