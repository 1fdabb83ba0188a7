import pytest

from groundplan import InputError, demos
from tests.support import APARTMENT, read_rows


def test_records_in_which_two_characters_act_are_refused_by_name(tmp_path):
    demos.generate(APARTMENT, out=tmp_path / "data", count=4, weights={"set_the_table": 100}, agents=2)
    rows = [row for path in (tmp_path / "data").glob("*/*.jsonl") for row in read_rows(path)]
    joint = [row["id"] for row in rows if "<char1>" in "".join(row["actions"])]
    with pytest.raises(InputError, match="a second character acts") as refusal:
        demos.export(tmp_path / "data", "virtualhome-dataset", tmp_path / "out")
    assert joint and sorted(str(refusal.value).partition(": ")[0].split(", ")) == sorted(joint)
    assert not list((tmp_path / "out").rglob("*.*"))
