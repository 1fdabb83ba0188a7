import json

import pytest
import yaml

import groundplan
from groundplan import InputError
from groundplan.io import documents
from groundplan.io.documents import Document
from groundplan.io.outputs import FileNamer, replacing
from tests.support import ROOT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
def test_text_is_read_in_the_encodings_that_tools_save(tmp_path, encoding):
    (tmp_path / "file").write_bytes('{"name":\r\n"café"}'.encode(encoding))
    assert Document.read(tmp_path / "file").json == {"name": "café"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": [1,\n 2', "line 2, column 3: the JSON is cut off"),
        ('{"a": 1,}', "comma before a closing bracket"),
        ("{'a': 1}", "straight double quotes"),
        ('{\n// why\n"a": 1}', "line 2, column 1: JSON does not allow comments"),
        ("[" * 100_000, "nested too deeply"),
        (" \n", "the file is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_names_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        _ = Document("file", text.encode()).json


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as stream:
        stream.truncate(documents.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        Document.read(tmp_path / "huge")


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out") as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_file_names_are_harmless_and_distinct():
    namer = FileNamer()
    assert [namer.claim(text) for text in ("../../etc", "A", "a", "..", "-rf")] == [
        "_.._etc",
        "A",
        "a-2",
        "unnamed",
        "rf",
    ]


@pytest.mark.parametrize(
    ("scene", "goal"), [("arena/toggle", None), ("thor/kitchen", "clean(plate)"), ("mcs/ball_in_chest", None)]
)
def test_a_program_may_stand_in_a_markdown_fence(tmp_path, scene, goal):
    program = tmp_path / "answer.md"
    program.write_text(f"\n```json\n{json.dumps(groundplan.plan(scene, goal).actions)}\n```\n")
    assert groundplan.validate(scene, program, goal).passed


def test_a_fence_keeps_the_line_numbers():
    with pytest.raises(InputError, match="line 4"):
        _ = Document("answer", b"\n```json\n[\n1 2]\n```").without_fence().json


@pytest.mark.parametrize("path", sorted((ROOT / "domains").glob("*/families.yaml")), ids=lambda path: path.parent.name)
def test_bundled_families_need_no_libyaml(path):
    """PyYAML's own parser is the stricter: it ends a plain text in braces at a question mark."""
    assert isinstance(yaml.compose(path.read_text(), yaml.BaseLoader), yaml.MappingNode)
