import math
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from groundplan.harness.comparison.configurations import read_configs
from groundplan.harness.comparison.report import write_report
from groundplan.harness.comparison.results import TrialResult
from groundplan.harness.comparison.summary import Table
from groundplan.io.outputs import Guard

HOSTILE = "[a]_&%$#{}~^\\input{x}<b>\x07é雪"
PLANNERS = ["pyperplan", f"cmd:{HOSTILE}"]
SETUP = {"repeats": 1, "settings": {"memory": None}, "machine": "", "workers": 1, "versions": {}}

# For each task, what is known of it, and each planner's seconds and length. No length is a time-out.
TASKS = [
    ("solvable", (0.5, 4), (10, 8)),
    ("solvable", (1, 6), (100, None)),
    ("solvable", (100, None), (100, None)),
    ("unsolvable", (100, None), (100, None)),
    ("undecided", (100, None), (100, None)),
]


@pytest.fixture
def table():
    results = [
        TrialResult(
            id=f"{HOSTILE}{number}",
            task_number=number,
            planner=planner,
            status="solved" if length else "gave_up",
            cause=None if length else "timeout",
            seconds=seconds,
            length=length,
            peak_memory_mib=seconds,
            solvability=solvability,
            world="w",
            family=HOSTILE,
            size=number,
            configuration=planner,
        )
        for number, (solvability, *runs) in enumerate(TASKS, 1)
        for planner, (seconds, length) in zip(PLANNERS, runs, strict=True)
    ]
    return Table(read_configs(PLANNERS), results, time_limit=100)


def test_the_figures_leave_out_tasks_without_a_plan_and_the_memory_of_failures(table):
    keys = ["tasks", "counted_tasks", "coverage", "ipc_satisficing", "ipc_agile", "peak_memory_mib"]
    assert [[row[key] for key in keys] for row in table.summary()] == [
        [5, 3, 0.6667, 2, 2, 1],
        [5, 3, 0.3333, 0.5, 1 - math.log(10) / math.log(100), 10],
    ]


def test_each_plot_is_a_file_that_has_the_time_limit_and_every_counted_task(table, tmp_path):
    write_report(tmp_path, table, SETUP, None, Guard([], force=False))
    plots = {path.stem.split("-")[0]: ElementTree.parse(path) for path in (tmp_path / "plots").iterdir()}
    assert sorted(plots) == ["cactus", "scatter", "size"]
    assert all(plot.find("{*}path[@class='limit']") is not None for plot in plots.values())
    labels = [title.text for title in plots["scatter"].findall("{*}circle/{*}title")]
    assert labels == [f"{HOSTILE}{number}".replace("\x07", " ") for number in (1, 2, 3)]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with booktabs")
def test_the_tables_compile_by_themselves_and_within_a_paper(table, tmp_path):
    write_report(tmp_path, table, SETUP, None, Guard([], force=False))
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{summary}\typeout{went on}\end{document}"
    )
    for name in "summary", "paper":
        command = ["pdflatex", "-halt-on-error", "-no-shell-escape", name]
        finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert finished.returncode == 0, finished.stdout
    assert "went on" in finished.stdout


def test_users_text_is_escaped_for_tex(table, tmp_path):
    write_report(tmp_path, table, SETUP, None, Guard([], force=False))
    assert r"cmd:{[}a{]}\_\&\%\$\#\{\}\textasciitilde{}" in (tmp_path / "summary.tex").read_text()
