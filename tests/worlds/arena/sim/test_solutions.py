"""The bundled missions and the real ones each have a solution that the simulator accepts."""

import pytest

from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.worlds.arena.encoding.facts import scene_of
from groundplan.worlds.arena.formats.missions import read_missions
from groundplan.worlds.arena.formats.program import read_program
from groundplan.worlds.arena.formats.saved_state import to_document
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from tests.shared_data import shared_path
from tests.worlds.arena.missions import achieves, load, program
from tests.worlds.arena.solutions import FREEZER, FRIDGE, MANAGER, OFFICIAL_SOLUTIONS, SOLUTIONS, cycle
from tests.worlds.arena.walks import random_walk, reached_facts


def bundled(name):
    return read_missions(Document.read(SCENES / "arena" / f"{name}.json"))[0].read()


def assert_solves_with_no_interaction_to_spare(state, actions):
    assert achieves(state, actions)
    assert achieves(state, actions, state.cautious_goal)
    for index, action in enumerate(actions):
        if action["type"] not in ("Goto", "Look"):
            assert not achieves(state, actions[:index] + actions[index + 1 :]), action


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_bundled_mission_has_a_solution(name):
    assert_solves_with_no_interaction_to_spare(bundled(name), program(SOLUTIONS[name]))


@pytest.mark.parametrize("name", OFFICIAL_SOLUTIONS)
def test_an_official_mission_has_a_solution(name):
    (entry,) = read_missions(Document.read(shared_path("arena", f"cdf/official/{name}.json")))
    assert_solves_with_no_interaction_to_spare(entry.read(), program(OFFICIAL_SOLUTIONS[name]))


def test_the_five_recordings_reach_their_goals_and_need_every_interaction():
    document = Document.read(shared_path("arena", "trajectories/ground_truth_5.json"))
    entries = read_missions(document)
    assert [entry.key for entry in entries] == list(document.json)
    assert sorted(len(run["actions"]) for run in document.json.values()) == [3, 4, 7, 13, 18]
    for entry in entries:
        state = entry.read()
        assert_solves_with_no_interaction_to_spare(state, read_program(document, scene_of(state), None))


def test_the_evalai_samples_are_solved_by_their_written_steps():
    path = shared_path("arena", "trajectories/evalai_sample_no_actions.json")
    heat, freeze = (entry.read() for entry in read_missions(Document.read(path)))
    disk, mug = "pickup Floppy_Virus_1", "pickup CoffeeMug_Yellow_1"
    assert achieves(heat, program(f"{disk}; {cycle('Microwave_01_10000')}; {disk}; place Desk_01_10008"))
    chill = f"open {FREEZER}; place {FREEZER}; close {FREEZER}; open {FREEZER}"
    assert achieves(freeze, program(f"open {FRIDGE}; {mug}; close {FRIDGE}; {chill}; {mug}; place {MANAGER}"))


@pytest.mark.parametrize("name", SOLUTIONS)
def test_along_a_walk_changes_add_up_and_snapshots_go_on_alike_and_read_back(name):
    state = start = bundled(name)
    for number, (action, outcome, simulator) in enumerate(random_walk(start, seed=name, interactions=25)):
        assert ArenaSimulator(state).step(action) == outcome
        before, state = state, simulator.snapshot()
        assert set(outcome.added) == state.facts - before.facts
        assert set(outcome.removed) == before.facts - state.facts
        if number % 16 == 1:
            again = load(to_document(state))
            assert again.facts == state.facts
            assert (again.layout.circuits, again.layout.stocked) == (
                state.layout.circuits,
                state.layout.stocked,
            )
    assert state.facts != start.facts


def test_a_walk_depends_only_on_its_seed():
    state = bundled("carrot_back_to_bowl")
    assert reached_facts(state, 1) == reached_facts(state, 1) != reached_facts(state, 2)
