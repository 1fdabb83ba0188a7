import math
import re
from itertools import accumulate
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
# These compile with pdflatex and booktabs alone.
COMMANDS_OF_LATEX = """begin end caption label centering small footnotesize smallskip linewidth raggedright ttfamily
    textbf toprule midrule bottomrule allowbreak groundplanend
    textasciitilde textasciicircum textbackslash textless textgreater"""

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


def test_the_tables_are_well_formed_and_have_the_scores(table, tmp_path):
    write_report(tmp_path, table, SETUP, None, Guard([], force=False))
    text = re.sub(r"\\[#$%&_{}]", "", (tmp_path / "summary.tex").read_text()).partition("\\fi\n")[2]
    assert not re.search(r"[#$%_^~]", text)
    assert min(accumulate({"{": 1, "}": -1}.get(sign, 0) for sign in text)) == text.count("{") - text.count("}") == 0
    assert set(re.findall(r"\\([a-zA-Z]+)", text)) <= set(COMMANDS_OF_LATEX.split())

    tables = re.findall(r"\\begin\{tabular\}\{(.*?)\}\n(.*?)\\end\{tabular\}", text, re.DOTALL)
    assert len(tables) == 3
    for columns, body in tables:
        assert {row.count("&") + 1 for row in body.split("\\\\\n")[:-1]} == {len(re.sub(r"\{.*?\}", "", columns))}
    assert r"1 & pyperplan & \textbf{2} & \textbf{2.00} & \textbf{2.00} & 0.500 & 4.0" in text
    assert "& 1 & 0.50 & 0.50 & 10.000 & 8.0" in text


def test_users_text_is_escaped_for_tex(table, tmp_path):
    write_report(tmp_path, table, SETUP, None, Guard([], force=False))
    assert r"cmd:{[}a{]}\_\&\%\$\#\{\}\textasciitilde{}" in (tmp_path / "summary.tex").read_text()
