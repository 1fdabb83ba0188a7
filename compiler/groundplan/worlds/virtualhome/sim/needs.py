"""The conditions that the graph simulator's verbs are made of. `verbs.py` says which verb needs which."""

from collections.abc import Collection

from groundplan.worlds.kit import Refusal
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.conditions import CHARACTER, Condition, Someone, one_of
from groundplan.worlds.virtualhome.sim.words import OPPOSITE, WORD_OF_POSTURE, WORD_OF_STATE


def _spoken(word: str) -> str:
    return word.replace("_", " ")


# What an object is, and the state that it is in


def has_property(*accepted: str, or_class: Collection[str] = ()) -> Condition:
    def is_met(actor: Someone, node: int) -> bool:
        found = actor.graph.nodes[node]
        return not found.properties.isdisjoint(accepted) or found.class_name in or_class

    def refusal(actor: Someone, node: int) -> Refusal:
        return Refusal(f"{actor.name(node)} lacks the property {' or '.join(accepted)}")

    return Condition(is_met, refusal)


def in_state(state: str) -> Condition:
    word, opposite = WORD_OF_STATE[state], WORD_OF_STATE[OPPOSITE[state]]

    def refusal(actor: Someone, node: int) -> Refusal:
        unmet = (word, actor.graph.names[node]), True
        if actor.is_in_state(node, OPPOSITE[state]):
            return Refusal(f"{actor.name(node)} is {_spoken(opposite)}, not {_spoken(word)}", unmet)
        return Refusal(f"{actor.name(node)} is neither {_spoken(word)} nor {_spoken(opposite)}", unmet)

    return Condition(lambda actor, node: actor.is_in_state(node, state), refusal)


def not_in_state(state: str) -> Condition:
    word = WORD_OF_STATE[state]
    return Condition(
        lambda actor, node: not actor.is_in_state(node, state),
        lambda actor, node: Refusal(f"{actor.name(node)} is {_spoken(word)}", ((word, actor.graph.names[node]), False)),
    )


LETS_IN = Condition(
    lambda actor, node: not actor.has_property(node, "CAN_OPEN") or actor.is_in_state(node, "OPEN"),
    in_state("OPEN").refusal,
)

_EATABLE = has_property("EATABLE")
IS_OR_BEARS_FOOD = Condition(
    lambda actor, node: any(_EATABLE.is_met(actor, thing) for thing in (node, *actor.graph.sources(node, "ON"))),
    _EATABLE.refusal,
)


def has_room(capacity: dict[str, int]) -> Condition:
    """`capacity` is how many things a class of seat bears before it refuses one more. Any other class bears one."""

    def is_met(actor: Someone, seat: int) -> bool:
        return len(actor.graph.sources(seat, "ON")) < capacity.get(actor.class_of(seat), 1)

    def refusal(actor: Someone, seat: int) -> Refusal:
        names, load = actor.graph.names, sorted(actor.graph.sources(seat, "ON"))
        unmet = [(("on", names[thing], names[seat]), False) for thing in load]
        return Refusal(f"there is no room on {actor.name(seat)}: it bears {', '.join(map(actor.name, load))}", *unmet)

    return Condition(is_met, refusal)


# Where an object is

CLOSE = Condition(
    Actor.is_close_to,
    lambda actor, node: actor.refusal(f"{actor} is not close to {actor.name(node)}", True, "near", node),
    all_meeting=Actor.everything_close,
)

IN_A_ROOM = Condition(
    lambda actor, node: actor.graph.room_of(node) is not None,
    lambda actor, node: Refusal(f"{actor.name(node)} is in no room"),
    all_meeting=lambda actor: actor.graph.nodes_in_rooms(),
)
CHARACTER_IN_A_ROOM = Condition(IN_A_ROOM.is_met, IN_A_ROOM.refusal, CHARACTER)


def _in_another_room(actor: Someone, node: int) -> Refusal:
    room = actor.room_of(node)
    reason = f"{actor.name(node)} is in {actor.name(room)}, and {actor} is not"
    return actor.refusal(reason, True, "inside", actor.id, room)


IN_THE_SAME_ROOM = Condition(lambda actor, node: actor.room_of(node) == actor.room(), _in_another_room)


def _shut_in(actor: Someone, node: int) -> Refusal:
    container = actor.graph.closed_around(node)[0]
    reason = f"{actor.name(node)} is inside {actor.name(container)}, which is closed"
    return Refusal(reason, (("closed", actor.graph.names[container]), False))


NOT_SHUT_IN = Condition(lambda actor, node: not actor.graph.closed_around(node), _shut_in)


def _is_never_walked_to(actor: Someone, node: int) -> bool:
    """Find does not walk if the character is resting, or to a body part, or to what the character wears."""
    return bool(actor.posture()) or actor.has_property(node, "BODY_PART") or actor.graph.has(node, "ON", actor.id)


def _can_be_found(actor: Someone, node: int) -> bool:
    is_a_way = IN_A_ROOM.is_met(actor, actor.id) and IN_A_ROOM.is_met(actor, node)
    return actor.is_close_to(node) or (is_a_way and not _is_never_walked_to(actor, node))


def _not_found(actor: Someone, node: int) -> Refusal:
    if _is_never_walked_to(actor, node):
        return CLOSE.refusal(actor, node)
    return IN_A_ROOM.refusal(actor, node if IN_A_ROOM.is_met(actor, actor.id) else actor.id)


def _everything_findable(actor: Someone) -> set[int]:
    graph, close = actor.graph, actor.everything_close()
    if actor.posture() or not IN_A_ROOM.is_met(actor, actor.id):
        return close
    return close | graph.nodes_in_rooms().difference(graph.index.body_parts, graph.sources(actor.id, "ON"))


FINDABLE = Condition(_can_be_found, _not_found, all_meeting=_everything_findable)

FACED = one_of(
    Actor.everything_faced,
    lambda actor, node: actor.refusal(f"{actor} is not facing {actor.name(node)}", True, "facing", node),
)


def _is_faced_from_the_seat(actor: Someone, node: int) -> bool:
    return not actor.posture() or actor.class_of(node) == "computer" or actor.graph.has(actor.id, "FACING", node)


FACED_FROM_THE_SEAT = Condition(
    _is_faced_from_the_seat,
    lambda actor, node: actor.refusal(f"{actor} is not facing {actor.name(node)} from its seat", True, "facing", node),
)


# Hands

HELD = one_of(
    Actor.held, lambda actor, node: actor.refusal(f"{actor} is not holding {actor.name(node)}", True, "holding", node)
)

WORN = one_of(
    lambda actor: actor.graph.sources(actor.id, "ON"),
    lambda actor, node: actor.refusal(f"{actor} is not wearing {actor.name(node)}", True, "wearing", node),
)


def _never_grabbed(actor: Someone, node: int) -> Refusal:
    reason = f"{actor.name(node)} has not been grabbed from anywhere"
    return Refusal(reason) if node in actor.held() else actor.refusal(reason, True, "holding", node)


def _grabbed_before(actor: Someone, node: int) -> Refusal:
    reason = f"{actor.name(node)} was grabbed before and has not been put down or dropped"
    return actor.refusal(reason, False, "holding", node) if node in actor.held() else Refusal(reason)


REMEMBERED = one_of(lambda actor: actor.graph.remembered, _never_grabbed)
NOT_REMEMBERED = Condition(lambda actor, node: node not in actor.graph.remembered, _grabbed_before)


def _hands_are_full(actor: Someone, _: int) -> Refusal:
    reason = f"{actor} has no free hand: it holds {' and '.join(map(actor.name, actor.held()))}"
    unmet = [fault for node in actor.held() for fault in actor.refusal(reason, False, "holding", node).unmet]
    return Refusal(reason, *unmet)


FREE_HAND = Condition(lambda actor, _: actor.graph.free_hand(actor.id) is not None, _hands_are_full, CHARACTER)

HOLDS_SOMETHING = Condition(
    lambda actor, _: bool(actor.held()), lambda actor, _: Refusal(f"{actor} holds nothing to wipe with"), CHARACTER
)

HOLDS_A_KNIFE = Condition(
    lambda actor, _: any("knife" in actor.class_of(thing) for thing in actor.held()),
    lambda actor, _: Refusal(f"{actor} is not holding a knife"),
    CHARACTER,
)


# Posture


def _must_stand_up(actor: Someone, _: int) -> Refusal:
    posture = str(actor.posture())
    return actor.refusal(f"{actor} is {_spoken(posture)} and must stand up first", False, posture)


STANDING = Condition(lambda actor, _: not actor.posture(), _must_stand_up, CHARACTER)

RESTING = Condition(
    lambda actor, _: bool(actor.posture()),
    lambda actor, _: actor.refusal(f"{actor} is neither seated nor lying down", True, "seated"),
    CHARACTER,
)


def not_already(posture: str) -> Condition:
    word = WORD_OF_POSTURE[posture]
    return Condition(
        lambda actor, _: not actor.is_in_state(actor.id, posture),
        lambda actor, _: actor.refusal(f"{actor} is already {_spoken(word)}", False, word),
        CHARACTER,
    )
