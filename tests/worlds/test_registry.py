"""A world from another package has all that a bundled one has."""

import json
import os
import subprocess
import sys
import tomllib
from dataclasses import replace
from importlib.metadata import entry_points

import pytest

import groundplan
from groundplan import demos
from groundplan.worlds import Option, registry
from groundplan_warehouse import Warehouse
from groundplan_warehouse.sim import WarehouseSimulator
from tests.support import APARTMENT, ROOT, WAREHOUSE, bare_pyperplan, read_rows, run_command

PLAN = ["go aisle", "open freezer", "go freezer", "lift fish", "go aisle", "close freezer", "go dock", "drop fish"]


def test_an_installed_world_works_with_every_command(installed_example, tmp_path):
    def run(*arguments):
        finished = run_command(*arguments, cwd=tmp_path, PYTHONPATH=installed_example)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    assert run("plan", WAREHOUSE, "--html", "plan.html").splitlines() == PLAN
    run("compile", WAREHOUSE, "--dialect", "strips", "--out", "task")
    assert run("translate", "task", bare_pyperplan(tmp_path / "task", "-s", "bfs")).splitlines()[-1] == "drop fish"
    run("demos", "generate", WAREHOUSE, "--count", 12, "--jobs", 2, "--out", "data")
    assert "all valid" in run("demos", "verify", "data", "--jobs", 2)
    run("compare", "data", "--planners", "auto,pyperplan", "--jobs", 2, "--out", "comparison")
    assert [row["status"] for row in read_rows(tmp_path / "comparison" / "runs.jsonl")] == ["solved"] * 24
    assert "conforms" in run("check-world", WAREHOUSE)


def test_a_world_that_is_not_installed_can_be_given_as_a_class(tmp_path):
    options = {"world": Warehouse}
    assert groundplan.plan(WAREHOUSE, **options).actions == PLAN
    assert [result.actions for result in groundplan.solve(WAREHOUSE, jobs=2, **options)] == [PLAN]
    groundplan.compile(WAREHOUSE, out=tmp_path / "task", dialect="strips", **options)
    assert groundplan.translate(tmp_path / "task", bare_pyperplan(tmp_path / "task"), **options).status == "solved"
    assert groundplan.compare(WAREHOUSE, "auto", tmp_path / "comparison", jobs=2, **options)[0]["solved"] == 1
    assert json.loads((tmp_path / "comparison" / "experiment.json").read_text())["settings"]["world"] == "warehouse"
    demos.generate(WAREHOUSE, tmp_path / "data", count=4, jobs=2, **options)
    assert demos.verify(tmp_path / "data", **options).passed
    assert demos.export(tmp_path / "data", "chat", tmp_path / "chat", **options) == 4


class Audit(WarehouseSimulator):
    name = "audit"


class ShoutingWarehouse(Warehouse):
    spec = replace(
        Warehouse.spec, name="warehouse", options=(Option("shout", "capitals", bool), Option("out", "taken"))
    )
    simulators = {**Warehouse.simulators, "audit": Audit}

    def format_program(self, actions, scene):
        text = super().format_program(actions, scene)
        return text.upper() if self.options.get("shout") else text


def declare(folder, *lines):
    """What pip writes when it installs a package with these entry points."""
    (folder / "other-1.0.dist-info").mkdir()
    text = "\n".join(["[console_scripts]", "a = b:c", "", "[groundplan.worlds]", *lines, "", "[more]", "d = e:f"])
    (folder / "other-1.0.dist-info" / "entry_points.txt").write_text(text)
    return os.pathsep.join(map(str, [folder, ROOT / "compiler", ROOT, WAREHOUSE.parent]))


def test_a_world_brings_its_own_flags_and_simulators(tmp_path):
    path = declare(tmp_path, f"warehouse = {__name__}:ShoutingWarehouse")
    finished = run_command("plan", WAREHOUSE, "--shout", "--simulator", "audit", PYTHONPATH=path)
    assert finished.stdout.splitlines() == [step.upper() for step in PLAN]
    assert "validated by the audit simulator" in finished.stderr
    assert run_command("compile", WAREHOUSE, "--out", tmp_path / "task", PYTHONPATH=path).returncode == 0
    assert json.loads((tmp_path / "task" / "way-back.json").read_text())["world_options"] == {}


@pytest.mark.parametrize("options", [{"shout": True}, {"world_options": {"shout": True}}])
def test_a_worlds_own_option_is_a_keyword(tmp_path, options):
    groundplan.compile(WAREHOUSE, out=tmp_path, world=ShoutingWarehouse, **options)
    assert json.loads((tmp_path / "way-back.json").read_text())["world_options"] == {"shout": True}
    with pytest.raises(TypeError, match="unknown option 'shout'"):
        groundplan.plan(WAREHOUSE, world=Warehouse, **options)


def test_a_broken_world_is_reported_and_stops_no_other(tmp_path):
    path = declare(tmp_path, "gone = no_such_package:World", "odd = json:dumps")
    finished = run_command("plan", APARTMENT, "--goal", "open(closet)", PYTHONPATH=path)
    assert finished.returncode == 0
    assert "no_such_package:World cannot be loaded" in finished.stderr
    assert "expected a World subclass" in finished.stderr


@pytest.mark.parametrize(("world", "message"), [("virtualhom", "nearest: virtualhome"), (dict, "World subclass")])
def test_what_is_no_world_is_refused(world, message):
    with pytest.raises(groundplan.InputError, match=message):
        groundplan.plan(APARTMENT, "open(closet)", world=world)


def test_a_goal_in_a_format_that_the_world_lacks_is_refused():
    with pytest.raises(groundplan.InputError, match="expected goal text"):
        groundplan.plan(WAREHOUSE, {"fish": "dock"}, world=Warehouse)


def test_the_entry_points_are_those_that_the_standard_library_finds():
    assert set(registry._entry_points()) == {point.value for point in entry_points(group=registry.GROUP)}


def test_a_checkout_with_no_entry_points_installed_still_has_its_worlds():
    code = "from groundplan.worlds import registry as r; r._entry_points = list; print(*r.installed_worlds())"
    names = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "compiler", text=True).split()
    assert names == [*tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"][registry.GROUP]]
