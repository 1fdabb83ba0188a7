"""What a user's type checker sees."""

import inspect
import re
import subprocess
import sys
from typing import get_args, get_type_hints

import groundplan
from groundplan.options import SHARED_OPTIONS
from groundplan.worlds.registry import world_options
from tests.support import ROOT, WAREHOUSE

SCRIPT = """
import groundplan
from groundplan import demos
from groundplan_warehouse import Warehouse

options: groundplan.Options = {"timeout": 3, "avoid": ["grab(cup)"], "agents": 2}
result: groundplan.Result = groundplan.plan("a.json", "open(door)", **options)
edits: list[groundplan.Edit] = groundplan.repair("a.json", [], world=Warehouse, world_options={"mine": 1}).edits
verification: demos.Verification = demos.verify("data", simulator="official")
text: str = groundplan.compile("a.json", prune=True).domain
groundplan.compile("a.json", out="task").domain.read_text()
groundplan.translate(groundplan.compile("a.json"), ["(walk door)"])
task: groundplan.UnifiedTask = groundplan.to_unified_planning("a.json", dialect="strips")
groundplan.compile("a.json").domain.read_text()  # wrong
groundplan.plan("a.json", timout=3)  # wrong
groundplan.plann  # wrong
groundplan.plan("a.json", timeout="3")  # wrong
groundplan.Episode("a.json", agnets=2)  # wrong
demos.generate("a.json", "data", cuont=3)  # wrong
result.action  # wrong
"""


def test_mypy_rejects_just_the_wrong_lines_of_a_users_script(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nmypy_path = {WAREHOUSE.parent}\n")
    report = subprocess.run([sys.executable, "-m", "mypy", "--strict", "script.py"], cwd=tmp_path, capture_output=True)
    rejected = set(re.findall(r"^(\S+?):(\d+): error", report.stdout.decode(), re.MULTILINE))
    wrong = {("script.py", str(number)) for number, line in enumerate(SCRIPT.splitlines(), 1) if "# wrong" in line}
    assert rejected == wrong, report.stdout.decode()


def test_the_typed_options_are_the_real_ones():
    assert groundplan.Options.__annotations__.keys() == {*SHARED_OPTIONS, *world_options(), "world_options"}


def own_classes(hint):
    """groundplan's classes in a type, and in the fields of those."""
    if inspect.isclass(hint) and hint.__module__.startswith("groundplan"):
        return {hint}.union(*map(own_classes, get_type_hints(hint).values()))
    return set().union(*map(own_classes, get_args(hint)))


def test_every_type_that_a_public_function_returns_is_exported():
    exported = {name: getattr(module, name) for module in (groundplan, groundplan.demos) for name in module.__all__}
    functions = [*filter(inspect.isfunction, exported.values()), groundplan.Episode.step, groundplan.Episode.expert]
    hints = [function.__annotations__["return"] for function in functions]
    returned = set().union(
        *(own_classes(exported[hint.partition("[")[0]] if isinstance(hint, str) else hint) for hint in hints)
    )
    assert groundplan.Changes in returned
    assert returned <= set(filter(inspect.isclass, exported.values()))


def test_no_subpackage_hides_a_public_function():
    modules = {path.stem for path in (ROOT / "compiler" / "groundplan").iterdir()}
    assert modules & set(groundplan.__all__) == {"demos"}
