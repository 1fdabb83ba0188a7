"""Drives Unity through VirtualHome's own `UnityCommunication`, a step at a time."""

from collections.abc import Mapping
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.program import NativeAction
from groundplan.worlds.capabilities import Report
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.formats.reader import read_graphs
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import acts_of, event_of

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
        self.state = self._read()
        blamed = []
        if not succeeded:  # if Unity's message blames no character, all are blamed
            blamed = [act for act in acts if _message_for(act, message) != "Success"] or acts
        failed = [act for act in acts if act in blamed or not _took_effect(act, self.state)]
        reasons = [_message_for(act, message) if act in blamed else "the scene does not show it" for act in failed]
        return Report(
            tuple(event_of(act, self.state) for act in acts if act not in failed),
            tuple(event_of(act, self.state) for act in failed),
            "; ".join(dict.fromkeys(reasons)) or None,
        )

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


def _message_for(act: Act, message: Any) -> str:
    """Unity answers for each character, as `{"0": {"message": "Success"}}`, or else with one text."""
    own = message.get(str(act.agent), message) if isinstance(message, dict) else message
    return str(own.get("message", own) if isinstance(own, dict) else own).strip()


def _took_effect(act: Act, graph: Graph) -> bool:
    """Unity can report success and do nothing. Nearness and facing are left out, since it measures them its own way."""
    character = graph.characters[act.agent]
    if act.verb in _STATE_AFTER:
        return _STATE_AFTER[act.verb] in graph.nodes[act.objects[0]].states
    if act.verb in _RELATION_AFTER:
        return graph.has(act.objects[0], _RELATION_AFTER[act.verb], act.objects[1])
    if act.verb in ("sit", "stand_up"):
        return ("SITTING" in graph.nodes[character].states) == (act.verb == "sit")
    return act.verb != "grab" or act.objects[0] in graph.held_by(character)
