"""What the graph simulator's verbs do, loopholes included. Each writes to its actor's draft."""

from typing import TypeAlias

from groundplan.worlds.virtualhome.sim import needs
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.words import HANDS

Doer: TypeAlias = Actor[Draft]


def nothing(actor: Doer, *nodes: int) -> None:
    """Many verbs change nothing."""


def walk(actor: Doer, node: int) -> None:
    graph = actor.graph
    old_room, new_room, held = actor.room(), actor.room_of(node), actor.held()
    graph.isolate(actor.id, "INSIDE", "CLOSE", "FACING")
    graph.link(actor.id, "INSIDE", new_room)
    if node != new_room:
        containers = [place for place in graph.targets(node, "INSIDE") if place not in graph.rooms]
        graph.bring_close(actor.id, [*containers, *graph.index.body_parts, node])
    for thing in held:
        graph.isolate(thing, "INSIDE", "CLOSE", "FACING")
    for thing in held:
        graph.link(thing, "INSIDE", old_room)  # what is carried lags one room behind
    contents = graph.sources(node, "INSIDE") if actor.has_property(node, "CAN_OPEN") else ()
    graph.bring_close(actor.id, held + contents + graph.targets(node, "ON"))


def find(actor: Doer, node: int) -> None:
    if not actor.is_close_to(node):
        walk(actor, node)
        return
    actor.graph.unlink_targets(actor.id, "FACING")
    actor.graph.bring_close(actor.id, [node])


def turn_to(actor: Doer, node: int) -> None:
    actor.graph.unlink_targets(actor.id, "FACING")
    actor.graph.link(actor.id, "FACING", node)


def sit(actor: Doer, seat: int) -> None:
    actor.graph.link(actor.id, "ON", seat)
    actor.graph.enter_state(actor.id, "SITTING")
    actor.graph.add("FACING", [(actor.id, faced) for faced in actor.graph.targets(seat, "FACING")])


def lie(actor: Doer, seat: int) -> None:
    actor.graph.link(actor.id, "ON", seat)
    actor.graph.enter_state(actor.id, "LYING")


def stand_up(actor: Doer) -> None:
    # The ON edge stays, and goes on counting against the seat.
    actor.graph.leave_states(actor.id, "SITTING", "LYING")


def grab(actor: Doer, node: int) -> None:
    graph = actor.graph
    hand, room, origin = graph.free_hand(actor.id), actor.room(), _origin(actor, node)
    assert hand is not None, "Grab needs a free hand"
    graph.isolate(node, "ON", "INSIDE", "CLOSE", *HANDS)
    graph.link(actor.id, hand, node)
    graph.link(node, "INSIDE", room)
    graph.bring_close(actor.id, [node, origin[0]] if origin else [node])
    if origin:
        graph.remember(node, *origin)


def _origin(actor: Doer, node: int) -> tuple[int, str] | None:
    """Where PutObjBack will return the node to: the place, and the relation to it."""
    for relation in ("ON", "INSIDE", "CLOSE"):
        for place in actor.graph.targets_in_set_order(node, relation):
            if place not in actor.graph.rooms:
                return place, relation
    return None


def put(relation: str, actor: Doer, node: int, place: int) -> None:
    actor.graph.set_down(actor.id, node)
    actor.graph.bring_close(place, [actor.id, node])
    actor.graph.link(node, relation, place)


def put_obj_back(actor: Doer, node: int) -> None:
    """If the node cannot be put back from here, the simulator reports success and does nothing."""
    place, relation = actor.graph.remembered[node]
    is_let_in = relation != "INSIDE" or needs.LETS_IN.is_met(actor, place)
    if node in actor.held() and actor.is_close_to(place) and is_let_in:
        put(relation, actor, node, place)


def drop(actor: Doer, node: int) -> None:
    actor.graph.link(node, "INSIDE", actor.room())
    actor.graph.set_down(actor.id, node)


def pour(actor: Doer, node: int, vessel: int) -> None:
    actor.graph.link(node, "INSIDE", vessel)
    if actor.class_of(node) == "water":
        actor.graph.let_go(actor.id, node)


def put_on(actor: Doer, node: int) -> None:
    actor.graph.link(node, "ON", actor.id)
    actor.graph.let_go(actor.id, node)


def put_off(actor: Doer, node: int) -> None:
    actor.graph.unlink(node, "ON", actor.id)


def enter_state(state: str, actor: Doer, node: int) -> None:
    actor.graph.enter_state(node, state)
