"""Writes events and acts as lines of a VirtualHome program. Each event is one line."""

from collections.abc import Sequence

from groundplan.model.facts import Fact
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import write_command


def format_step(event: Fact, graph: Graph) -> str:
    """`("put_back", "plate.12", "table.3")` as `[PutBack] <plate> (12) <table> (3)`."""
    return write_command(event[0], [graph.ids[name] for name in event[1:]], graph)


def format_acts(acts: Sequence[Act], graph: Graph) -> str:
    """One step, with each part's character named."""
    return "|".join(f"<char{act.agent}> {write_command(act.verb, act.objects, graph)}" for act in acts)
