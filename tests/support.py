"""What several test modules share."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from groundplan.instances.reading import read_instance
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from groundplan.planners.fast_downward import find_binary

ROOT = Path(__file__).parents[1]
APARTMENT = SCENES / "virtualhome" / "apartment.json"
APARTMENT_TASKS = SCENES / "virtualhome" / "tasks.jsonl"
WAREHOUSE = ROOT / "docs" / "examples" / "warehouse" / "scene.json"

needs_fast_downward = pytest.mark.skipif(not find_binary(), reason="Fast Downward has no wheel for this platform")
needs_official = pytest.mark.skipif(not find_spec("virtualhome"), reason="pip install --no-deps virtualhome==2.3.0")


def environment(**extra):
    return {**os.environ, "PYTHONPATH": str(ROOT / "compiler"), **extra}


def command(*arguments):
    return [sys.executable, "-m", "groundplan", *map(str, arguments)]


def run_command(*arguments, cwd=None, **variables):
    return subprocess.run(command(*arguments), capture_output=True, text=True, cwd=cwd, env=environment(**variables))


def instance_of(goal, scene=APARTMENT):
    return read_instance(scene, goal, Settings())


def read_rows(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def write_rows(path, rows):
    path.write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))
    return path


def bare_pyperplan(folder, *options):
    """Runs pyperplan's own command on a compiled task, and returns its plan file."""
    arguments = [*(options or ("-s", "gbf", "-H", "hff")), "domain.pddl", "problem.pddl"]
    subprocess.run([sys.executable, "-m", "pyperplan", *arguments], cwd=folder, check=True, capture_output=True)
    return folder / "problem.pddl.soln"


def bare_fast_downward(folder):
    """Runs Fast Downward's own driver on a compiled task, and returns its plan file."""
    driver = find_binary().parents[3] / "fast-downward.py"
    arguments = ["--alias", "lama-first", "domain.pddl", "problem.pddl"]
    subprocess.run([sys.executable, driver, *arguments], cwd=folder, check=True, capture_output=True)
    return folder / "sas_plan"
