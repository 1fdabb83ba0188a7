"""Runs a function in a forked child, so that a planner inside this process can be limited and measured too."""

import os
import pickle
import select
import signal
import sys
from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.planners.protocol import Limits
from groundplan.processes import Usage, supervise

Value = TypeVar("Value")


class Isolated(Struct, Generic[Value], frozen=True):
    value: Value | None
    """None if the child was stopped, or died."""
    usage: Usage


def run_isolated(function: Callable[[], Value], limits: Limits) -> Isolated[Value]:
    if not hasattr(os, "fork"):
        raise InputError("comparing in-process planners needs Linux or macOS")
    reader, writer = os.pipe()
    parent, pid = os.getpid(), os.fork()
    if pid == 0:
        os.close(reader)
        _answer(function, writer, parent)
    os.close(writer)
    received = bytearray()

    def has_ended(seconds: float) -> bool:
        if not select.select([reader], [], [], seconds)[0]:
            return False
        received.extend(chunk := os.read(reader, 1 << 20))
        return not chunk

    try:
        usage = supervise(pid, has_ended, limits.deadline, limits.memory)
    finally:
        os.close(reader)
        peak = os.wait4(pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    usage = Usage(usage.exceeded, max(usage.peak_memory, peak))
    try:
        is_error, value = pickle.loads(received)
    except (pickle.UnpicklingError, EOFError):
        return Isolated(None, usage)
    if is_error:
        raise value
    return Isolated(value, usage)


def _answer(function: Callable[[], object], pipe: int, parent: int) -> None:
    def leave_if_orphaned(*_: object) -> None:
        if os.getppid() != parent:
            raise SystemExit

    try:
        os.setsid()
        signal.signal(signal.SIGALRM, leave_if_orphaned)
        signal.setitimer(signal.ITIMER_REAL, 0.5, 0.5)
        try:
            message = False, function()
        except Exception as error:
            message = True, error
        with os.fdopen(pipe, "wb") as stream:
            pickle.dump(message, stream)
    finally:
        os._exit(0)
