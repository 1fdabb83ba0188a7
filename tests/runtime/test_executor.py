import multiprocessing
import os
import time
from contextlib import closing

import psutil
import pytest

from groundplan import InputError
from groundplan.runtime.budget import Stop, current_budget
from groundplan.runtime.executor import Executor
from groundplan.runtime.processes import call_isolated


class Fragile:
    """Dies once on 3, and every time on 5."""

    def __init__(self, note):
        self.note = note

    def __call__(self, item):
        if item == 5 or (item == 3 and not self.note.exists()):
            self.note.touch() if item == 3 else None
            os._exit(9)
        return item * item

    def lost(self, item):
        return None


def test_a_workers_death_loses_nothing(tmp_path):
    answers = list(Executor(jobs=2).map(Fragile(tmp_path / "died"), range(30), chunk=2))
    assert answers == [None if item == 5 else item * item for item in range(30)]


def slow_then_bad(item):
    if item == 1:
        raise InputError("a bad item")
    time.sleep(0.2)
    return item


def test_an_error_in_a_worker_comes_in_its_turn():
    answers = Executor(jobs=2).map(slow_then_bad, range(4))
    assert next(answers) == 0
    with pytest.raises(InputError, match="a bad item"):
        next(answers)


def pid_then_hang(item):
    time.sleep(60 * item)
    return os.getpid()


def test_closing_the_answers_ends_the_workers():
    before = set(psutil.Process().children())
    with closing(Executor(jobs=2).map(pid_then_hang, range(10))) as answers:
        assert next(answers) != os.getpid()
        assert len(set(psutil.Process().children()) - before) == 2
    assert set(psutil.Process().children()) <= before


def test_an_isolated_call_is_held_to_the_budget():
    with current_budget().limited_to(0.2, None).in_force():
        value, usage = call_isolated(lambda: time.sleep(60))
    assert (value, usage.exceeded) == (None, Stop.TIME)
    with current_budget().limited_to(30, 1).in_force():
        assert call_isolated(lambda: time.sleep(60))[1].exceeded is Stop.MEMORY
    value, usage = call_isolated(lambda: os._exit(3))
    assert (value, usage.exceeded) == (None, None)


def isolated_answer():
    return call_isolated(lambda: 42)[0]


def test_a_worker_of_the_users_own_pool_can_have_children():
    with multiprocessing.Pool(1) as pool:
        assert pool.apply(isolated_answer) == 42
