"""The bundled apartment is a home that could exist."""

from groundplan.io.documents import Document
from tests.worlds.virtualhome.homes import APARTMENT, read_file

GRAPH = read_file(APARTMENT)
BOXES = {node["id"]: node["bounding_box"] for node in Document.read(APARTMENT).json["nodes"]}


def is_within(thing, place, axes):
    inner, outer = BOXES[thing], BOXES[place]
    return all(abs(inner["center"][i] - outer["center"][i]) <= outer["size"][i] / 2 + 1e-6 for i in axes)


def test_it_needs_no_mending_and_everything_can_be_walked_to():
    assert GRAPH.notes == ()
    rooms = {GRAPH.nodes[room].class_name for room in GRAPH.rooms}
    assert rooms == {"kitchen", "livingroom", "bedroom", "bathroom"}
    assert {GRAPH.room_of(node) for node in GRAPH.nodes} == GRAPH.rooms


def test_the_boxes_agree_with_the_edges():
    assert [pair for pair in GRAPH.pairs("INSIDE") if not is_within(*pair, axes=(0, 1, 2))] == []
    assert [pair for pair in GRAPH.pairs("ON") if not is_within(*pair, axes=(0, 2))] == []
    assert [pair for pair in GRAPH.pairs("BETWEEN") if not is_within(*pair, axes=(0, 2))] == []


def test_whatever_opens_switches_or_plugs_in_is_in_one_of_its_two_states():
    pairs = {
        "CAN_OPEN": {"OPEN", "CLOSED"},
        "HAS_SWITCH": {"ON", "OFF"},
        "HAS_PLUG": {"PLUGGED_IN", "PLUGGED_OUT"},
    }
    for node in GRAPH.nodes.values():
        for name, states in pairs.items():
            assert len(node.states & states) == (name in node.properties), node
