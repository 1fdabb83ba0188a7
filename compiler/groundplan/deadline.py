"""A time limit that deep passes can watch without each caller handing it down."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline = ContextVar("deadline", default=math.inf)


class OutOfTimeError(Exception):
    pass


@contextmanager
def until(deadline: float) -> Iterator[None]:
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


def is_overdue() -> bool:
    return time.monotonic() > _deadline.get()


def check_time() -> None:
    if is_overdue():
        raise OutOfTimeError
