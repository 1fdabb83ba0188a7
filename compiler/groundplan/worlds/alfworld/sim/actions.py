"""What each command needs and does."""

from collections.abc import Iterator

from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.worlds.alfworld.sim.state import State
from groundplan.worlds.alfworld.sim.words import FLAGS
from groundplan.worlds.kit import Delta, Refusal

_FLAG_SET_BY = {"clean": "clean", "heat": "hot", "cool": "cold", "slice": "sliced", "use": "switched_on"}
_FLAG_CLEARED_BY = {"heat": "cold", "cool": "hot"}


def admissible(state: State) -> list[Fact]:
    """The events that `refusal` lets through."""
    return [event for event in _candidates(state) if refusal(state, event) is None]


def _candidates(state: State) -> Iterator[Fact]:
    """Every admissible event once, among a few that are not. Only `go` reaches beyond the agent's location."""
    game, held = state.game, state.held
    yield from [("look",), ("inventory",), ("help",)]
    yield from [("go", receptacle) for receptacle in game.locations]
    switches = set()
    for receptacle in state.receptacles_here:
        yield "examine", receptacle
        yield "open" if state.is_closed(receptacle) else "close", receptacle
        contents = state.contents(receptacle)
        switches.update([item for item in contents if ("toggleable", item) in game.properties])
        if held:
            yield from [(verb, held, receptacle) for verb in ("put", *game.appliances)]
        else:
            yield from [("take", item, receptacle) for item in contents]
    yield from [("use", item) for item in switches]
    if held:
        yield "examine", held
        if game.is_knife(held):
            yield from [("slice", item, held) for item in game.objects if ("sliceable", item) in game.properties]


def refusal(state: State, event: Fact) -> Refusal | None:
    """Why the command is not admissible, if it is not. What would hold in any state is said first."""
    game = state.game
    match event:
        case "go", place:
            if place not in game.locations:
                return Refusal(f"{place} is no receptacle that can be gone to")
            if game.locations[place] == state.location:
                return Refusal(f"the agent is at {place} already", (("near", place), False))
            return None
        case "take", item, place:
            return (
                _lacks(state, "pickupable", item)
                or _needs(state, ("inside", item, place), f"{item} is not in {place}")
                or _out_of_reach(state, place)
                or _full_hand(state)
            )
        case "put", item, place:
            if not game.fits(item, place):
                return Refusal(f"{place} cannot contain {item}")
            return _not_held(state, item) or _out_of_reach(state, place)
        case "open", place:
            reason = f"{place} is open already"
            return _lacks(state, "openable", place) or _away(state, place) or _needs(state, ("closed", place), reason)
        case "close", place:
            reason = f"{place} is closed already"
            return _lacks(state, "openable", place) or _away(state, place) or _needs(state, ("open", place), reason)
        case (("clean" | "heat" | "cool") as verb, item, place):
            if game.receptacles.get(place) not in game.appliances[verb]:
                return Refusal(f"{place} is no {game.appliances[verb][0]}")
            return _lacks(state, FLAGS[_FLAG_SET_BY[verb]], item) or _not_held(state, item) or _away(state, place)
        case "use", item:
            return _lacks(state, "toggleable", item) or _away(state, item)
        case "slice", item, knife:
            if not game.is_knife(knife):
                return Refusal(f"{knife} is no knife")
            return _lacks(state, "sliceable", item) or _not_held(state, knife) or _lies_elsewhere(state, item)
        case "examine", name:
            return _away(state, name) if name in game.receptacles else _not_held(state, name)
    return None if event[0] in game.dialect.commands else Refusal(f"this game has no command {event[0]}")


def _needs(state: State, fact: Fact, reason: str) -> Refusal | None:
    return None if state.holds(fact) else Refusal(reason, (fact, True))


def _lacks(state: State, quality: str, name: str) -> Refusal | None:
    return None if (quality, name) in state.game.properties else Refusal(f"{name} is not {quality}")


def _away(state: State, name: str) -> Refusal | None:
    return _needs(state, ("near", name), f"the agent is not at {name}")


def _not_held(state: State, item: str) -> Refusal | None:
    return _needs(state, ("holding", item), f"the agent is not holding {item}")


def _full_hand(state: State) -> Refusal | None:
    return Refusal(f"the agent is holding {state.held}", (("holding", state.held), False)) if state.held else None


def _out_of_reach(state: State, place: str) -> Refusal | None:
    if state.is_near(place) and state.is_closed(place):
        return Refusal(f"{place} is closed", (("open", place), True))
    return _away(state, place)


def _lies_elsewhere(state: State, item: str) -> Refusal | None:
    if ("lies_at", item, state.location) in state.facts:
        return None
    return _away(state, item) or Refusal(f"the game has {item} lying elsewhere, until it is taken and put down")


def after(state: State, event: Fact) -> State:
    """The state that an admissible command leads to."""
    match event:
        case "go", place:
            left = state.touched | {("at", state.location)}
            return _having_viewed(replace(state, location=state.game.locations[place], touched=left), place)
        case "examine", place if place in state.game.receptacles:
            return _having_viewed(state, place)
        case "open", place:
            return _having_viewed(_with(state, {("open", place): True}), place)
        case "close", place:
            return _with(state, {("open", place): False})
        case (("take" | "put") as verb, item, place):
            is_put = verb == "put"
            state = replace(state, held=None if is_put else item)
            return _with(state, {("inside", item, place): is_put, ("lies_at", item, state.location): is_put})
        case verb, item, *_ if verb in _FLAG_SET_BY:
            values: dict[Fact, bool] = {(_FLAG_SET_BY[verb], item): True}
            if verb in _FLAG_CLEARED_BY:
                values[_FLAG_CLEARED_BY[verb], item] = False
            return _with(state, values)
    return state


def _with(state: State, values: dict[Fact, bool]) -> State:
    true = [fact for fact, value in values.items() if value]
    return replace(state, facts=state.facts.difference(values).union(true), touched=state.touched.union(values))


def _having_viewed(state: State, place: str) -> State:
    return state if state.is_closed(place) else replace(state, searched=state.searched | {place})


def changes(before: State, now: State) -> Delta:
    """The difference between the two states' `shown_facts`, found without listing those."""
    return _gained(before, now), _gained(now, before)


def _gained(before: State, now: State) -> tuple[Fact, ...]:
    gained: list[Fact] = []
    if now.location != before.location:
        gained += [("near", receptacle) for receptacle in now.receptacles_here]
    if now.held and now.held != before.held:
        gained.append(("holding", now.held))
    if now.facts is not before.facts:
        gained += sorted(fact for fact in now.facts - before.facts if fact[0] != "lies_at")
        gained += sorted(("closed", fact[1]) for fact in before.facts - now.facts if fact[0] == "open")
    return tuple(gained)
