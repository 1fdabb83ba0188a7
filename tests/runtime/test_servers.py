import sys
import time
from contextlib import closing

import pytest

from groundplan.runtime.budget import Budget
from groundplan.runtime.processes import call_isolated
from groundplan.runtime.servers import Server, ServerError

COUNTER = "import sys\nfor number, line in enumerate(sys.stdin): print(f'[{number}, {line.strip()}]', flush=True)"


def serving(code):
    return closing(Server([sys.executable, "-c", code]))


def test_one_process_answers_every_request_and_a_fork_leaves_it_alone():
    with serving(COUNTER) as server:
        assert server.ask("two\nlines") == [0, "two\nlines"]
        assert call_isolated(lambda: (server.is_usable, server.close()))[0] == (False, None)
        assert server.ask({}) == [1, {}]
    assert not server.is_usable


def test_one_that_dies_is_reported_with_its_last_words():
    with serving("raise SystemExit('out of luck')") as server, pytest.raises(ServerError, match="out of luck"):
        server.ask(1)


def test_one_that_hangs_is_ended_with_the_budget():
    with serving("import time; time.sleep(60)") as server, Budget(time.monotonic() + 0.1).in_force():
        with pytest.raises(ServerError, match="time limit"):
            server.ask(1)
        assert not server.is_usable
