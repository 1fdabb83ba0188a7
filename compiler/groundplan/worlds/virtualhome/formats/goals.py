"""VirtualHome's own goal formats.

A goal of the Embodied Agent Interface (EAI) has atoms about nodes, by id, and verbs that must happen in order. A final
graph asks for what differs from the start. Watch-And-Help's goals are counts, which `counted_goals` reads.
"""

from typing import Any

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Did, Formula, Literal, all_of, any_of, in_order
from groundplan.model.scene import AGENT, Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.virtualhome.encoding.facts import scene_of
from groundplan.worlds.virtualhome.formats.counted_goals import character_of, read_counted_goal
from groundplan.worlds.virtualhome.formats.reader import read_graphs
from groundplan.worlds.virtualhome.sim import words
from groundplan.worlds.virtualhome.sim.classes import can_mean
from groundplan.worlds.virtualhome.sim.graph import Graph

_STATE_WORD = words.WORD_OF_STATE | words.WORD_OF_POSTURE
_EDGE_WORD = {relation: word for word, relation in words.EDGE_WORDS.items()}
_AGENT_EDGE_WORD = {relation: word for word, relation in words.AGENT_EDGE_WORDS.items()} | {"SITTING": "sitting"}
_WRAPPERS = ("vh_goal", "gt_goals", "goals", "task_goal", "goal")


def read_goal(goal: Any, scene: Scene[Graph], vocabulary: Vocabulary, place: str) -> tuple[Scene[Graph], Formula]:
    if isinstance(goal, Graph):
        return scene, _what_changed(scene.state, goal, place)
    if isinstance(goal, list):
        goal = {"goal": goal}
    if not isinstance(goal, dict):
        raise InputError(f"{place}: expected text, an EAI goal or a Watch-And-Help goal, found {goal!r}")
    if "final_graph" in goal or "nodes" in goal:
        entry = read_graphs(Document.of(goal.get("final_graph", goal), place))[0]
        return scene, _what_changed(scene.state, entry.graph(), place)
    wrapper = next((key for key in _WRAPPERS if isinstance(goal.get(key), dict)), None)
    if wrapper:
        return read_goal(goal[wrapper], scene, vocabulary, f"{place}.{wrapper}")
    if "goal" in goal or "actions" in goal:
        return _read_eai_goal(goal, scene, vocabulary, place)
    scene = _with_agent_id(scene, character_of(goal))
    return scene, read_counted_goal(goal, scene, place)


def _with_agent_id(scene: Scene[Graph], node_id: int | None) -> Scene[Graph]:
    """If the reader had to add the agent, it takes the id by which the goal speaks of it."""
    graph = scene.state if node_id is None else scene.state.with_agent_id(node_id)
    return scene if graph is scene.state else scene_of(graph)


def _read_eai_goal(
    goal: dict[str, Any], scene: Scene[Graph], vocabulary: Vocabulary, place: str
) -> tuple[Scene[Graph], Formula]:
    atoms, actions = (_list(goal, key, place) for key in ("goal", "actions"))
    if goal.get("goal") is None and goal.get("actions") is None:
        raise InputError(f'{place}: expected a list under "goal" or "actions", found null')
    scene = _with_agent_id(scene, next(filter(None, map(_character_in, atoms)), None))
    if "objects" in goal:
        listed = [_whole_number(node) for node in _list(goal, "objects", place)]
        if not all(node in scene.state.nodes for node in listed):
            raise InputError(f'{place}: expected ids of the scene\'s nodes under "objects"')
        scene = scene_of(scene.state.with_provenance(listed=frozenset(listed)))
    facts = [_atom(atom, scene.state, f"{place}: goal[{index}]") for index, atom in enumerate(atoms)]
    stages = [_verbs(text, vocabulary, f"{place}: actions[{index}]") for index, text in enumerate(actions)]
    return scene, all_of([*facts, in_order(stages)] if stages else facts)


def _list(goal: dict[str, Any], key: str, place: str) -> list[Any]:
    items = goal.get(key)
    if not isinstance(items, list | None):
        raise InputError(f"{place}: {key!r} must be a list, found {items!r}")
    return items or []


def _character_in(atom: Any) -> int | None:
    """The id in an atom that may be a character's."""
    if not isinstance(atom, dict):
        return None
    if str(atom.get("state")).upper() in words.WORD_OF_POSTURE or atom.get("class_name") == "character":
        return _whole_number(atom.get("id"))
    return _whole_number(atom.get("from_id"))  # if a node has this id, the agent does not take it


def _whole_number(value: Any) -> int | None:
    text = str(value).strip().removesuffix(".0")
    return int(text) if text.isascii() and text.removeprefix("-").isdigit() and len(text) < 20 else None


def _atom(atom: Any, graph: Graph, place: str) -> Formula:
    if not isinstance(atom, dict) or not ("state" in atom or "relation_type" in atom):
        raise InputError(f"{place}: expected {{id, state}} or {{from_id, relation_type, to_id}}, found {atom!r}")

    def name(key: str) -> str:
        if key not in atom:
            raise InputError(f"{place}: the key {key!r} is missing")
        node_id = _whole_number(atom[key])
        if node_id is None or node_id not in graph.nodes:
            raise InputError(f"{place}: the scene has no node with the id {atom[key]!r}")
        written, actual = atom.get("class_name"), graph.nodes[node_id].class_name
        if key == "id" and isinstance(written, str) and not can_mean(written, actual):
            raise InputError(f"{place}: node {node_id} is a {actual} in this scene, and the goal says {written}")
        return graph.names[node_id]

    def of_character(subject: str, written: str, word: str, *objects: str) -> Formula:
        if graph.ids[subject] not in graph.characters:
            raise InputError(f"{place}: {written} is said of {subject}, which is not a character")
        return Literal(words.said_of(subject, word, *objects))

    if "state" in atom:
        state = str(atom["state"]).strip().upper()
        if state not in _STATE_WORD:
            raise InputError(f"{place}: unknown state {atom['state']!r}{suggest(state, _STATE_WORD)}")
        if state in words.WORD_OF_POSTURE:
            return of_character(name("id"), state, _STATE_WORD[state])
        return Literal((_STATE_WORD[state], name("id")))
    relation, source, target = str(atom["relation_type"]).strip().upper(), name("from_id"), name("to_id")
    if relation == "CLOSE" and target == AGENT:
        source, target = target, source
    if relation in _AGENT_EDGE_WORD and (source == AGENT or relation not in _EDGE_WORD):
        return of_character(source, relation, _AGENT_EDGE_WORD[relation], target)
    if relation not in _EDGE_WORD:
        known = [*_EDGE_WORD, *_AGENT_EDGE_WORD]
        raise InputError(f"{place}: unknown relation {atom['relation_type']!r}{suggest(relation, known)}")
    return Literal((_EDGE_WORD[relation], source, target))


def _verbs(choices: Any, vocabulary: Vocabulary, place: str) -> Formula:
    """`LOOKAT|WATCH` asks for a step with either verb."""
    events = []
    for spelling in str(choices).split("|"):
        if (verb := vocabulary.verb(spelling)) is None:
            raise InputError(f"{place}: unknown verb {spelling!r}{suggest(spelling, vocabulary.verbs)}")
        events.append(Did((verb,)))
    return any_of(events)


def _what_changed(start: Graph, final: Graph, place: str) -> Formula:
    """The states, placements, holds and posture that changed.

    Nearness, facing and rooms are left out, because they only show how the task was done. If nothing else changed, the
    goal is the agent's new room.
    """
    before, after = set(start.facts()), set(final.facts())
    rooms = {final.names[room] for room in final.rooms}

    def matters(fact: Fact) -> bool:
        if fact[0] == "on" and fact[1] == AGENT:  # StandUp leaves this edge behind
            return final.holds(("seated",)) or final.holds(("lying_down",))
        return fact[0] not in ("near", "facing") and not (fact[0] == "inside" and fact[2] in rooms)

    gained = sorted(filter(matters, after - before))
    for fact in gained:
        for name in fact[1:]:
            if name not in start.ids:
                raise InputError(f"{place}: the final graph has {name}, which the scene lacks")
    lost = [fact for fact in sorted(before - after) if _loss_matters(fact)]
    goal = [Literal(fact) for fact in gained]
    goal += [Literal(fact, positive=False) for fact in lost if all(name in final.ids for name in fact[1:])]
    if not goal and not final.provenance.agent_was_added:
        goal = [Literal(fact) for fact in sorted(after - before) if fact[:2] == ("inside", AGENT)]
    return all_of(goal)


def _loss_matters(fact: Fact) -> bool:
    """Standing up, letting go and undressing need not leave any new fact behind."""
    is_worn = fact[0] == "on" and fact[-1] == AGENT
    return is_worn or fact[0] in ("seated", "lying_down", "holding_right", "holding_left")
