"""What the game says. The wording is that of alfworld 0.4.2 (MIT, Mohit Shridhar and others), to the letter."""

from collections.abc import Sequence

from groundplan.model.facts import Fact
from groundplan.worlds.alfworld.sim.state import State

REFUSED = "Nothing happens."

_TASK = "Your task is to: "
_ANSWERS = {
    "close": "You close the {}.",
    "take": "You pick up the {} from the {}.",
    "clean": "You clean the {} using the {}.",
    "heat": "You heat the {} using the {}.",
    "cool": "You cool the {} using the {}.",
    "use": "You turn on the {}.",
    "slice": "You sliced the {} with the {}.",
    "help": """\
Available commands:
  look:                             look around your current location
  inventory:                        check your current inventory
  go to (receptacle):               move to a receptacle
  open (receptacle):                open a receptacle
  close (receptacle):               close a receptacle
  take (object) from (receptacle):  take an object from a receptacle
  move (object) to (receptacle):  place an object in or on a receptacle
  examine (something):              examine a receptacle or an object
  use (object):                     use an object
  heat (object) with (receptacle):  heat an object using a receptacle
  clean (object) with (receptacle): clean an object using a receptacle
  cool (object) with (receptacle):  cool an object using a receptacle
  slice (object) with (object):     slice an object using a sharp object
""",
}


def opening(state: State) -> str:
    surroundings = _facing(state) if state.receptacles_here else _mid_room(list(state.game.locations))
    return f"-= Welcome to TextWorld, ALFRED! =-\n\n{surroundings}\n\n{_TASK}{state.game.task}"


def with_task(opening: str, sentence: str) -> str:
    return f"{opening.partition(_TASK)[0]}{_TASK}{sentence}"


def answer(event: Fact, state: State) -> str:
    """The answer to an admissible command, given the state after it."""
    dialect = state.game.dialect
    match event:
        case "go", place:
            return f"You arrive at {place if dialect.arrives_at_receptacle else state.location}. {_view(state, place)}"
        case "open", place:
            return f"You open the {place}. {_view(state, place)}"
        case "put", item, place:
            return dialect.put_answer.format(item, place)
        case "examine", name:
            return _view(state, name) if name in state.game.receptacles else _description(state, name)
        case ("inventory",):
            return f"You are carrying: a {state.held}." if state.held else "You are not carrying anything."
        case ("look",):
            return _facing(state) if state.receptacles_here else _mid_room([])
    return _ANSWERS[event[0]].format(*event[1:])


def _joined(phrases: Sequence[str]) -> str:
    if len(phrases) < 2:
        return phrases[0] if phrases else "nothing"
    return f"{', '.join(phrases[:-1])}, and {phrases[-1]}"


def _listed(names: Sequence[str]) -> str:
    return _joined([f"a {name}" for name in names])


def _view(state: State, place: str) -> str:
    if state.is_closed(place):
        return f"The {place} is closed."
    if ("openable", place) in state.game.properties:
        return f"The {place} is open. In it, you see {_listed(state.contents(place))}."
    return f"On the {place}, you see {_listed(state.contents(place))}."


def _mid_room(seen: Sequence[str]) -> str:
    return f"You are in the middle of a room. Looking quickly around you, you see {_listed(seen)}."


def _facing(state: State) -> str:
    """An object that lies here is "next to it" once for each receptacle here that it was taken from."""
    here, undone = state.receptacles_here, state.touched - state.facts
    lying = [item for item in state.game.objects if ("lies_at", item, state.location) in state.facts]
    beside = [item for item in lying for place in here if ("inside", item, place) in undone]
    return f"You are facing the {_joined(here)}. Next to it, you see {_listed(beside)}."


def _description(state: State, item: str) -> str:
    game = state.game
    if ("container", item) in game.properties:
        inner = [other for other in game.objects if ("nested", other, item) in game.properties]
        return f"This is a normal {item}. In it, you see {_listed(inner)}."
    words = [word for word in ("hot", "cold", "clean") if (word, item) in state.facts]
    is_sliced = ("sliced", item) in state.facts
    if words == ["cold"] and not is_sliced:
        return f"This is a cold {item}."
    if words:
        adjectives = " and ".join(words).replace("cold", "cool")
        return f"This is a {adjectives} sliced {item}." if is_sliced else f"This is a {adjectives} {item}."
    if ("switched_on", item) in state.facts:
        return f"This {item} is on."
    return f"This is a sliced {item}." if is_sliced else f"There's nothing special about {item}."
