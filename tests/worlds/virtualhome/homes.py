"""Scenes for the VirtualHome tests."""

import importlib.util

import pytest

from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.worlds.virtualhome.formats.reader import read_graphs
from groundplan.worlds.virtualhome.sim.official import INSTALL_COMMAND

APARTMENT = SCENES / "virtualhome" / "apartment.json"

needs_official = pytest.mark.skipif(
    importlib.util.find_spec("virtualhome") is None, reason=f"needs the official simulator: {INSTALL_COMMAND}"
)


def read_file(path):
    return read_graphs(Document.read(path))[0].graph()


def read_value(value):
    return read_graphs(Document.of(value, "scene.json"))[0].graph()


def node(node_id, class_name, properties="", states="", category="Props"):
    fields = {"category": category, "properties": properties.split(), "states": states.split()}
    return {"id": node_id, "class_name": class_name, **fields}


def edges(text):
    """Edges from text such as "5 ON 4, 5 INSIDE 2"."""
    triples = (edge.split() for edge in text.split(",") if edge)
    return [{"from_id": int(a), "relation_type": relation, "to_id": int(b)} for a, relation, b in triples]


def small_home():
    """A kitchen and a bedroom, with one thing of each class, as a fresh document."""
    kitchen = [
        node(4, "table", "SURFACES", "DIRTY"),
        node(5, "cup", "GRABBABLE RECIPIENT POURABLE MOVABLE", "DIRTY"),
        node(6, "fridge", "CAN_OPEN CONTAINERS", "CLOSED"),
        node(7, "apple", "GRABBABLE EATABLE CUTTABLE"),
        node(8, "knife", "GRABBABLE"),
        node(9, "water", "DRINKABLE POURABLE"),
        node(10, "microwave", "CAN_OPEN HAS_SWITCH HAS_PLUG", "CLOSED OFF PLUGGED_IN"),
        node(11, "chair", "SITTABLE"),
        node(12, "plate", "GRABBABLE SURFACES"),
        node(13, "pie", "GRABBABLE EATABLE"),
        node(14, "face", "BODY_PART"),
        node(15, "window", "", "CLOSED"),
        node(16, "towel", "GRABBABLE"),
    ]
    bedroom = [
        node(20, "sofa", "SITTABLE LIEABLE"),
        node(21, "tv", "HAS_SWITCH LOOKABLE", "OFF"),
        node(22, "lamp", "HAS_SWITCH HAS_PLUG", "OFF PLUGGED_OUT"),
        node(23, "shirt", "GRABBABLE CLOTHES"),
        node(24, "book", "GRABBABLE READABLE"),
        node(25, "keyboard"),
        node(26, "man", "PERSON"),
        node(27, "painting", "LOOKABLE"),
    ]
    rooms = [node(2, "kitchen", category="Rooms"), node(3, "bedroom", category="Rooms")]
    placed = [f"{n['id']} INSIDE {room}" for room, nodes in [(2, kitchen), (3, bedroom)] for n in nodes]
    placed += ["1 INSIDE 2, 5 ON 4, 8 ON 4, 12 ON 4, 13 ON 12, 7 INSIDE 6, 24 ON 20, 20 FACING 21, 21 FACING 27"]
    placed += ["4 CLOSE 11, 11 CLOSE 4"]
    nodes = [node(1, "character", category="Characters"), *rooms, *kitchen, *bedroom]
    return {"nodes": nodes, "edges": edges(",".join(placed))}


def odd_home():
    """The small home with what real graphs have now and then, and the simulator's loopholes need."""
    home = small_home()
    home["nodes"] += [
        node(30, "stool", "GRABBABLE SITTABLE"),
        node(31, "box", "GRABBABLE CAN_OPEN CONTAINERS", "OPEN"),
        node(32, "coin", "GRABBABLE"),
        node(33, "mug", "GRABBABLE RECIPIENT POURABLE"),
        node(34, "rug"),
        node(35, "computer", "LOOKABLE HAS_SWITCH", "OFF"),
        node(36, "ball", "GRABBABLE LOOKABLE"),
        node(37, "hat", "GRABBABLE CLOTHES"),
        node(38, "spoon", "GRABBABLE"),
    ]
    home["edges"] += edges("30 INSIDE 2, 31 INSIDE 3, 33 INSIDE 2, 34 INSIDE 2, 35 INSIDE 3, 36 INSIDE 2, 36 INSIDE 3")
    home["edges"] += edges("32 INSIDE 31, 1 HOLDS_RH 33, 33 ON 4, 1 ON 34, 1 ON 11, 13 ON 4, 20 FACING 35")
    home["edges"] += edges("30 CLOSE 4, 4 CLOSE 30, 30 CLOSE 11, 11 CLOSE 30, 34 CLOSE 2, 2 CLOSE 34, 1 CLOSE 36")
    home["edges"] += edges("37 ON 1, 37 INSIDE 2, 38 INSIDE 33")
    return home


def content(graph):
    """Everything that a verb can read, for comparing two graphs."""
    pairs = {relation: set(graph.pairs(relation)) for relation in graph.relations}
    return dict(graph.nodes), pairs, dict(graph.remembered)
