"""Drives Unity through VirtualHome's own `UnityCommunication`, a step at a time."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.program import NativeAction
from groundplan.worlds.capabilities import Report
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.formats.reader import read_graphs
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.edges import Pair
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import acts_of, event_of
from groundplan.worlds.virtualhome.sim.unity import UNITY
from groundplan.worlds.virtualhome.sim.words import NAMED

_STATE_AFTER = {"open": "OPEN", "close": "CLOSED", "switch_on": "ON", "switch_off": "OFF"}
_RELATION_AFTER = {"put_back": "ON", "put_in": "INSIDE"}


class UnityConnection:
    def __init__(self, client: Any, agents: int, arguments: Mapping[str, Any]) -> None:
        """Adds characters to Unity's scene until it has `agents`. `arguments` go to `render_script`."""
        self._client, self._arguments = client, arguments
        self.state = self._read()
        if (missing := agents - self._characters_in_unity()) > 0:
            for _ in range(missing):
                client.add_character()
            self.state = self._read()
        if self._characters_in_unity() < agents:
            raise InputError(f"Unity's scene needs {agents} character(s), and add_character() did not supply them")

    def perform(self, action: NativeAction) -> Report:
        acts = acts_of(action, self.state)
        succeeded, message = self._client.render_script([action], **self._arguments)
        named_before = self.state.pairs(NAMED)
        self.state = self._read()
        refusals = _refusals(acts, succeeded, message)
        failed = [act for act in acts if act.agent in refusals or not _took_effect(act, self.state)]
        done = [act for act in acts if act not in failed]
        self._recall(named_before, done)
        reasons = [refusals.get(act.agent, "the scene does not show it") for act in failed]
        return Report(
            tuple(event_of(act, self.state) for act in done),
            tuple(event_of(act, self.state) for act in failed),
            "; ".join(dict.fromkeys(reasons)) or None,
        )

    def _recall(self, named_before: Iterable[Pair], done: Sequence[Act]) -> None:
        """Unity remembers what each character's steps have named, but its graph does not say."""
        draft = Draft(self.state)
        draft.add(NAMED, [pair for pair in named_before if all(node in draft.nodes for node in pair)])
        UNITY.remember(done, draft)
        self.state = self.state.after(draft)

    def _characters_in_unity(self) -> int:
        """The reader adds an agent to a graph that has none, and Unity does not have that one."""
        return len(self.state.characters) - self.state.provenance.agent_was_added

    def _read(self) -> Graph:
        succeeded, document = self._client.environment_graph()
        if not succeeded:
            raise InputError("Unity gave no environment graph; call reset() on the client first")
        graph = read_graphs(Document.of(document, "Unity's graph"))[0].graph()
        draft = Draft(graph)
        for character, seat in graph.pairs("SITTING"):  # the graph simulator says this with a state and an ON edge
            draft.link(character, "ON", seat)
            draft.enter_state(character, "SITTING")
        return graph.after(draft)


def _refusals(acts: Sequence[Act], succeeded: bool, message: Any) -> dict[int, str]:
    """Unity's reason for each of the acting characters that it refused.

    It answers for each character, as `{"0": {"message": "Success"}}`, or else with one text for a script that it cannot
    read. Its flag cannot be trusted to say yes: while it records, one successful character is enough, even an idle one.
    """
    replies = {str(key): reply for key, reply in message.items()} if isinstance(message, dict) else {}
    texts = {act.agent: _text_of(replies[str(act.agent)]) for act in acts if str(act.agent) in replies}
    refusals = {agent: text for agent, text in texts.items() if text != "Success"}
    if succeeded or refusals:
        return refusals
    return {act.agent: _text_of(message) for act in acts}  # the failure is no one's in particular


def _text_of(reply: Any) -> str:
    """On one line."""
    text = reply.get("message", reply) if isinstance(reply, dict) else reply
    return " ".join(str(text or "Unity gave no reason").split())


def _took_effect(act: Act, graph: Graph) -> bool:
    """Unity can report success and do nothing. Nearness and facing are left out, since it measures them its own way."""
    character = graph.characters[act.agent]
    if act.verb in _STATE_AFTER:
        return _STATE_AFTER[act.verb] in graph.nodes[act.objects[0]].states
    if act.verb in _RELATION_AFTER:
        return graph.has(act.objects[0], _RELATION_AFTER[act.verb], act.objects[1])
    if act.verb in ("sit", "stand_up"):
        return ("SITTING" in graph.nodes[character].states) == (act.verb == "sit")
    if act.verb in ("grab", "put_obj_back"):
        return (act.objects[0] in graph.held_by(character)) == (act.verb == "grab")
    return True
