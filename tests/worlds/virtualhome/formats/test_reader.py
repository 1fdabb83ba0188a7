import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.virtualhome.formats.reader import read_graphs
from tests.shared_data import shared_path
from tests.worlds.virtualhome.homes import content, edges, node, read_value, small_home

HOME = small_home()
CLEAN = content(read_value(HOME))


def entries(value):
    return read_graphs(Document.of(value, "scene.json"))


def rewritten(change):
    """The home with each (key, value) of its nodes and edges changed."""
    return {part: [dict(change(*field) for field in item.items()) for item in HOME[part]] for part in HOME}


def without_character():
    return {"nodes": HOME["nodes"][1:], "edges": [edge for edge in HOME["edges"] if edge["from_id"] != 1]}


@pytest.mark.parametrize(
    "variant",
    [
        {"graph": HOME},
        {"init_graph": HOME},
        {"init_unity_graph": HOME, "graph": []},
        [HOME],
        [True, HOME],
        {"success": True, "message": json.dumps(HOME)},
        {"Nodes": HOME["nodes"], "Edges": HOME["edges"]},
        {"nodes": {str(n["id"]): n for n in HOME["nodes"]}, "edges": HOME["edges"]},
        {"nodes": HOME["nodes"] * 2, "edges": HOME["edges"] * 2},
        rewritten(lambda key, value: (key, str(value) if key.endswith("id") else value)),
        rewritten(lambda key, value: (key, float(value) if key.endswith("id") else value)),
        rewritten(lambda key, value: (key, value.lower() if key == "relation_type" else value)),
        rewritten(lambda key, value: (key, [w.lower() for w in value] if isinstance(value, list) else value)),
        rewritten(lambda key, value: (key, value[0] if isinstance(value, list) and len(value) == 1 else value)),
        rewritten(lambda key, value: (key, None if (key, value) == ("states", []) else value)),
        rewritten(lambda key, value: (key, None if value == "Rooms" else value)),
        rewritten(lambda key, value: (key.title().replace("_", ""), value)),
    ],
)
def test_wrappers_and_spellings_read_as_the_clean_file(variant):
    (entry,) = entries(variant)
    assert content(entry.graph()) == CLEAN
    assert entry.graph().to_document() == read_value(HOME).to_document()
    assert (entry.graph().notes, entry.goal, entry.final) == ((), None, None)


def test_json_lines_give_an_entry_each_and_a_broken_one_spoils_no_other():
    lines = "\r\n".join(map(json.dumps, [HOME, {"nodes": [{}]}, {"node": []}, {"graph": HOME}]))
    first, broken, unknown, last = read_graphs(Document("all.jsonl", lines.encode()))
    assert content(first.graph()) == content(last.graph()) == CLEAN
    with pytest.raises(InputError, match=r"all\.jsonl: \[1\]\.nodes\[0\]"):
        broken.graph()
    with pytest.raises(InputError, match=r"\[2\]: not a VirtualHome graph"):
        unknown.graph()


@pytest.mark.parametrize("key", ["gt_goals", "goals", "task_goal", "goal"])
def test_a_goal_beside_the_graph_is_handed_on(key):
    goal = {"on_cup_4": 1}
    assert entries({"init_graph": HOME, key: goal})[0].goal == entries({**HOME, key: goal})[0].goal == goal


def test_a_pair_gives_its_final_graph():
    (entry,) = entries({"init_graph": HOME, "final_graph": {**HOME, "edges": HOME["edges"] + edges("7 ON 4")}})
    assert entry.final().has(7, "ON", 4) and not entry.graph().has(7, "ON", 4)


def test_missing_properties_come_from_the_table_and_a_nodes_own_list_wins():
    fridges = [{"id": 40, "class_name": "fridge"}, node(41, "fridge"), node(42, "fridge", "GRABBABLE")]
    nodes = read_value({**HOME, "nodes": HOME["nodes"] + fridges}).nodes
    assert "CAN_OPEN" in nodes[40].properties
    assert (nodes[41].properties, nodes[42].properties) == (set(), {"GRABBABLE"})


def test_a_missing_character_is_added_and_can_take_another_id():
    graph = read_value(without_character())
    assert graph.provenance.agent_was_added and content(graph) == CLEAN
    moved = graph.with_agent_id(65)
    assert (moved.agent, moved.ids["agent"], moved.targets(65, "INSIDE")) == (65, 65, (2,))
    assert moved.notes == ("the scene has no character, so one was added, with id 65",)
    assert content(moved.with_agent_id(1)) == CLEAN
    assert graph.with_agent_id(4).agent == read_value(HOME).with_agent_id(65).agent == 1


def test_an_added_character_does_not_take_an_id_in_use():
    home = without_character()
    graph = read_value({**home, "nodes": [*home["nodes"], node(1, "wall")]})
    assert (graph.agent, graph.names[1]) == (28, "wall.1")


def test_the_agent_is_the_character_with_the_lowest_id():
    graph = read_value({**HOME, "nodes": [node(50, "character"), *HOME["nodes"]]})
    assert (graph.names[1], graph.names[50]) == ("agent", "character.50")


def test_a_character_in_no_room_is_put_where_it_seems_to_be():
    roomless = without_character()["edges"]
    assert read_value({**HOME, "edges": roomless}).room_of(1) == 2
    graph = read_value({**HOME, "edges": roomless + edges("1 CLOSE 21")})
    assert graph.notes == ("character 1 is in no room, so it was put in bedroom.3",)
    boxed = small_home()["nodes"]
    for index, x in enumerate([6, 0, 5]):
        boxed[index]["bounding_box"] = {"center": [x, 0, 0], "size": [4, 4, 4]}
    assert read_value({"nodes": boxed, "edges": roomless}).room_of(1) == 3


def test_a_graph_without_edges_loads_with_a_note():
    assert "no edges" in read_value({"nodes": HOME["nodes"]}).notes[0]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({**HOME, "edges": edges("5 ON 4, 5 ON 99")}, "edges[1]: the edge 5 ON 99 names node 99"),
        (
            {"graph": {**HOME, "edges": edges("99 CLOSE 4")}},
            "graph.edges[0]: the edge 99 CLOSE 4 names node 99",
        ),
        ({**HOME, "edges": edges("5 INSDE 4")}, "edges[0]: unknown relation 'INSDE'; nearest: INSIDE"),
        ({**HOME, "edges": [{"from_id": 5, "relation_type": "ON"}]}, 'edges[0]: "to_id" is missing'),
        ({**HOME, "edges": 3}, "edges: expected a list"),
        ({"nodes": [node(4, "table"), node(4, "cup")]}, "nodes[1]: id 4 is on two different nodes"),
        ({"nodes": [node(1.5, "cup")]}, "nodes[0].id: expected a whole number, found 1.5"),
        ({"nodes": [node(True, "cup")]}, "nodes[0].id: expected a whole number"),
        ({"nodes": [node(1, " ")]}, 'nodes[0]: "class_name" is empty'),
        ({"nodes": [{**node(1, "cup"), "states": [1]}]}, "nodes[0].states: expected a list of words"),
        ({"nodes": []}, "nodes: the scene has no nodes"),
        ({"objects": []}, "no VirtualHome graph here"),
    ],
)
def test_an_error_names_the_place_and_the_cause(value, message):
    with pytest.raises(InputError, match=re.escape(f"scene.json: {message}")):
        read_value(value)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["center", "size", "id"]), inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from([*HOME["nodes"][0], *HOME["edges"][0], "bounding_box"]), JSON)
def test_any_value_in_any_field_gives_a_graph_that_reads_back_or_an_input_error(key, value):
    home = small_home()
    home["edges" if key in HOME["edges"][0] else "nodes"][0][key] = value
    try:
        graph = read_graphs(Document("scene.json", json.dumps(home).encode()))[0].graph()
    except InputError as error:
        assert str(error).startswith("scene.json")
    else:
        assert content(read_value(graph.to_document())) == content(graph)


def test_every_real_scene_loads_with_its_agent_in_a_room():
    others = {"programs_env1.json", "env_to_pred.json", "object_info.json"}
    files = [path for path in sorted(shared_path("virtualhome").glob("*/*.json")) if path.name not in others]
    files = [path for path in files if path.parent.name != "model_outputs"]
    graphs = [entry.graph() for path in files for entry in read_graphs(Document.read(path))]
    assert len(graphs) > 30
    assert all(graph.room_of(graph.agent) in graph.rooms for graph in graphs)
