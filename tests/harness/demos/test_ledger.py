from contextlib import closing
from random import Random

import pytest

from groundplan.harness.demos import ledger


@pytest.mark.parametrize("most_in_memory", [1, 7, 1000])
def test_the_answers_do_not_depend_on_how_much_is_on_disk(monkeypatch, most_in_memory):
    monkeypatch.setattr(ledger, "_MOST_IN_MEMORY", most_in_memory)
    rng, added = Random(0), []
    with closing(ledger.Ledger()) as seen:
        for _ in range(80):
            key, split = bytes([rng.randrange(40)]), rng.choice(["train", "test"])
            assert seen.splits(key) == {other for each, other in added if each == key}
            seen.add(key, split)
            added.append((key, split))
        assert seen.distinct() == len({key for key, _ in added})
        repeated = [key for key, split in added if split == "test" and (key, "train") in added]
        assert seen.uses("test", also_in="train") == len(repeated) > 0
