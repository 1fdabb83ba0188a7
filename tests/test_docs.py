"""The manual's examples run as written."""

import os
import re
import subprocess
import sys

import pytest

from tests.support import ROOT, environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXCERPT = re.compile(r"[#;] From (\S+)\n")


def examples(page):
    """Python that needs a live simulator begins with a comment that says so."""
    blocks = BLOCK.findall(page.read_text())
    return [
        (kind, text)
        for kind, text in blocks
        if kind in ("console", "python", "yaml") and not text.startswith("# With a live") and not EXCERPT.match(text)
    ]


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(page, tmp_path, installed_example):
    for folder in "scenes", "docs":
        (tmp_path / folder).symlink_to(ROOT / folder)
    (tools := tmp_path / "bin").mkdir()
    for name, arguments in ("groundplan", "-m groundplan"), ("python", ""):
        (tools / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" {arguments} "$@"\n')
        (tools / name).chmod(0o755)
    variables = environment(PYTHONPATH=installed_example, PATH=f"{tools}{os.pathsep}{os.environ['PATH']}")

    def run(*arguments):
        finished = subprocess.run(arguments, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert finished.returncode == 0, (arguments, finished.stderr)
        return finished.stdout

    for kind, text in examples(page):
        if kind == "python":
            run(sys.executable, "-c", text)
        elif kind == "yaml" and (name := re.match(r"# (\S+\.yaml)\n", text)):
            (tmp_path / name[1]).write_text(text)
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                assert shown in ("", run("sh", "-c", line)), line
    for _, text in BLOCK.findall(page.read_text()):
        if source := EXCERPT.match(text):  # a file of the project, or one that an example wrote
            whole = " ".join((tmp_path / source[1]).read_text().split())
            for piece in re.split(r"^ *\.\.\.\n", text[source.end() :], flags=re.MULTILINE):
                assert " ".join(piece.split()) in whole, source[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#\s]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
