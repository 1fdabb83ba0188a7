"""The readers against data from the real AI2-THOR."""

import csv

from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.formats.procthor import asset_type
from tests.shared_data import shared_path
from tests.worlds.thor.support import load, shared_files


def test_every_scene_and_house_loads_with_known_types():
    paths = shared_files("metadata/scenes") + shared_files("metadata/full_events") + shared_files("procthor")
    states = list(map(load, paths))
    assert len(states) == 129
    for state in states:
        assert state.api == "5.0"
        assert not [text for texts in state.guesses.values() for text in texts if "type" in text]
        basins = {name for name, thing in state.things.items() if thing.type == "SinkBasin"}
        assert not basins or basins & {thing.basin for thing in state.things.values()}, state.name
    assert all(load(write_metadata(state)) == state for state in states[::8])


def test_every_procthor_asset_gets_its_type():
    rows = list(csv.DictReader(shared_path("thor", "tables/procthor_asset_types.csv").read_text().splitlines()))
    assert len(rows) == 1653
    assert [row for row in rows if asset_type(row["assetId"]) != row["type"]] == []
