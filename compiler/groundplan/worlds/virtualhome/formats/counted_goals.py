"""Watch-And-Help goals (Puig et al., 2021): counts by predicate, such as `{"on_cupcake_272": 2}`.

A key is a predicate and its terms, joined by underscores. A term is a node id or a class, and a class may hold
underscores itself. The character is the first term of `sit` and the last of `holds` and `close`, and may be left out.

A value is a count, `[count, mandatory, reward]`, or `{"count": ..., "final": mandatory}`. An entry that is not
mandatory only shapes the reward, and is no part of the goal.
"""

from typing import Any

from groundplan.errors import InputError, suggest
from groundplan.model.formula import TRUE, Formula, Literal, all_of, any_of, at_least
from groundplan.model.scene import AGENT, Scene
from groundplan.model.vocabulary import fold
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.words import PLACEMENT_WORDS, said_of

_OF_THE_AGENT = {"holds": "holding", "close": "near", "sit": "sitting"}
_NONE_LEFT = {"offon": "on", "offinside": "inside"}
_STATES = {"turnon": "switched_on", "turnoff": "switched_off", "open": "open", "closed": "closed"}


def character_of(goal: dict[str, Any]) -> int | None:
    """The id by which the goal speaks of the character."""
    for key, count in goal.items():
        word, *terms = key.split("_")
        if isinstance(count, dict) and "count" not in count:
            return character_of(count)
        if word.lower() in _OF_THE_AGENT and len(terms) > 1:
            number = terms[0] if word.lower() == "sit" else terms[-1]
            if _is_id(number):
                return int(number)
    return None


def read_counted_goal(goal: dict[str, Any], scene: Scene[Graph], place: str) -> Formula:
    # The benchmark may repeat the goal under each agent's number.
    if goal and all(_is_id(key) and isinstance(part, dict) for key, part in goal.items()):
        first, *others = goal.values()
        if any(other != first for other in others):
            raise InputError(f"{place}: holds {len(goal)} different goals, under {', '.join(list(goal)[:5])}; give one")
        return read_counted_goal(first, scene, place)
    parts = []
    for key, value in goal.items():
        count, is_mandatory = _read_value(value, f"{place}: {key}")
        if is_mandatory:
            parts.append(_Key(key, scene, f"{place}: {key}").goal(count))
    return all_of(parts)


def _is_id(term: str) -> bool:
    return term.isascii() and term.isdigit() and len(term) < 20


def _read_value(value: Any, place: str) -> tuple[int, bool]:
    """The count, and whether the entry is mandatory."""
    count, is_mandatory = value, True
    if isinstance(value, dict):
        count, is_mandatory = value.get("count"), value.get("final", True)
    elif isinstance(value, list | tuple) and value:
        count, is_mandatory = [*value, True][:2]
    text = str(int(count) if isinstance(count, bool) else count).removesuffix(".0")
    if not _is_id(text):
        raise InputError(f'{place}: expected a count, as in {{"on_plate_272": 2}}, found {count!r}')
    if is_mandatory not in (True, False):
        raise InputError(f"{place}: expected true or false for whether it is mandatory, found {is_mandatory!r}")
    return int(text), bool(is_mandatory)


class _Key:
    """One key of a goal, such as `on_cupcake_272`."""

    def __init__(self, key: str, scene: Scene[Graph], place: str) -> None:
        self._scene, self._place = scene, place
        word, *self._terms = key.split("_")
        self._word = word.lower()

    def goal(self, count: int) -> Formula:
        word, terms = self._word, self._terms
        if word in _NONE_LEFT:
            return self._none_left(_NONE_LEFT[word], count)
        if count == 0:
            return TRUE
        if word in PLACEMENT_WORDS.values():
            things, places = map(self._objects, self._two_terms())
            return any_of(at_least(count, [Literal((word, thing, place)) for thing in things]) for place in places)
        if word in _STATES:
            return at_least(count, [Literal((_STATES[word], name)) for name in self._objects(terms)])
        if word not in _OF_THE_AGENT:
            known = [*PLACEMENT_WORDS.values(), *_NONE_LEFT, *_OF_THE_AGENT, *_STATES]
            raise InputError(f"{self._place}: unknown predicate {word!r}{suggest(word, known)}")
        characters, terms = self._characters_and_other_terms(count)
        things = self._objects(terms)
        facts = [[Literal(said_of(one, _OF_THE_AGENT[word], thing)) for thing in things] for one in characters]
        if word != "sit":
            return at_least(count, facts[0])
        # `sit` counts characters, where the others count objects.
        if count > len(characters):
            raise InputError(f"{self._place}: it seats {count} characters, not {len(characters)}; --agents adds more")
        return at_least(count, map(any_of, facts))

    def _none_left(self, word: str, count: int) -> Formula:
        """The benchmark ignores the count, even a zero. But an entry with a zero may name what the scene lacks."""
        things, places = map(self._objects if count else self._find, self._two_terms())
        return all_of([Literal((word, thing, place), positive=False) for thing in things for place in places])

    def _characters_and_other_terms(self, count: int) -> tuple[list[str], list[str]]:
        terms, graph, is_sit = self._terms, self._scene.state, self._word == "sit"
        everyone = [graph.names[node] for node in graph.characters]
        characters = everyone if is_sit and count > 1 else [AGENT]
        if len(terms) < 2:
            return characters, terms
        who, others = (terms[0], terms[1:]) if is_sit else (terms[-1], terms[:-1])
        if not _is_id(who):
            return characters, others if who == "character" else terms
        characters = [name for name in self._find([who]) if name in everyone]
        if not characters:
            raise InputError(f"{self._place}: the scene has no character {who}; --agents adds characters")
        return characters, others

    def _two_terms(self) -> tuple[list[str], list[str]]:
        """Class names may hold underscores, so the scene decides where the first one ends."""
        splits = [(self._terms[:at], self._terms[at:]) for at in range(len(self._terms) - 1, 0, -1)]
        if not splits:
            raise InputError(f"{self._place}: expected {self._word}_<class>_<id or class>")
        return max(splits, key=lambda split: sum(bool(self._find(half)) for half in split))

    def _objects(self, terms: list[str]) -> list[str]:
        if found := self._find(terms):
            return found
        name = "_".join(terms)
        missing = f"node {name!r}" if _is_id(name) else f"{name!r}{suggest(name, self._scene.by_class)}"
        raise InputError(f"{self._place}: the scene has no {missing}")

    def _find(self, terms: list[str]) -> list[str]:
        scene, name = self._scene, "_".join(terms)
        if _is_id(name):
            return [scene.state.names[int(name)]] if int(name) in scene.state.nodes else []
        name = scene.aliases.get(name, name)
        if name == AGENT:
            return [AGENT]
        return next((names for kind, names in scene.by_class.items() if fold(kind) == fold(name)), [])
