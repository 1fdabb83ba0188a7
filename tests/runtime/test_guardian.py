"""No planner outlives groundplan. Each of its processes holds a pipe open, whose end shows that all are gone."""

import os
import select
import signal
import subprocess

import pytest

import groundplan
from groundplan.io.outputs import Guard
from tests.support import ROOT, command, environment, write_rows

HOME = ROOT / "tests" / "release" / "0.1.0" / "home.json"
PATIENCE = 40

# A child, an orphan in a session of its own, and a child with an empty environment.
PLANNER = """
exec 3>{pipe}
sleep 60 &
(setsid sleep 60 &)
env -i sleep 60 &
echo started >&3
{ending}
"""


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    descriptor = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    yield descriptor
    os.close(descriptor)


def planner(folder, ending):
    (folder / "planner.sh").write_text(PLANNER.format(pipe=folder / "pipe", ending=ending))
    return f"cmd:sh {folder / 'planner.sh'}"


def next_read(pipe):
    return os.read(pipe, 100) if select.select([pipe], [], [], PATIENCE)[0] else None


@pytest.mark.parametrize(
    ("name", "sent"),
    [("plan", signal.SIGHUP), ("plan", signal.SIGKILL), ("compare", signal.SIGHUP), ("compare", signal.SIGKILL)],
)
def test_a_signal_ends_the_planner_and_its_descendants(tmp_path, pipe, name, sent):
    tasks = write_rows(tmp_path / "tasks.jsonl", [{"scene": str(HOME), "goal": "open(fridge)"}])
    arguments = {
        "plan": [HOME, "--goal", "open(fridge)", "--planner"],
        "compare": [tasks, "--out", tmp_path / "out", "--jobs", 2, "--planners"],
    }
    line = command(name, *arguments[name], planner(tmp_path, "sleep 60"), "--timeout", 60)
    with subprocess.Popen(line, env=environment(TMPDIR=str(tmp_path))) as process:
        assert next_read(pipe) == b"started\n"
        process.send_signal(sent)
    with Guard([], force=False).folder(tmp_path / "out"):  # the lock has ended with the run
        assert next_read(pipe) == b""


def test_what_a_planner_leaves_running_is_ended(tmp_path, pipe):
    assert groundplan.plan(HOME, "open(fridge)", planner=planner(tmp_path, "exit 1")).status == "error"
    assert [next_read(pipe), next_read(pipe)] == [b"started\n", b""]
