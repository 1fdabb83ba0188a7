"""A reference final graph as a goal: what it has that the start does not."""

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, Literal, all_of
from groundplan.model.scene import AGENT
from groundplan.worlds.virtualhome.sim.graph import Graph


def what_changed(start: Graph, final: Graph, place: str) -> Formula:
    """New states, placements, holds and posture. Nearness, facing and rooms only show how it was done."""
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
    ended = [
        fact for fact in sorted(before - after) if _is_plain_loss(fact) and all(map(final.ids.__contains__, fact[1:]))
    ]
    goal = [*map(Literal, gained), *(Literal(fact, False) for fact in ended)]
    moved = [fact for fact in sorted(after - before) if fact[:2] == ("inside", AGENT) and not final.agent_was_added]
    return all_of(goal or map(Literal, moved))


def _is_plain_loss(fact: Fact) -> bool:
    """Standing up, letting go and undressing need not leave any new fact behind."""
    return fact[0] in ("seated", "lying_down", "holding_right", "holding_left") or (fact[0], fact[-1]) == (
        "on",
        AGENT,
    )
