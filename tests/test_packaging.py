"""The package as pip installs it. Its dependencies are borrowed from this environment."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_plans_on_a_bundled_scene_from_another_folder(tmp_path, route):
    if route == "git" and not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    pip, source = [sys.executable, "-m", "pip", "--quiet"], f"git+{ROOT.as_uri()}"
    options = ["--no-deps", "--no-build-isolation"]
    if route == "wheel":
        subprocess.run([*pip, "wheel", *options, "--wheel-dir", tmp_path, ROOT], check=True)
        (source,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", *options, "--no-compile", "--target", tmp_path / "site", source], check=True)
    code = (
        "import groundplan; print(groundplan.__file__); "
        "print(groundplan.plan('virtualhome/apartment', 'open(closet)', planner='pyperplan').status)"
    )
    variables = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    location, status = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=variables, text=True
    ).split()
    assert (location, status) == (str(tmp_path / "site" / "groundplan" / "__init__.py"), "solved")
    assert (tmp_path / "site" / "groundplan" / "_data" / "domains").is_dir()
