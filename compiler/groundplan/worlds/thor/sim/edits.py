"""Changes to a start state, given as goal-word facts. No appliance reacts to an edit."""

from collections.abc import Iterable

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact, show_fact
from groundplan.worlds.thor.sim.stage import Stage
from groundplan.worlds.thor.sim.state import State, holds
from groundplan.worlds.thor.sim.words import LIQUIDS, OPPOSITES, PLACE_WORDS, PROPERTY_FOR, WORDS


def edit(state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
    stage = Stage(state)
    # Cutting comes first, so that the other edits may name the pieces.
    changes = [(fact, False) for fact in removed] + [(fact, True) for fact in added]
    changes.sort(key=lambda change: change[0][:1] not in (("sliced",), ("broken",)))
    for fact, value in changes:
        _check_names(stage, fact)
        if holds(stage.things, stage.status, fact) != value and (obstacle := _apply(stage, fact, value)):
            raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()}: {obstacle}")
    for fact, value in changes:
        if holds(stage.things, stage.status, fact) != value:
            raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()}: another edit undoes it")
    return stage.snapshot()


def _check_names(stage: Stage, fact: Fact) -> None:
    word = fact[0] if fact else ""
    if word not in WORDS:
        raise InputError(f"unknown word {word!r}{suggest(word, WORDS)}")
    if len(fact) - 1 != WORDS[word]:
        raise InputError(f"{show_fact(fact)}: {word} takes {WORDS[word]} object(s)")
    for position, name in enumerate(fact[1:]):
        known = LIQUIDS if word == "filled_with" and position else stage.things
        if name not in known:
            raise InputError(f"{show_fact(fact)}: the scene has no {name!r}{suggest(name, known)}")


def _apply(stage: Stage, fact: Fact, value: bool) -> str | None:
    """Make the edit, or say what is in its way."""
    word, name = fact[:2]
    if word == "present" or not stage.has(name, "present"):
        return f"{name} appears or disappears only by slicing or breaking"
    if word in PLACE_WORDS:
        return _place(stage, name, fact[2], value)
    if word in OPPOSITES:
        word, value = OPPOSITES[word], not value
    flag = "filled" if word == "filled_with" else word
    if not stage.things[name].can_be(flag):
        return f"{name} lacks the property {PROPERTY_FOR[flag]}"
    if not value and flag == "holding":
        stage.move(name, stage.floor())
    elif flag == "holding":
        if stage.held:
            return f"the agent is already holding {stage.held}"
        stage.take(name)
    elif value and flag in ("sliced", "broken"):
        stage.destroy(name, flag)
    elif value and flag == "filled":
        stage.fill(name, fact[2] if word == "filled_with" else LIQUIDS[0])
    elif flag == "switched_on":
        if value and stage.has(name, "broken"):
            return f"{name} is broken"
        stage.switch(stage.things[name].controller or name, flag, value)
    else:
        stage.switch(name, flag, value)
    return None


def _place(stage: Stage, name: str, receptacle: str, value: bool) -> str | None:
    if not value:
        stage.set_parents(name, (parent for parent in stage.status[name].parents if parent != receptacle))
    elif not stage.can(name, "pickupable"):
        return f"{name} lacks the property pickupable"
    elif not (stage.can(receptacle, "receptacle") and stage.has(receptacle, "present")):
        return f"{receptacle} is not a receptacle"
    elif name == receptacle or name in stage.surroundings(receptacle):
        return f"{name} would be inside itself"
    else:
        stage.move(name, (receptacle,))
    return None
