import os
import subprocess
import sys

import pytest

from groundplan.cli import main
from groundplan.passes import reuse
from tests.support import ROOT, WAREHOUSE


@pytest.fixture(autouse=True)
def no_reuse_between_tests():
    """A test that changes a limit or a pass must not be handed what another test's planner found."""
    reuse.forget()


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and returns its exit code, stdout and stderr."""

    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return (code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def installed_example(tmp_path_factory):
    """A PYTHONPATH with the warehouse world as pip installs it."""
    site = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "--quiet", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, WAREHOUSE.parent], check=True)
    return f"{ROOT / 'compiler'}{os.pathsep}{site}"
