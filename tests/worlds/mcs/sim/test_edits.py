import pytest

from groundplan.errors import InputError
from groundplan.worlds.mcs.formats.scene import to_document
from groundplan.worlds.mcs.sim.edits import edited
from tests.worlds.mcs.builders import ball, chest, load, scene, wall


def test_a_start_can_be_moved_beside_an_object():
    moved = edited(scene(chest(at=(3, 0, 3))), [("near", "chest")], [])
    assert moved.holds(("near", "chest"))
    assert moved.layout.figures["chest"].box.distance(moved.pose.x, moved.pose.z) > 0.4


def test_a_start_is_not_moved_into_a_wall():
    state = scene(wall("block", (3, 0.5, 3), (4, 1, 4)), ball(at=(3, 1.11, 3)))
    with pytest.raises(InputError, match=r"near\(ball\) cannot be made true"):
        edited(state, [("near", "ball")], [])


def test_edits_make_a_new_state_that_reads_back():
    state = scene(ball(), chest(at=(2, 0, 2)))
    facts = [("inside", "ball", "chest"), ("locked", "chest"), ("open", "chest")]
    document = to_document(edited(state, facts, []))
    assert not any(map(state.holds, facts))
    assert all(map(load(document).holds, facts))
    del document["groundplanRun"]
    assert all(map(load(document).holds, facts))
    assert not edited(load(document), [], facts[:1]).holds(facts[0])


@pytest.mark.parametrize(
    "fact", [("holding", "chest"), ("open", "ball"), ("next_to", "ball", "chest"), ("open", "x"), ("hot", "ball")]
)
def test_a_fact_that_cannot_be_set_is_bad_input(fact):
    with pytest.raises(InputError, match=fact[0]):
        edited(scene(ball(), chest(at=(3, 0, 3))), [fact], [])
