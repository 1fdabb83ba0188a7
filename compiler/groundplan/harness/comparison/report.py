"""Lays a comparison out for readers: report.html, the same tables as summary.tex, and each plot as an SVG file."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from groundplan.harness.comparison import plots
from groundplan.harness.comparison.results import PDDL_VALIDATOR
from groundplan.harness.comparison.summary import CAUSES, Row, Table
from groundplan.io.outputs import FileNamer, Guard, ends_with, write_file
from groundplan.io.templates import render_template

REPORT, TABLES, PLOTS = "report.html", "summary.tex", "plots"

# Okabe and Ito's colours, which stay apart for colour-blind readers. The markers tell them apart in print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("", "7 3", "2 3")
_END_OF_PLOT = b"<!-- drawn by groundplan compare -->\n"
_LETTERS_OF_TEX = "àáâäãåçèéêëìíîïñòóôöõøùúûüýÿßæœÀÁÂÄÃÅÇÈÉÊËÌÍÎÏÑÒÓÔÖÕØÙÚÛÜÝÆŒ"
_TEX = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]*`'"},  # in braces they are no options of `\\`, and no parts of ligatures
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
}


def write_report(folder: Path, table: Table, setup: dict[str, Any], templates: Path | None, guard: Guard) -> None:
    axis, labels = plots.TimeAxis.of(table), [config.label for config in table.configs]
    cactus, scatters = plots.cactus(table, axis), list(plots.scatters(table, axis, labels))
    namer = FileNamer()
    figures = {
        f"{PLOTS}/{namer.claim(plot.name)}.svg": plot for plot in (cactus, *plots.by_size(table, axis), *scatters)
    }
    planners = [_planner(table, column, scores, cactus) for column, scores in enumerate(table.summary())]
    values = {
        "planners": planners,
        "rows": table.rows,
        "counted": table.counted,
        "apart": [row for row in table.rows if not row.is_counted],
        "common": len(table.common),
        "causes": [cause for cause in CAUSES if any(planner["failures"][cause] for planner in planners)],
        "worlds": [_coverage(world, [row for row in table.counted if row.world == world]) for world in _worlds(table)],
        "families": [_coverage(", ".join(filter(None, key)), rows) for key, rows in table.groups().items()],
        "judges": sorted({result.validated_by for result in table.results if result.validated_by}),
        "validator": PDDL_VALIDATOR,
        "is_frozen": any(result.pddl for result in table.results),
        "older_runs": table.older_runs,
        "setup": setup,
        "figures": figures,
        "time_ticks": axis.ticks(),
        "time_limit": (axis.place(axis.limit), plots.duration(axis.limit)) if axis.limit < math.inf else None,
        "duration": plots.duration,
        "quantity": plots.quantity,
        "printable": _printable,
        "tex": _tex,
        # The released report.html.j2 draws its plots itself, from these.
        "count_ticks": cactus.x_ticks,
        "scatters": [
            {"pair": plot.pair, "points": [(each.label, each.x, each.y) for each in plot.series[0].points]}
            for plot in scatters
        ],
    }
    write_file(folder / REPORT, render_template("report.html.j2", values, templates))
    write_file(folder / TABLES, render_template("summary.tex.j2", values, templates))

    earlier = [f"{PLOTS}/{path.name}" for path in sorted(folder.glob(f"{PLOTS}/*.svg")) if _is_plot(path)]
    guard.delete(folder, [name for name in earlier if name not in figures])
    for name, plot in figures.items():
        guard.check(folder / name, _is_plot)
        drawing = render_template("plot.svg.j2", values | {"plot": plot}, templates)
        write_file(folder / name, drawing.encode() + _END_OF_PLOT)


def _is_plot(path: Path) -> bool:
    return path.is_file() and ends_with(path, _END_OF_PLOT)


def _planner(table: Table, column: int, scores: dict[str, Any], cactus: plots.Plot) -> dict[str, Any]:
    config = table.configs[column]
    runs = [result for result in table.results if result.planner == config.name and result.configuration]
    ran = Counter((run.configuration, run.dialect, run.version) for run in runs)
    return {
        "label": config.label,
        "colour": _COLOURS[column % len(_COLOURS)],
        "dashes": _DASHES[column // len(_COLOURS) % len(_DASHES)],
        "figures": scores,
        "curve": cactus.series[column].line,
        "failures": Counter(row.cells[column].cause for row in table.counted),
        "configurations": [(*key, count) for key, count in ran.most_common()],
    }


def _worlds(table: Table) -> list[str]:
    return sorted({row.world for row in table.counted})


def _coverage(name: str, rows: Sequence[Row]) -> dict[str, Any]:
    solved = [sum(cell.is_solved for cell in column) for column in zip(*(row.cells for row in rows), strict=True)]
    return {"name": name, "tasks": len(rows), "solved": solved}


def _printable(text: object) -> str:
    """Without the characters that XML forbids even when they are escaped."""
    return "".join(character if character.isprintable() else " " for character in str(text))


def _tex(text: object) -> str:
    """Text that stock LaTeX prints as it is. A letter that it may lack is given by its number."""

    def escaped(character: str) -> str:
        if character.isascii() or character in _LETTERS_OF_TEX:
            return _TEX.get(character, character)
        return f"U+{ord(character):04X}"

    plain = _printable(unicodedata.normalize("NFC", str(text)))
    return re.sub("-(?=-)", "-{}", "".join(map(escaped, plain)))  # two hyphens in a row would become a dash
