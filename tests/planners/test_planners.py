import shlex
import shutil
import signal
import subprocess
import sys
import time
from importlib.util import find_spec

import psutil
import pytest

import groundplan
from groundplan.planners import auto, fast_downward
from groundplan.planners.pyperplan import HEURISTICS
from tests.support import APARTMENT, command, environment, needs_fast_downward

GOAL = "on(apple.74, bed) and on(peach, bed)"
SHORTEST = 7


def plan(planner, goal=GOAL, **options):
    return groundplan.plan(APARTMENT, goal, planner=planner, **options)


def script(tmp_path, code):
    (tmp_path / "planner.py").write_text(code)
    return f"cmd:{shlex.join([sys.executable, str(tmp_path / 'planner.py')])} {{domain}} {{problem}} {{plan}}"


def needs(package):
    return pytest.mark.skipif(not find_spec(package), reason=f"{package} is not installed")


needs_java = pytest.mark.skipif(not shutil.which("java"), reason="ENHSP needs Java")


@pytest.mark.parametrize("configuration", ["bfs", "ids", "wastar", "ehs", *(f"gbf+{name}" for name in HEURISTICS)])
def test_every_search_and_heuristic_of_pyperplan_solves(configuration):
    assert plan(f"pyperplan:{configuration}", "on(peach, bed)").status == "solved"


@pytest.mark.parametrize(
    "planner",
    [
        "auto",
        "pyperplan",
        pytest.param("fast-downward", marks=needs_fast_downward),
        pytest.param("fast-downward@adl", marks=needs_fast_downward),
        pytest.param("up:fast-downward", marks=needs_fast_downward),
        pytest.param("symk", marks=needs("up_symk")),
        pytest.param("enhsp", marks=[needs("up_enhsp"), needs_java]),
    ],
)
def test_each_planner_finds_the_shortest_plan_when_asked(planner, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    assert len(plan(planner, optimal=True).actions) == SHORTEST
    assert list(tmp_path.iterdir()) == []
    assert capfd.readouterr().out == ""


@needs_fast_downward
def test_auto_escalates_when_its_budget_is_spent(monkeypatch):
    monkeypatch.setattr(auto, "_BREADTH_FIRST", 0)
    monkeypatch.setattr(auto, "_WEIGHTED", ())
    assert plan("auto").planner == "fast-downward"
    monkeypatch.setattr(fast_downward, "find_binary", lambda: None)
    assert plan("auto").planner == "pyperplan"
    with pytest.raises(groundplan.InputError, match="pip install up-fast-downward"):
        plan("fast-downward")


@pytest.mark.parametrize(
    ("planner", "options", "message"),
    [
        ("pyperplan@adl", {}, "lacks negative preconditions.*fast-downward"),
        ("symk@derived", {}, "unified-planning has no derived predicates"),
        ("pymimir:fastest", {}, "expected pymimir or pymimir:optimal"),
        ("pyperplan:astra", {}, "nearest: astar"),
        ("pyperplan:gbf+hff", {"optimal": True}, "does not find shortest"),
        ("fastdownward", {}, "nearest: fast-downward"),
        ("cmd:no-such-planner {domain}", {}, "is not installed"),
        ("up:tamer", {}, "pip install up-tamer"),
    ],
)
def test_a_planner_that_cannot_be_used_says_why(planner, options, message):
    with pytest.raises(groundplan.InputError, match=message):
        plan(planner, **options)


def test_any_executable_can_plan():
    assert plan(f"cmd:{shlex.quote(sys.executable)} -m pyperplan {{domain}} {{problem}}").status == "solved"


def test_a_crash_is_an_error_with_its_last_words(tmp_path):
    result = plan(script(tmp_path, "raise SystemExit('the flux capacitor broke')"))
    assert result.status == "error"
    assert "the flux capacitor broke" in result.reason


SPAWNER = """
import pathlib, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", {work!r}], start_new_session=True)
pathlib.Path({note!r}).write_text(str(child.pid))
time.sleep(60)
"""


def is_gone(note):
    pid = int(note.read_text())
    for _ in range(100):
        if not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
            return True
        time.sleep(0.02)
    return False


@pytest.mark.parametrize(
    ("work", "limit", "reason"),
    [
        ("import time; time.sleep(60)", {"timeout": 1.5}, "time limit"),
        ("import time; hoard = b'x' * (300 << 20); time.sleep(60)", {"memory": 150}, "memory limit"),
    ],
)
def test_limits_cover_a_planners_descendants(tmp_path, work, limit, reason):
    result = plan(script(tmp_path, SPAWNER.format(work=work, note=str(tmp_path / "pid"))), **limit)
    assert result.status == "gave_up"
    assert reason in result.reason
    assert is_gone(tmp_path / "pid")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a parent limit a running child")
def test_a_planner_has_a_processor_limit_that_outlives_groundplan(tmp_path):
    code = "import resource, time; time.sleep(0.2); raise SystemExit(f'<{resource.getrlimit(resource.RLIMIT_CPU)[0]}>')"
    reason = plan(script(tmp_path, code), timeout=10).reason
    assert 1 <= int(reason.rpartition("<")[2].partition(">")[0]) <= 11 * psutil.cpu_count()


@pytest.mark.parametrize(("name", "options"), [("solve", ["--jobs", 1]), ("solve", ["--jobs", 2]), ("compare", [])])
def test_ctrl_c_leaves_no_process_behind(tmp_path, name, options):
    note = tmp_path / "pid"
    planner = script(tmp_path, SPAWNER.format(work="import time; time.sleep(60)", note=str(note)))
    (tmp_path / "tasks.jsonl").write_text(f'{{"scene": "virtualhome/apartment", "goal": "{GOAL}"}}')
    flag = "--planner" if name == "solve" else "--planners"
    arguments = command(name, tmp_path / "tasks.jsonl", "--out", tmp_path / "out", flag, planner, *options)
    with subprocess.Popen(arguments, env=environment(), stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=20)[1]
    assert process.returncode == 130
    assert is_gone(note)
