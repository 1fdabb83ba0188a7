"""The official judge: VirtualHome's own graph simulator, with three defects of release 2.3.0 mended.

It relies on private parts of that release: the fields in which a state keeps its changes, and the functions that
`_mend` replaces.
"""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from functools import cache, partial
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from groundplan.errors import InputError
from groundplan.worlds.kit import Refusal
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.simulator import Judge
from groundplan.worlds.virtualhome.sim.steps import write_command
from groundplan.worlds.virtualhome.sim.target import GRAPH_SIMULATOR, Target
from groundplan.worlds.virtualhome.sim.words import STATES

INSTALL_COMMAND = "pip install --no-deps virtualhome==2.3.0"

# Under a name of our own, the mends never reach a copy that the caller has imported.
_PACKAGE = "_groundplan_evolving_graph"


class OfficialSimulator(Judge):
    """Every verdict and effect is the simulator's. Its state is mirrored in a `Graph` to answer questions."""

    name = "official"

    def __init__(self, graph: Graph, target: Target = GRAPH_SIMULATOR) -> None:
        super().__init__(graph, target)
        self._library = library = _load()
        self._start = library.environment.EnvironmentGraph(graph.to_document())
        self._state = library.environment.EnvironmentState(self._start, {}, instance_selection=True)
        # The document does not say where held objects were taken from, and PutObjBack needs that.
        for node, (place, relation) in graph.remembered.items():
            origin = self._start.get_node(place), library.environment.Relation[relation]
            self._state.executor_data[library.scripts.Action.GRAB, node] = origin

    def _perform(self, acts: Sequence[Act], draft: Draft) -> None:
        state = self._state
        for act in acts:
            state = self._execute(act, state)
        self._mirror(state, draft)
        self._state = state

    def _execute(self, act: Act, state: Any) -> Any:
        library = self._library
        executor = library.execution.ScriptExecutor(self._start, {}, act.agent)
        script = library.scripts.read_script_from_list_string([write_command(act.verb, act.objects, self._graph)])
        try:
            succeeded, state = executor.execute_one_step(script, state)
        except (AssertionError, AttributeError, LookupError, ValueError) as crash:  # as for a node in no room
            raise Refusal(f"the official simulator raised {type(crash).__name__}: {crash}") from None
        finally:
            library.common.TimeMeasurement.reset_all()  # its timers would grow without end
        if not succeeded:
            reasons = [message.partition(' when executing "')[0] for message in executor.info.messages]
            raise Refusal("; ".join(reasons) or "the official simulator refused the step and gave no reason")
        return state

    def _mirror(self, state: Any, draft: Draft) -> None:
        """Copy the simulator's changes. Its public `to_dict` would cost the whole scene at every step."""
        for node_id, node in state._new_nodes.items():
            old = draft.nodes[node_id].states
            new = (old - STATES) | {member.name for member in node.states}
            if new != old:
                draft.set_states(node_id, new)
        for key in {**state._new_edges_from, **state._removed_edges_from}:
            source, relation = key
            targets = set(self._start.get_node_ids_from(*key)).union(state._new_edges_from.get(key, ()))
            targets.difference_update(state._removed_edges_from.get(key, ()))
            mirrored = set(draft.targets(source, relation.name))
            if targets != mirrored:
                draft.remove(relation.name, [(source, target) for target in mirrored - targets])
                draft.add(relation.name, [(source, target) for target in sorted(targets - mirrored)])
        memory = state.executor_data.items()
        draft.remembered = {node: (place.id, relation.name) for (_, node), (place, relation) in memory}


@cache
def _load() -> SimpleNamespace:
    """The simulator's modules. The packages above them fail on import, so they are never run."""
    spec = ModuleSpec(_PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [str(_find_source())]
    sys.modules[_PACKAGE] = importlib.util.module_from_spec(spec)
    names = ("common", "environment", "execution", "scripts")
    library = SimpleNamespace(**{name: importlib.import_module(f"{_PACKAGE}.{name}") for name in names})
    _mend(library.execution)
    return library


def _find_source() -> Path:
    try:
        spec = importlib.util.find_spec("virtualhome")
    except ValueError:  # something without a spec was imported under that name
        spec = None
    for root in (spec and spec.submodule_search_locations) or ():
        folder = Path(root, "simulation", "evolving_graph")
        if (folder / "execution.py").is_file():
            return folder
    raise InputError(f"the official VirtualHome simulator is not installed; run: {INSTALL_COMMAND}")


def _mend(execution: Any) -> None:
    find_room = execution._get_room_node

    def present_character(state: Any, index: int, *_: int) -> Any:
        return state.get_node(next(state.get_char_node(index)).id)

    def put_off(script: Any, state: Any, info: Any, index: int, *options: bool) -> Any:
        executor = execution.PutOffExecutor()
        executor.check_putoff = partial(executor.check_putoff, char_index=index)
        return executor.execute(script, state, info, index, *options)

    # The release reads posture from the first graph, and calls parts of Find and PutOff wrongly.
    execution._get_character_node = present_character
    execution._walk_find_executor = execution.WalkExecutor()
    execution.ScriptExecutor._action_executors[execution.Action.PUTOFF] = SimpleNamespace(execute=put_off)
    # It would also loop for ever on an object that is inside itself.
    execution._get_room_node = lambda state, node: find_room(_CycleGuard(state), node)


class _CycleGuard:
    """Stands in for the state while the simulator climbs INSIDE edges, and refuses the step if they form a cycle."""

    def __init__(self, state: Any) -> None:
        self._state = state
        self._visits: dict[int, int] = {}

    def get_nodes_from(self, node: Any, relation: Any) -> Any:
        self._visits[node.id] = self._visits.get(node.id, 0) + 1
        if self._visits[node.id] > 2:  # it asks twice about a node that is inside several things
            raise Refusal(f"{node} is inside itself, so it is in no room")
        return self._state.get_nodes_from(node, relation)
