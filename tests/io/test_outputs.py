"""What may be written or deleted, through every command that writes."""

import ast
import json
import os
import resource
import shutil
import subprocess
import zipfile

import pytest

import groundplan
from groundplan import InputError, demos
from groundplan.io.outputs import Guard
from groundplan.worlds.virtualhome.formats import eai
from tests.harness.support import contents
from tests.support import ROOT, command, environment, needs_fast_downward, read_rows, write_rows

RELEASE = ROOT / "tests" / "release" / "0.1.0"
GOAL = "open(fridge)"
TASK = {"id": "a", "scene": "home.json", "goal": GOAL}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """A working folder with a scene, a task list, a program, a rule file and the data set d."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASE / "home.json", tmp_path)
    shutil.copytree(RELEASE / "demos-virtualhome", tmp_path / "d")
    write_rows(tmp_path / "tasks.jsonl", [TASK])
    write_rows(tmp_path / "programs.jsonl", [{"id": "a", "actions": []}])
    (tmp_path / "program.txt").write_text("[Walk] <fridge> (6)")
    (tmp_path / "rules.yaml").write_text("version: 1")
    return tmp_path


# Each command with its output `o`, a file that it writes there, and one of its inputs.
WRITERS = [
    (f"plan home.json --goal {GOAL} --after program.txt --html o", "o", "program.txt"),
    ("validate home.json program.txt --final-scene o", "o", "home.json"),
    ("validate home.json program.txt --changes o", "o", "program.txt"),
    ("validate home.json program.txt --html o", "o", "program.txt"),
    ("repair home.json program.txt --html o", "o", "program.txt"),
    ("solve tasks.jsonl --out o", "o", "home.json"),
    ("solve d --out o", "o", "d/manifest.json"),
    ("score tasks.jsonl programs.jsonl --out o", "o", "programs.jsonl"),
    (f"compile home.json --goal {GOAL} --rules rules.yaml --out o", "o/way-back.json", "rules.yaml"),
    ("compile tasks.jsonl --out o", "o/index.jsonl", "tasks.jsonl"),
    ("compile tasks.jsonl --out o", "o/a/scene.json", "home.json"),
    ("compare tasks.jsonl --planners auto --out o", "o/experiment.json", "home.json"),
    ("compare tasks.jsonl --planners auto --out o", "o/report.html", "tasks.jsonl"),
    ("demos view d --out o", "o", "d/train/00000.jsonl"),
    ("demos export d --to chat --out o", "o/train.jsonl", "d/train/00000.jsonl"),
]


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(("line", "written", "source"), WRITERS)
def test_no_input_is_replaced_by_any_name(cli, here, line, written, source, link):
    (here / written).parent.mkdir(parents=True, exist_ok=True)
    link(here / source, here / written)
    before = contents(here)
    code, _, err = cli(*line.split(), "--force")
    assert (code, contents(here)) == (2, before)
    assert f"{written}: is an input" in err


@pytest.mark.parametrize(("line", "written", "_"), WRITERS)
def test_a_users_file_needs_force_and_an_earlier_output_does_not(cli, here, line, written, _):
    (here / written).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(here / "home.json", here / written)
    before = contents(here)
    code, _, err = cli(*line.split())
    assert (code, contents(here)) == (2, before)
    assert "--force" in err
    assert cli(*line.split(), "--force")[0] == 0
    assert (here / written).read_bytes() != (here / "home.json").read_bytes()
    assert cli(*line.split())[0] == (2 if "export" in line else 0)


@pytest.mark.parametrize(
    "line",
    [
        "compile s/index.jsonl --out s",
        "solve d --out d/train/00000.jsonl --force",
        "solve tasks.jsonl --out new/../tasks.jsonl --force",
        "compare s/runs.jsonl --planners auto --out s --force",
        "demos generate home.json --count 1 --exclude d/train --out d --force",
        "demos generate d/scenes/home.json --count 1 --out d --force",
        "demos generate home.json --count 1 --exclude d/test/00007.jsonl --out d --force",
        f"plan home.json --goal {GOAL} --templates s --html s/steps.html.j2 --force",
        "solve tasks.jsonl --planner cmd:./program.txt --out program.txt --force",
    ],
)
def test_an_input_at_the_place_of_an_output_is_refused(cli, here, line):
    (here / "s").mkdir()
    for name in "index.jsonl", "runs.jsonl":
        write_rows(here / "s" / name, [TASK | {"scene": "../home.json"}])
    (here / "s" / "steps.html.j2").write_text("mine")
    (here / "d" / "test").mkdir(exist_ok=True)
    write_rows(here / "d" / "test" / "00007.jsonl", [TASK | {"scene": "../../home.json"}])
    before = contents(here)
    code, _, err = cli(*line.split())
    assert (code, contents(here)) == (2, before)
    assert "is an input" in err


def test_the_runs_of_a_comparison_are_not_taken_for_earlier_results(here):
    shutil.copy(RELEASE / "comparison" / "runs.jsonl", here)
    with pytest.raises(InputError, match="--force"):
        groundplan.solve("tasks.jsonl", "runs.jsonl")


def test_force_deletes_only_what_the_manifest_lists(here):
    demos.generate("home.json", "new", count=6, splits=(1, 1, 1))
    mine = {
        "new/train/mine.jsonl": json.dumps(TASK | {"scene": "../../home.json"}),
        "new/scenes/rules.yaml": "version: 1",
        "new/scenes/flat.json": "my own, under the name that the next scene's copy would take",
        "new/train/.notes.part": "my own",
    }
    for name, text in mine.items():
        (here / name).write_text(text)
    shutil.copy("home.json", "flat.json")
    options = {"exclude": "new/train/mine.jsonl", "rules": "new/scenes/rules.yaml"}
    manifest = demos.generate("flat.json", "new", count=1, splits=(1, 0, 0), force=True, **options)
    assert {name: (here / name).read_text() for name in mine} == mine
    assert list(manifest["checksums"]) == ["scenes/flat-2.json", "train/00000.jsonl"]
    assert len(contents(here / "new")) == len(mine) + len([*manifest["checksums"], "manifest.json", "README.md"])


def test_fetch_replaces_no_file_unasked(here):
    with zipfile.ZipFile("eai.whl", "w") as wheel:
        wheel.writestr(eai._GOALS, json.dumps({"scene_1": {"Read": {"1": {"vh_goal": []}}}}))
        wheel.writestr("TrimmedTestScene1_graph/file1.json", '{"init_graph": {}}')
        wheel.writestr("TrimmedTestScene1_graph/file1.txt", "[WALK] <desk> (1)")
    write_rows(here / "d" / "human-programs.jsonl", ["mine"])
    before = contents(here)
    with pytest.raises(InputError, match=r"human-programs\.jsonl: exists"):
        groundplan.fetch("eai", "d", source="eai.whl")
    assert contents(here) == before
    assert [row["id"] for row in read_rows(groundplan.fetch("eai", "d", source="eai.whl", force=True))] == ["1"]


@pytest.mark.parametrize(
    "line",
    [
        "compare tasks.jsonl --planners auto",
        "compile tasks.jsonl",
        f"compile home.json --goal {GOAL}",
        "demos generate home.json --count 1",
        "demos export d --to chat",
        "fetch eai --source rules.yaml",
    ],
)
def test_a_folder_has_one_writer(cli, here, line):
    with Guard([], force=False).folder(here / "o"):
        code, _, err = cli(*line.split(), "--out", "o", "--force")
    assert (code, list((here / "o").iterdir())) == (2, [])
    assert "another run is writing" in err


def test_a_second_comparison_is_refused_while_the_first_runs(here):
    def second(done, total):
        with pytest.raises(InputError, match="another run"):
            groundplan.compare("tasks.jsonl", "pyperplan", "o")

    groundplan.compare("tasks.jsonl", "auto", "o", on_progress=second)
    groundplan.compare("tasks.jsonl", "pyperplan", "o")
    assert {row["planner"] for row in read_rows("o/runs.jsonl")} == {"auto", "pyperplan"}
    written = ["experiment.json", "pddl", "plots", "report.html", "runs.jsonl", "summary.csv", "summary.tex"]
    assert sorted(path.name for path in (here / "o").iterdir()) == written


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="only Linux has a device that is always full")
def test_a_full_standard_output_is_exit_2():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        arguments = command("plan", "home.json", "--goal", GOAL)
        finished = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True, env=environment())
    assert finished.returncode == 2
    assert finished.stderr.endswith("standard output: cannot be written: No space left on device\n")


@pytest.mark.parametrize(
    ("line", "limit", "file"),
    [
        ("compare tasks.jsonl --planners auto --repeats 9 --out o", 2048, "o/runs.jsonl"),
        ("demos export d --to chat --out o", 100, "o/train.jsonl"),
        ("compile tasks.jsonl --out o --jobs 2", 2048, "o/a/"),
        ("solve tasks.jsonl --planner cmd:yes --out o", 50_000, "planner.log"),
        pytest.param(f"plan home.json --goal {GOAL} --planner fast-downward", 200, ".pddl", marks=needs_fast_downward),
    ],
)
def test_a_limit_on_file_size_is_exit_2_and_names_the_file(cli, line, limit, file):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, before[1]))
    try:
        code, _, err = cli(*line.split())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert code == 2
    assert file in err and "cannot be written: File too large" in err


def changes_files(call):
    name = ast.unparse(call.func)
    method = name.rpartition(".")[2]
    if method == "fdopen" and ast.unparse(call.args[0]) == "os.dup(sys.stdout.fileno())":
        return False  # it prints
    if method in ("open", "fdopen"):
        modes = [
            each.value for each in (*call.args, *(key.value for key in call.keywords)) if type(each) is ast.Constant
        ]
        return any(mode and set(str(mode)) <= set("rwaxbt+") and set(mode) & set("wax+") for mode in modes)
    if "." in name and not any(type(each) is ast.Starred for each in call.args):
        # Graphs, strings and records have such methods too, with other arguments.
        if method in ("unlink", "touch") and not call.args:
            return True
        if method in ("replace", "rename") and len(call.args) == 1 and not call.keywords:
            return True
    writers = "write_text write_bytes mkdir makedirs rmdir rmtree mkdtemp mkstemp TemporaryDirectory"
    return method in writers.split() or name.startswith(
        ("shutil.copy", "shutil.move", "os.remove", "os.unlink", "os.rename", "os.replace")
    )


def test_no_other_module_writes_or_deletes_a_file():
    package = ROOT / "compiler" / "groundplan"
    writers = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if any(type(node) is ast.Call and changes_files(node) for node in ast.walk(ast.parse(path.read_text())))
    }
    own = {f"io/outputs/{name}.py" for name in ("guard", "scratch", "writing")}
    workers = {"planners/unified_worker.py", "planners/mimir_worker.py"}  # they write a plan, as any planner does
    assert writers == own | workers
