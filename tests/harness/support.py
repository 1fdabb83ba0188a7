"""Reading a data set in tests."""

from tests.support import read_rows


def records(folder):
    rows = [row for shard in sorted(folder.glob("*/*.jsonl")) for row in read_rows(shard)]
    return sorted(rows, key=lambda row: row["id"].rpartition("-")[2])


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
