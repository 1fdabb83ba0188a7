import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, environment, needs_fast_downward, needs_official


@needs_official
@pytest.mark.skipif(not shutil.which("make") or sys.prefix == sys.base_prefix, reason="needs make and a venv")
@pytest.mark.parametrize(
    ("variables", "planner"),
    [pytest.param([], "Solution found", marks=needs_fast_downward), (["FAST_DOWNWARD="], "Plan length")],
    ids=["fast-downward", "pyperplan"],
)
def test_the_demo_goes_through_an_outside_planner_to_the_official_simulator(tmp_path, variables, planner):
    # The tests' own environment stands in for the one that make would set up.
    installed = [f"VENV={sys.prefix}", "--old-file", f"{sys.prefix}/.product"]
    arguments = ["make", "--file", ROOT / "Makefile", *installed, "DEMO=demo", *variables, "demo"]
    finished = subprocess.run(arguments, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    assert planner in (tmp_path / "demo" / "planner.log").read_text()
    assert "[SwitchOn] <dishwasher>" in finished.stdout
    assert "validated by the official simulator" in finished.stderr
