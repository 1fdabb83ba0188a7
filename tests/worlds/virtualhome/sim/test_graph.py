import pickle
import random

import pytest

from groundplan.errors import InputError
from groundplan.worlds.virtualhome.sim.edges import Edge, EdgeTable, Relation
from tests.worlds.virtualhome.homes import content, node, read_value, small_home

HOME = read_value(small_home())


def test_a_relation_behaves_as_a_set_of_pairs():
    rng, ids = random.Random(0), range(8)
    for _ in range(30):
        listed = [Edge(rng.choice(ids), rng.choice(["CLOSE", "ON"]), rng.choice(ids)) for _ in range(50)]
        relation = Relation(EdgeTable("CLOSE", listed))
        expected = {(edge.from_id, edge.to_id) for edge in listed if edge.relation_type == "CLOSE"}
        for _ in range(20):
            a, b = rng.choice(ids), rng.choice(ids)
            relation, expected = rng.choice(
                [
                    (relation.adding([(a, b), (b, a)]), expected | {(a, b), (b, a)}),
                    (relation.removing([(a, b)]), expected - {(a, b)}),
                    (relation.isolating(a), {pair for pair in expected if a not in pair}),
                ]
            )
            assert sorted(relation.pairs()) == sorted(expected)
            assert sorted(relation.targets(b)) == sorted(to for source, to in expected if source == b)
            assert sorted(relation.sources(a)) == sorted(source for source, to in expected if to == a)
            assert relation.has(b, a) == ((b, a) in expected)


def test_the_document_keeps_details_and_hides_words_that_the_official_loader_rejects():
    box = {"center": [0, 1, 2], "size": [1, 1, 1]}
    pan = node(40, "pan", "SHINY GRABBABLE", "HEATED DIRTY")
    pan |= {"prefab_name": "Pan_1", "bounding_box": {**box, "extents": []}}
    home = small_home()
    graph = read_value({**home, "nodes": [*home["nodes"], pan]})
    written = graph.to_document()["nodes"][-1]
    assert (written["states"], written["properties"]) == (["DIRTY"], ["GRABBABLE"])
    assert (written["prefab_name"], written["bounding_box"]) == ("Pan_1", box)
    assert content(read_value(graph.to_document())) == content(graph)


def test_a_graph_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(HOME)).to_document() == HOME.to_document()


def facts(text):
    return [tuple(part.split()) for part in text.split(", ") if part]


@pytest.mark.parametrize(
    ("added", "removed", "true", "false"),
    [
        ("open fridge.6", "", "", "closed fridge.6"),
        ("", "closed fridge.6", "open fridge.6", ""),
        ("", "closed fridge.6, open fridge.6", "", ""),
        (
            "on apple.7 sofa.20",
            "",
            "inside apple.7 bedroom.3",
            "inside apple.7 fridge.6, inside apple.7 kitchen.2",
        ),
        ("on plate.12 sofa.20", "", "on pie.13 plate.12, inside pie.13 bedroom.3", "on plate.12 table.4"),
        ("on cup.5 chair.11, on cup.5 plate.12", "", "", "on cup.5 table.4"),
        ("on cup.5 table.4, inside cup.5 fridge.6", "", "", ""),
        ("", "on cup.5 table.4", "inside cup.5 kitchen.2", ""),
        (
            "holding cup.5, holding knife.8",
            "",
            "holding_right cup.5, holding_left knife.8",
            "on cup.5 table.4",
        ),
        ("holding cup.5, holding_right knife.8", "", "holding_left cup.5", ""),
        (
            "holding_left cup.5, inside agent bedroom.3",
            "",
            "inside cup.5 bedroom.3",
            "inside agent kitchen.2",
        ),
        ("sitting sofa.20, wearing shirt.23", "", "seated, near sofa.20, inside agent bedroom.3", ""),
        ("near tv.21, sitting sofa.20", "", "", ""),
        ("near tv.21, facing tv.21, next_to cup.5 pie.13", "faces sofa.20 tv.21", "next_to pie.13 cup.5", ""),
    ],
)
def test_editing_sets_facts_and_what_follows_from_them(added, removed, true, false):
    graph = HOME.edited(facts(added), facts(removed))
    assert [fact for fact in facts(added) + facts(true) if not graph.holds(fact)] == []
    assert [fact for fact in facts(removed) + facts(false) if graph.holds(fact)] == []
    assert content(HOME) == content(read_value(small_home()))


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ("opne fridge.6", "nearest: open"),
        ("open frige.6", "nearest: fridge.6"),
        ("on cup.5", "takes 2"),
        ("inside kitchen.2 fridge.6", "cannot be put there"),
        ("holding cup.5, holding knife.8, holding pie.13", "no hand free"),
        ("open fridge.6, closed fridge.6", "contradicts"),
    ],
)
def test_a_fact_that_cannot_be_set_is_an_input_error(added, message):
    with pytest.raises(InputError, match=message):
        HOME.edited(facts(added), [])
