from groundplan.worlds.thor.encoding.facts import scene_of
from groundplan.worlds.thor.sim.mode import LAX
from tests.worlds.thor.support import Play, load, record


def test_objects_include_the_agent_liquids_and_pieces_to_come():
    state = load([record("Egg|1"), record("Potato|2")])
    assert {"agent", "water", "coffee", "wine", "Egg|1|EggCracked_0"} < set(scene_of(state, LAX).objects)
    assert Play(state).id("PotatoSliced") == "Potato|2|PotatoSliced_1"
    assert "Potato|2|PotatoSliced_1" not in state.guesses
    assert "may not appear" in state.guesses["Potato|2|PotatoSliced_8"][0]
