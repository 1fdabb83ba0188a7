"""What each verb needs and does in VirtualHome 2.3.0's graph simulator, loopholes included.

Three defects of that release are mended: conditions read the character's present posture, Find walks to a
far object, and PutOff runs.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from groundplan.worlds.virtualhome.sim import effects
from groundplan.worlds.virtualhome.sim.conditions import Condition
from groundplan.worlds.virtualhome.sim.needs import (
    CHARACTER_IN_A_ROOM,
    CLOSE,
    FACED,
    FACED_FROM_THE_SEAT,
    FINDABLE,
    FREE_HAND,
    HELD,
    HOLDS_A_KNIFE,
    HOLDS_SOMETHING,
    IN_A_ROOM,
    IN_THE_SAME_ROOM,
    IS_OR_BEARS_FOOD,
    LETS_IN,
    NOT_REMEMBERED,
    NOT_SHUT_IN,
    REMEMBERED,
    RESTING,
    STANDING,
    WORN,
    has_property,
    has_room,
    in_state,
    not_already,
    not_in_state,
)
from groundplan.worlds.virtualhome.sim.words import GRABBED_WITHOUT_THE_PROPERTY

# How many things, people included, a piece of furniture bears before it refuses one more. Any other: one.
SITTING_CAPACITY = {"couch": 4, "bed": 4, "sofa": 4, "loveseat": 2, "pianobench": 2, "bench": 2}
_LYING_CAPACITY = {"couch": 2, "bed": 3, "sofa": 2, "loveseat": 2, "bathtub": 2}

_SQUEEZABLE = (
    *("check", "cleaning_solution", "dish_soap", "food_lemon", "food_peanut_butter", "paper"),
    *("rag", "shampoo", "soap", "sponge", "tooth_paste", "towel"),
)


class Verb(NamedTuple):
    needs: Sequence[Condition]
    """A refusal names the first that is not met."""
    effect: Callable[..., None] = effects.nothing


def _makes(state: str) -> Callable[..., None]:
    return partial(effects.enter_state, state)


_OPENS = has_property("CAN_OPEN", or_class=("desk", "window"))
_GRABBABLE = has_property("GRABBABLE", or_class=GRABBED_WITHOUT_THE_PROPERTY)
_MOVABLE = has_property("MOVABLE", or_class=("button", "chair", "curtain"))
_TAKES_LIQUID = has_property("RECIPIENT", or_class=("hands_both", "sponge", "face"))
_HAS_SWITCH, _HAS_PLUG, _CLOTHES = has_property("HAS_SWITCH"), has_property("HAS_PLUG"), has_property("CLOTHES")

BEHAVIOUR = {
    # Getting about, and looking
    "walk": Verb([STANDING, CHARACTER_IN_A_ROOM, IN_A_ROOM], effects.walk),
    "find": Verb([FINDABLE], effects.find),
    "turn_to": Verb([], effects.turn_to),
    "look_at": Verb([FACED]),
    "watch": Verb(
        [has_property("LOOKABLE"), IN_A_ROOM, CHARACTER_IN_A_ROOM, IN_THE_SAME_ROOM, FACED, FACED_FROM_THE_SEAT]
    ),
    # Posture
    "sit": Verb([has_property("SITTABLE"), CLOSE, not_already("SITTING"), has_room(SITTING_CAPACITY)], effects.sit),
    "lie": Verb([has_property("LIEABLE"), CLOSE, not_already("LYING"), has_room(_LYING_CAPACITY)], effects.lie),
    "stand_up": Verb([RESTING], effects.stand_up),
    "sleep": Verb([RESTING]),
    # Hands
    "grab": Verb([_GRABBABLE, NOT_REMEMBERED, CLOSE, NOT_SHUT_IN, FREE_HAND, CHARACTER_IN_A_ROOM], effects.grab),
    "put_back": Verb([HELD, CLOSE.of_second_object()], partial(effects.put, "ON")),
    "put_in": Verb([HELD, CLOSE.of_second_object(), LETS_IN.of_second_object()], partial(effects.put, "INSIDE")),
    "put_obj_back": Verb([REMEMBERED], effects.put_obj_back),
    "drop": Verb([HELD, CHARACTER_IN_A_ROOM], effects.drop),
    "pour": Verb(
        [has_property("POURABLE", "DRINKABLE"), _TAKES_LIQUID.of_second_object(), HELD, CLOSE.of_second_object()],
        effects.pour,
    ),
    "put_on": Verb([_CLOTHES, HELD], effects.put_on),
    "put_off": Verb([_CLOTHES, WORN], effects.put_off),
    # Doors, switches and plugs
    "open": Verb([_OPENS, CLOSE, in_state("CLOSED"), FREE_HAND, not_in_state("ON")], _makes("OPEN")),
    "close": Verb([_OPENS, CLOSE, in_state("OPEN")], _makes("CLOSED")),
    "switch_on": Verb([_HAS_SWITCH, CLOSE, in_state("OFF"), not_in_state("PLUGGED_OUT")], _makes("ON")),
    "switch_off": Verb([_HAS_SWITCH, CLOSE, in_state("ON")], _makes("OFF")),
    "plug_in": Verb([_HAS_PLUG, CLOSE, FREE_HAND, in_state("PLUGGED_OUT")], _makes("PLUGGED_IN")),
    "plug_out": Verb([_HAS_PLUG, CLOSE, FREE_HAND, in_state("PLUGGED_IN")], _makes("PLUGGED_OUT")),
    # Cleaning
    "wash": Verb([CLOSE], _makes("CLEAN")),
    "wipe": Verb([CLOSE, HOLDS_SOMETHING], _makes("CLEAN")),
    # Verbs that change nothing
    "touch": Verb([CLOSE, NOT_SHUT_IN]),
    "push": Verb([CLOSE, NOT_SHUT_IN, FREE_HAND]),
    "pull": Verb([_MOVABLE, CLOSE, NOT_SHUT_IN, FREE_HAND]),
    "squeeze": Verb([has_property("CLOTHES", or_class=_SQUEEZABLE), CLOSE, FREE_HAND]),
    "type": Verb([has_property("HAS_SWITCH", or_class=("keyboard",)), CLOSE]),
    "drink": Verb([has_property("DRINKABLE", "RECIPIENT"), HELD]),
    "eat": Verb([IS_OR_BEARS_FOOD, CLOSE]),
    "cut": Verb([has_property("EATABLE"), has_property("CUTTABLE"), CLOSE, FREE_HAND, HOLDS_A_KNIFE]),
    "read": Verb([has_property("READABLE"), HELD]),
    "greet": Verb([has_property("PERSON")]),
}

_SAME_AS = {
    "run": "walk",
    "point_at": "look_at",
    "wake_up": "sleep",
    "release": "drop",
    "rinse": "wash",
    "scrub": "wash",
    "move": "pull",
}
BEHAVIOUR |= {verb: BEHAVIOUR[other] for verb, other in _SAME_AS.items()}
