"""A THOR state as facts in the predicates of the rules. Each predicate is computed only if it is read.

domains/thor/rules.yaml says what each predicate means.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import TypeAlias

from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import AGENT, Objects, Scene
from groundplan.worlds.kit import transitive
from groundplan.worlds.thor.sim.mode import Mode
from groundplan.worlds.thor.sim.state import State, Thing
from groundplan.worlds.thor.sim.tables import may_place, object_type
from groundplan.worlds.thor.sim.words import FLAGS, LIQUIDS

Things: TypeAlias = Mapping[str, Thing]

PROPERTIES = {
    **{name: name for name in ("pickupable", "moveable", "receptacle", "openable", "toggleable")},
    **{name: name for name in ("sliceable", "breakable", "cookable", "dirtyable")},
    "fillable": "canFillWithLiquid",
    "consumable": "canBeUsedUp",
    "heat_source": "isHeatSource",
    "cold_source": "isColdSource",
}
"""The metadata's name for each of the rules' properties."""


def scene_of(state: State, mode: Mode) -> Scene[State]:
    objects, static = _shared(tuple(state.things.items()))
    facts = static.extended(partial(_fluent_facts, state, mode))
    notes = tuple(dict.fromkeys([*state.notes, *_notes_on_travel(state, mode)]))
    return Scene(state, objects, facts, guesses=state.guesses, notes=notes, api=f"AI2-THOR {state.api}")


def _notes_on_travel(state: State, mode: Mode) -> Iterator[str]:
    if state.task and state.task.toggle_target and not mode.travels_in(state):
        yield "ALFRED also wants the lamp to be visible, which cannot be judged offline"
    if mode.navigation == "steps" and state.ground and not state.ground.reachable:
        yield (
            f"ALFRED's layout of {state.name} was not found, so routes keep to the cells that the trial itself lists; "
            "--layouts says where it is"
        )


def _fluent_facts(state: State, mode: Mode, predicate: str) -> list[Fact] | None:
    """None for a predicate that depends on the things alone."""
    statuses = state.status.items()
    nullary = {"direct": mode.direct, "alfred": state.task is not None, "hand_empty": state.held is None}
    if predicate in nullary:
        return [(predicate,)] if nullary[predicate] else []
    if predicate in FLAGS:
        return [(predicate, name) for name, status in statuses if predicate in status.flags]
    match predicate:
        case "began_on":
            return [(predicate, name) for name, status in statuses if "switched_on" in status.flags]
        case "ground":
            return [(predicate, name) for name in state.floor]
        case "placed" | "began_in":
            return [(predicate, name, parent) for name, status in statuses for parent in status.parents]
        case "filled_with":
            return [(predicate, name, status.liquid) for name, status in statuses if status.liquid]
        case "piece_of":
            uncut = ((name, thing.source) for name, thing in state.things.items() if not state.is_present(name))
            return [(predicate, name, whole) for name, whole in uncut if whole]
        case "straddles":
            return [(predicate, *pair) for pair in _straddlings(state)]
    return None


@lru_cache(maxsize=32)
def _shared(items: tuple[tuple[str, Thing], ...]) -> tuple[Objects, Facts]:
    """All states of a scene have its objects and static facts in common, and the indexes of those."""
    things = dict(items)
    types = {name: thing.type for name, thing in items}
    objects = Objects({AGENT: "Agent", **types, **dict.fromkeys(LIQUIDS, "Liquid")})
    return objects, Facts(lambda predicate: [(predicate, *names) for names in _static_arguments(things, predicate)])


def _static_arguments(things: Things, predicate: str) -> Iterable[tuple[str, ...]]:
    match predicate:
        case "controls":
            return [(name, burner) for name, thing in things.items() for burner in thing.controls]
        case "pours_into":
            return [(name, thing.basin) for name, thing in things.items() if thing.basin]
        case "fits":
            return _allowed_placements(things)
    return [(name,) for name in _objects_that_are(things, predicate)]


def _objects_that_are(things: Things, predicate: str) -> Iterable[str]:
    """A predicate that is not named here is a trait of objects.csv."""
    match predicate:
        case "toggleable":
            return [name for name in _having(things, "toggleable") if not things[name].controller]
        case "liquid":
            return LIQUIDS
        case "carrier":
            return [name for name in _having(things, "pickupable") if "receptacle" in things[name].properties]
        case "hides":
            return [name for name in _having(things, "openable") if things[name].has("hides")]
        case "single_slot":
            return [name for name, thing in things.items() if object_type(thing.type).only_takes]
    if predicate in PROPERTIES:
        return _having(things, PROPERTIES[predicate])
    return [name for name, thing in things.items() if thing.has(predicate)]


def _having(things: Things, capability: str) -> list[str]:
    return [name for name, thing in things.items() if capability in thing.properties]


def _allowed_placements(things: Things) -> Iterator[tuple[str, str]]:
    """Each object with each receptacle that the placement table allows it. The table is read once for a type."""
    receptacles = _having(things, "receptacle")
    places: dict[str, list[str]] = {}
    for name in _having(things, "pickupable"):
        kind = things[name].type
        if kind not in places:
            places[kind] = [place for place in receptacles if may_place(kind, things[place].type)]
        yield from ((name, place) for place in places[kind])


def _straddlings(state: State) -> list[tuple[str, str]]:
    """Each object with each receptacle that it is in, or may come to be in, together with another receptacle.

    The rules need these to know when "an object is in one place at a time" is an invariant. A put gives an object one
    parent, so it has several only if it starts so or inherits them. A piece takes the parents of its whole. The
    contents of a bowl take the bowl's parents when it shatters, and anything can be put into the bowl before that.
    """
    if all(len(status.parents) < 2 for status in state.status.values()):
        return []
    things = state.things
    own = {name: _straddled(state, name) for name in _having(things, "pickupable")}
    bowls = [name for name in _objects_that_are(things, "carrier") if own[name] and things[name].has("shatters")]
    pairs: list[tuple[str, str]] = []
    for name, places in own.items():
        inherited = [place for bowl in bowls if bowl != name for place in own[bowl]]
        if (whole := things[name].source) and not state.is_present(name):
            inherited += own.get(whole, ())
        pairs += [(name, place) for place in (*places, *inherited) if place != name]
    return pairs


def _straddled(state: State, name: str) -> list[str]:
    """If it starts in several receptacles: those, and any that it gets in place of one that shatters."""
    parents = state.status[name].parents
    if len(parents) < 2:
        return []

    def heirs(place: str) -> tuple[str, ...]:
        return state.status[place].parents if state.things[place].has("shatters") else ()

    places = [*parents, *(heir for parent in parents for heir in transitive(parent, heirs))]
    carriers = [parent for parent in parents if "pickupable" in state.things[parent].properties]
    if len(carriers) > 1 and any(state.things[carrier].has("shatters") for carrier in carriers):
        return _having(state.things, "receptacle")  # they may be carried anywhere together before one shatters
    return places
