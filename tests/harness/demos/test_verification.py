import re

from groundplan import demos
from tests.harness.support import contents
from tests.support import needs_official


@needs_official
def test_both_simulators_verify_it(data):
    assert [demos.verify(data, simulator=name).problems for name in ("builtin", "official")] == [[], []]


def test_verify_finds_a_changed_record(data, tmp_path, cli):
    for name, content in contents(data).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(
            content.replace(b"[Grab]", b"[Touch]", 1) if name.parts[0] == "train" else content
        )
    code, out, _ = cli("demos", "verify", tmp_path)
    assert code == 1
    shard = min((tmp_path / "train").glob("*.jsonl"))
    before, after = (path.read_bytes().splitlines() for path in (data / "train" / shard.name, shard))
    (changed,) = [number for number, line in enumerate(after, 1) if line != before[number - 1]]
    assert "does not match its checksum" in out and re.search(rf"{shard.name}, line {changed}\b", out)


def test_the_answer_has_a_public_type(data):
    assert "Verification" in demos.__all__
    assert isinstance(demos.verify(data), demos.Verification)
