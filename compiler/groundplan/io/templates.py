"""Renders the Jinja templates, taking a user's folder before the bundled one."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundplan.errors import InputError, suggest
from groundplan.io.resources import TEMPLATES

if TYPE_CHECKING:
    from jinja2 import Environment


def check_overrides(folder: Path) -> None:
    if not os.path.isdir(folder):
        raise InputError(f"{folder}: no such folder of templates")
    bundled = sorted(path.name for path in TEMPLATES.iterdir())
    given = sorted(path.name for path in folder.iterdir())
    if set(given).isdisjoint(bundled):
        hint = suggest(given[0], bundled) if given else f": {', '.join(bundled)}"
        raise InputError(f"{folder}: holds no file with the name of a template{hint}")


def render_template(name: str, values: Mapping[str, Any], overrides: Path | None = None) -> str:
    return "".join(template_named(name, overrides)(values))


def template_named(name: str, overrides: Path | None = None) -> Callable[[Mapping[str, Any]], Iterator[str]]:
    """A function that renders the template a piece at a time. A fault in a user's template is bad input."""
    environment = _environment(overrides) if overrides else _bundled_environment()

    def render(values: Mapping[str, Any]) -> Iterator[str]:
        try:
            yield from environment.get_template(name).generate(values)
        except Exception as error:
            if overrides is None:
                raise
            raise InputError(f"{_place(error, overrides) or overrides / name}: {error}") from None

    return render


def _place(error: Exception, folder: Path) -> str | None:
    """Jinja puts the template's own file and line in the traceback."""
    from traceback import extract_tb

    frames = [frame for frame in extract_tb(error.__traceback__) if Path(frame.filename).parent == folder]
    return f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else None


@cache
def _bundled_environment() -> "Environment":
    return _environment(None)


def _environment(overrides: Path | None) -> "Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder for folder in (overrides, TEMPLATES) if folder], "utf-8-sig"),
        autoescape=jinja2.select_autoescape(["html.j2", "svg.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
