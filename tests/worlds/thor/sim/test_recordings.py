"""The simulator against recordings of the real AI2-THOR."""

from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.alfred_task import task_goal
from groundplan.worlds.thor.formats.program import read_program
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from tests.worlds.thor.support import is_met, load, shared_files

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


def test_the_recorded_episodes_replay_flag_for_flag():
    steps = 0
    for path in shared_files("episodes"):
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
    trials, faults = shared_files("alfred/trials", "*/traj_data.json"), []
    for path in trials:
        state = load(path)
        simulator = ThorSimulator(state)
        outcomes = map(simulator.step, read_program(Document.read(path), state))
        faults += [(path.parent.name, outcome.reason) for outcome in outcomes if not outcome.ok]
        if not is_met(task_goal(state), simulator.holds):
            faults.append((path.parent.name, "the goal is not met"))
    assert (len(trials), faults) == (168, [])
