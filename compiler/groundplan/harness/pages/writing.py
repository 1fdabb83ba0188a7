"""Renders stories as one self-contained page."""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from groundplan.harness.pages.stories import Story
from groundplan.io.outputs import ends_with, write_file
from groundplan.io.templates import render_template

_SIGNATURE = b"\n<!-- A groundplan plan page -->\n"
"""Ends every page, whatever its template, so that it can be told from a page of the user's."""
_IN_PAGES_OF_FIRST_RELEASE = b'<select id="story" aria-label="Demonstration"'


def is_page(path: Path) -> bool:
    return ends_with(path, _SIGNATURE) or _IN_PAGES_OF_FIRST_RELEASE in path.read_bytes()


def write_page(
    path: Path, stories: Sequence[Story], templates: Path | None, dataset: Mapping[str, Any] | None = None
) -> None:
    values = {"stories": [_packed(story, templates) for story in stories], "dataset": dataset}
    write_file(path, render_template("steps.html.j2", values, templates).encode() + _SIGNATURE)


def size_on_page(story: Story, templates: Path | None) -> int:
    """In bytes. Jinja's `tojson` writes each character that HTML minds as an escape of six."""
    text = json.dumps(_packed(story, templates))
    return len(text) + 5 * sum(map(text.count, "<>&'"))


def _packed(story: Story, templates: Path | None) -> Story:
    """Each frame without the keys that are as in the frame before. A step of a long walk changes little but the pose.

    A user's templates may have the first release's script, which can do without a repeated `shapes` and nothing else.
    """
    frames = [story["frames"][0]]
    for before, frame in pairwise(story["frames"]):
        repeated = {key for key in frame if frame[key] == before.get(key)}
        if templates:
            repeated &= {"shapes"}
        frames.append({key: value for key, value in frame.items() if key not in repeated})
    return story | {"frames": frames}
