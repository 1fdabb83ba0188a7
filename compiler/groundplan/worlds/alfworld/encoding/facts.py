"""A state as facts in the predicates of domains/alfworld/rules.yaml."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial

from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.alfworld.sim.state import State

_VERB_AT = {"sink": "clean", "microwave": "heat", "fridge": "cool"}


def scene_of(state: State) -> Scene[State]:
    """Of the locations, it has only those at which the agent can ever be."""
    game = state.game
    locations = dict.fromkeys([state.location, *game.locations.values()], "loc")
    # ALFWorld lists `cabinet 2` before `cabinet 1`. Where any would do, a person takes the lowest number.
    ascending = [*game.objects.items(), *game.receptacles.items()][::-1]
    things = dict(sorted(ascending, key=lambda pair: pair[1]))
    notes = [f"ALFWorld's benchmark does not count this game: {game.why_not_counted}"] if game.why_not_counted else []
    facts = Facts(partial(_facts_with, state, locations))
    return Scene(state, {AGENT: "player", **things, **locations}, facts, notes=tuple(notes))


def _facts_with(state: State, locations: Collection[str], predicate: str) -> Iterable[Fact]:
    game = state.game
    match predicate:
        case "location":
            return [(predicate, name) for name in locations]
        case "receptacle":
            return [(predicate, name) for name in game.receptacles]
        case "item":
            return [(predicate, name) for name in game.objects]
        case "knife":
            return [(predicate, name) for name in game.objects if game.is_knife(name)]
        case "sink" | "microwave" | "fridge":
            classes = game.appliances[_VERB_AT[predicate]]
            return [(predicate, name) for name, kind in game.receptacles.items() if kind in classes]
        case "stands_at":
            return [(predicate, *pair) for pair in game.locations.items()]
        case "fits":
            return [
                (predicate, item, place)
                for item in game.objects
                for place in game.receptacles
                if game.fits(item, place)
            ]
        case "lies_at":
            return [fact for fact in state.facts if fact[0] == predicate and fact[2] in locations]
        case "in_two_places":
            places = Counter(fact[1] for fact in state.fluents() if fact[0] in ("inside", "holding"))
            return [(predicate, item) for item, count in places.items() if count > 1]
        case "hand_empty":
            return [] if state.held else [(predicate,)]
        case "has_help":
            return [(predicate,)] if "help" in game.dialect.commands else []
    return [fact for fact in (*state.fluents(), *game.properties) if fact[0] == predicate]
