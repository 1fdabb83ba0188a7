"""The readers and the simulator against data from the real AI2-THOR."""

import csv

from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.formats.program import read_program
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.tables import asset_type
from tests.shared_data import shared_path
from tests.worlds.thor.support import is_met, load

FLAGS = {
    "isPickedUp": "holding",
    "isOpen": "open",
    "isToggled": "switched_on",
    "isDirty": "dirty",
    "isBroken": "broken",
    "isCooked": "cooked",
    "isSliced": "sliced",
    "isFilledWithLiquid": "filled",
    "isUsedUp": "used_up",
}


def files(folder, pattern="*.json"):
    return sorted(shared_path("thor", folder).glob(pattern))


def test_the_recorded_episodes_replay_flag_for_flag():
    steps = 0
    for path in files("episodes"):
        document, state = Document.read(path), load(path)
        records = {record["objectId"]: dict(record) for record in document.json["initial"]["objects"]}
        simulator = ThorSimulator(state)
        for step, recorded in zip(read_program(document, state), document.json["steps"], strict=True):
            steps += 1
            outcome = simulator.step(step)
            assert outcome.ok, (path.name, step, outcome.reason)
            for name, changes in recorded["changed"].items():
                records[name].update(changes)
            held = simulator.snapshot().held
            assert [item["objectId"] for item in recorded["inventoryObjects"]] == ([held] if held else [])
            for name, record in records.items():
                expected = {word: record[key] for key, word in FLAGS.items()}
                expected |= {word.lower(): record["temperature"] == word for word in ("Hot", "Cold")}
                assert {word: simulator.holds((word, name)) for word in expected} == expected, (path, name)
            for _, name, receptacle in (fact for fact in outcome.added if fact[0] in ("on", "inside")):
                assert receptacle in records[name]["parentReceptacles"], (path.name, step)
    assert steps == 96


def test_every_expert_plan_replays_and_meets_its_goal():
    trials, faults = files("alfred/trials", "*/traj_data.json"), []
    for path in trials:
        state = load(path)
        simulator = ThorSimulator(state)
        outcomes = map(simulator.step, read_program(Document.read(path), state))
        faults += [(path.parent.name, outcome.reason) for outcome in outcomes if not outcome.ok]
        if not is_met(state.goal, simulator.holds):
            faults.append((path.parent.name, "the goal is not met"))
    assert (len(trials), faults) == (168, [])


def test_every_scene_and_house_loads_with_known_types():
    paths = files("metadata/scenes") + files("metadata/full_events") + files("procthor")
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
