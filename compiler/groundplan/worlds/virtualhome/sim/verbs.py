"""What each verb needs and does in VirtualHome 2.3.0's graph simulator, loopholes included.

Three defects of that release are mended: conditions read the character's present posture, Find walks to a
far object, and PutOff runs.

Each function checks a verb's preconditions, raising a Refusal for the first that fails, and writes its effects to the
actor's draft. `PERFORM` gives the function for each verb.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from groundplan.worlds.kit import Refusal
from groundplan.worlds.virtualhome.sim.actor import Actor, spoken
from groundplan.worlds.virtualhome.sim.words import HANDS, OPPOSITE, WORD_OF_POSTURE

# How many things, people included, a piece of furniture bears before it refuses one more. Any other: one.
SITTING_CAPACITY = {"couch": 4, "bed": 4, "sofa": 4, "loveseat": 2, "pianobench": 2, "bench": 2}
_LYING_CAPACITY = {"couch": 2, "bed": 3, "sofa": 2, "loveseat": 2, "bathtub": 2}

_SQUEEZABLE = (
    *("check", "cleaning_solution", "dish_soap", "food_lemon", "food_peanut_butter", "paper"),
    *("rag", "shampoo", "soap", "sponge", "tooth_paste", "towel"),
)


def walk(actor: Actor, node: int) -> None:
    graph = actor.graph
    if posture := actor.posture():
        raise actor.refusal(f"{actor} is {spoken(posture)} and must stand up first", False, posture)
    old_room, new_room, held = actor.room(), actor.room_of(node), graph.held_by(actor.id)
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


def find(actor: Actor, node: int) -> None:
    """Walks to a far object, unless the character is resting, or the object is a body part or is worn."""
    graph = actor.graph
    stays = actor.posture() or actor.has_property(node, "BODY_PART") or graph.has(node, "ON", actor.id)
    if not (stays or actor.is_close_to(node)):
        walk(actor, node)
        return
    actor.need_close(node)
    graph.unlink_targets(actor.id, "FACING")
    graph.bring_close(actor.id, [node])


def turn_to(actor: Actor, node: int) -> None:
    actor.graph.unlink_targets(actor.id, "FACING")
    actor.graph.link(actor.id, "FACING", node)


def watch(actor: Actor, node: int) -> None:
    actor.need_property(node, "LOOKABLE")
    room = actor.room_of(node)
    if room != actor.room():
        reason = f"{actor.name(node)} is in {actor.name(room)}, and {actor} is not"
        raise actor.refusal(reason, True, "inside", actor.id, room)
    actor.need_facing(node)
    if actor.posture() and actor.class_of(node) != "computer" and not actor.graph.has(actor.id, "FACING", node):
        raise actor.refusal(f"{actor} is not facing {actor.name(node)} from its seat", True, "facing", node)


def sit(actor: Actor, node: int) -> None:
    take_seat("SITTING", "SITTABLE", SITTING_CAPACITY, actor, node)
    actor.graph.add("FACING", [(actor.id, faced) for faced in actor.graph.targets(node, "FACING")])


def take_seat(state: str, needed: str, capacity: dict[str, int], actor: Actor, node: int) -> None:
    graph, word = actor.graph, WORD_OF_POSTURE[state]
    actor.need_property(node, needed)
    actor.need_close(node)
    if actor.is_in_state(actor.id, state):
        raise actor.refusal(f"{actor} is already {spoken(word)}", False, word)
    load = sorted(graph.sources(node, "ON"))
    if len(load) >= capacity.get(actor.class_of(node), 1):
        unmet = [(("on", graph.names[thing], graph.names[node]), False) for thing in load]
        raise Refusal(f"there is no room on {actor.name(node)}: it bears {', '.join(map(actor.name, load))}", *unmet)
    graph.link(actor.id, "ON", node)
    graph.enter_state(actor.id, state)


def need_resting(actor: Actor) -> None:
    if not actor.posture():
        raise actor.refusal(f"{actor} is neither seated nor lying down", True, "seated")


def stand_up(actor: Actor) -> None:
    need_resting(actor)
    # The ON edge stays, and goes on counting against the seat.
    actor.graph.leave_states(actor.id, "SITTING", "LYING")


def grab(actor: Actor, node: int) -> None:
    graph = actor.graph
    actor.need_property(node, "GRABBABLE", or_class=("water", "child"))
    if node in graph.remembered:
        reason = f"{actor.name(node)} was grabbed before and has not been put down or dropped"
        if node in graph.held_by(actor.id):
            raise actor.refusal(reason, False, "holding", node)
        raise Refusal(reason)
    actor.need_close(node)
    actor.need_not_shut_in(node)
    hand, room, origin = actor.need_free_hand(), actor.room(), _origin(actor, node)
    graph.isolate(node, "ON", "INSIDE", "CLOSE", *HANDS)
    graph.link(actor.id, hand, node)
    graph.link(node, "INSIDE", room)
    graph.bring_close(actor.id, [node, origin[0]] if origin else [node])
    if origin:
        graph.remember(node, *origin)


def _origin(actor: Actor, node: int) -> tuple[int, str] | None:
    """Where PutObjBack will return the node to: the place, and the relation to it."""
    for relation in ("ON", "INSIDE", "CLOSE"):
        for place in actor.graph.targets_in_set_order(node, relation):
            if place not in actor.graph.rooms:
                return place, relation
    return None


def put(relation: str, actor: Actor, node: int, place: int) -> None:
    graph = actor.graph
    actor.need_holding(node)
    actor.need_close(place)
    if relation == "INSIDE" and actor.has_property(place, "CAN_OPEN"):
        actor.need_state(place, "OPEN")
    graph.set_down(actor.id, node)
    graph.bring_close(place, [actor.id, node])
    graph.link(node, relation, place)


def put_obj_back(actor: Actor, node: int) -> None:
    if node not in actor.graph.remembered:
        reason = f"{actor.name(node)} has not been grabbed from anywhere"
        if node in actor.graph.held_by(actor.id):
            raise Refusal(reason)
        raise actor.refusal(reason, True, "holding", node)
    place, relation = actor.graph.remembered[node]
    with suppress(Refusal):  # the simulator then reports success, and does nothing
        put(relation, actor, node, place)


def drop(actor: Actor, node: int) -> None:
    actor.need_holding(node)
    actor.graph.link(node, "INSIDE", actor.room())
    actor.graph.set_down(actor.id, node)


def pour(actor: Actor, node: int, vessel: int) -> None:
    actor.need_property(node, "POURABLE", "DRINKABLE")
    actor.need_property(vessel, "RECIPIENT", or_class=("hands_both", "sponge", "face"))
    actor.need_holding(node)
    actor.need_close(vessel)
    actor.graph.link(node, "INSIDE", vessel)
    if actor.class_of(node) == "water":
        actor.graph.let_go(actor.id, node)


def put_on(actor: Actor, node: int) -> None:
    actor.need_property(node, "CLOTHES")
    actor.need_holding(node)
    actor.graph.link(node, "ON", actor.id)
    actor.graph.let_go(actor.id, node)


def put_off(actor: Actor, node: int) -> None:
    actor.need_property(node, "CLOTHES")
    if not actor.graph.has(node, "ON", actor.id):
        raise actor.refusal(f"{actor} is not wearing {actor.name(node)}", True, "wearing", node)
    actor.graph.unlink(node, "ON", actor.id)


def open_or_close(state: str, actor: Actor, node: int) -> None:
    actor.need_property(node, "CAN_OPEN", or_class=("desk", "window"))
    actor.need_close(node)
    actor.need_state(node, OPPOSITE[state])
    if state == "OPEN":
        actor.need_free_hand()
        actor.forbid_state(node, "ON")
    actor.graph.enter_state(node, state)


def switch(state: str, actor: Actor, node: int) -> None:
    actor.need_property(node, "HAS_SWITCH")
    actor.need_close(node)
    actor.need_state(node, OPPOSITE[state])
    if state == "ON":
        actor.forbid_state(node, "PLUGGED_OUT")
    actor.graph.enter_state(node, state)


def plug(state: str, actor: Actor, node: int) -> None:
    actor.need_property(node, "HAS_PLUG")
    actor.need_close(node)
    actor.need_free_hand()
    actor.need_state(node, OPPOSITE[state])
    actor.graph.enter_state(node, state)


def wash(actor: Actor, node: int) -> None:
    actor.need_close(node)
    actor.graph.enter_state(node, "CLEAN")


def wipe(actor: Actor, node: int) -> None:
    actor.need_close(node)
    if not actor.graph.held_by(actor.id):
        raise Refusal(f"{actor} holds nothing to wipe with")
    actor.graph.enter_state(node, "CLEAN")


def touch(actor: Actor, node: int) -> None:
    actor.need_close(node)
    actor.need_not_shut_in(node)


def push(actor: Actor, node: int) -> None:
    touch(actor, node)
    actor.need_free_hand()


def move(actor: Actor, node: int) -> None:
    actor.need_property(node, "MOVABLE", or_class=("button", "chair", "curtain"))
    push(actor, node)


def squeeze(actor: Actor, node: int) -> None:
    actor.need_property(node, "CLOTHES", or_class=_SQUEEZABLE)
    actor.need_close(node)
    actor.need_free_hand()


def type_on(actor: Actor, node: int) -> None:
    actor.need_property(node, "HAS_SWITCH", or_class=("keyboard",))
    actor.need_close(node)


def drink(actor: Actor, node: int) -> None:
    actor.need_property(node, "DRINKABLE", "RECIPIENT")
    actor.need_holding(node)


def eat(actor: Actor, node: int) -> None:
    if not any(actor.has_property(thing, "EATABLE") for thing in actor.graph.sources(node, "ON")):
        actor.need_property(node, "EATABLE")
    actor.need_close(node)


def cut(actor: Actor, node: int) -> None:
    actor.need_property(node, "EATABLE")
    actor.need_property(node, "CUTTABLE")
    actor.need_close(node)
    actor.need_free_hand()
    if not any("knife" in actor.class_of(thing) for thing in actor.graph.held_by(actor.id)):
        raise Refusal(f"{actor} is not holding a knife")


def read(actor: Actor, node: int) -> None:
    actor.need_property(node, "READABLE")
    actor.need_holding(node)


def greet(actor: Actor, node: int) -> None:
    actor.need_property(node, "PERSON")


PERFORM: dict[str, Callable[..., None]] = {
    "walk": walk,
    "run": walk,
    "find": find,
    "turn_to": turn_to,
    "look_at": Actor.need_facing,
    "point_at": Actor.need_facing,
    "watch": watch,
    "sit": sit,
    "lie": partial(take_seat, "LYING", "LIEABLE", _LYING_CAPACITY),
    "stand_up": stand_up,
    "sleep": need_resting,
    "wake_up": need_resting,
    "grab": grab,
    "put_back": partial(put, "ON"),
    "put_in": partial(put, "INSIDE"),
    "put_obj_back": put_obj_back,
    "drop": drop,
    "release": drop,
    "pour": pour,
    "put_on": put_on,
    "put_off": put_off,
    "open": partial(open_or_close, "OPEN"),
    "close": partial(open_or_close, "CLOSED"),
    "switch_on": partial(switch, "ON"),
    "switch_off": partial(switch, "OFF"),
    "plug_in": partial(plug, "PLUGGED_IN"),
    "plug_out": partial(plug, "PLUGGED_OUT"),
    "wipe": wipe,
    "wash": wash,
    "rinse": wash,
    "scrub": wash,
    "touch": touch,
    "push": push,
    "pull": move,
    "move": move,
    "squeeze": squeeze,
    "type": type_on,
    "drink": drink,
    "eat": eat,
    "cut": cut,
    "read": read,
    "greet": greet,
}
