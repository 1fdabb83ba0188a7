import json

import pytest

import groundplan
from groundplan import demos
from groundplan.harness.demos import dataset
from tests.harness.support import records
from tests.support import needs_official


@needs_official
def test_the_virtualhome_export_replays_to_its_final_graphs(data, tmp_path):
    demos.export(data, "virtualhome-dataset", tmp_path)
    programs = sorted((tmp_path / "executable_programs").rglob("*.txt"))
    assert len(programs) == 60
    for program in programs[::4]:
        path = (
            tmp_path
            / "init_and_final_graphs"
            / program.relative_to(tmp_path / "executable_programs").with_suffix(".json")
        )
        graphs, end = json.loads(path.read_text()), tmp_path / "end.json"
        assert groundplan.validate(graphs["init_graph"], program, simulator="official", final_scene=end).executable
        replayed, stored = json.loads(end.read_text()), graphs["final_graph"]
        assert replayed["nodes"] == stored["nodes"]
        assert sorted(map(str, replayed["edges"])) == sorted(map(str, stored["edges"]))


def test_the_parquet_export_loads_in_pandas_and_datasets(data, tmp_path, monkeypatch):
    for name in "HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "HF_HUB_DISABLE_TELEMETRY":
        monkeypatch.setenv(name, "1")
    pandas, datasets = pytest.importorskip("pandas"), pytest.importorskip("datasets")
    demos.export(data, "parquet", tmp_path / "out")
    assert sorted(pandas.read_parquet(tmp_path / "out" / "data")["id"]) == sorted(row["id"] for row in records(data))
    loaded = datasets.load_dataset(str(tmp_path / "out"), cache_dir=str(tmp_path / "cache"))
    assert {split: len(rows) for split, rows in loaded.items()} == dataset.read_manifest(data).splits
