"""Chooses the objects that a page draws, and says where each one is at each moment."""

from collections.abc import Iterable, Sequence
from typing import Any

from groundplan.harness.pages.captions import Captions
from groundplan.harness.pages.goal_parts import Part
from groundplan.harness.pages.history import HOLDS, History, Moment
from groundplan.instances.overview import PLACEMENTS
from groundplan.model.facts import Fact
from groundplan.model.formula import terms

_MOST_FROM_ONE_PART = 12
"""An unmet part that names more objects than this, such as every plate, would fill the picture."""


class ShownObjects:
    def __init__(self, history: History, parts: Sequence[Part], captions: Captions) -> None:
        self._history, self._captions = history, captions
        self.rooms = history.moments[0].overview.rooms
        self.of_goal = self._drawable(name for part in parts for name in _objects_of(part))
        names = self._drawable([*self._involved(), *self.of_goal])
        self.names = self._with_holders([*names, *self._drawable(self._products(names))])
        """Without agents and rooms."""

    def at(self, moment: Moment) -> list[dict[str, Any]]:
        """The agents, and the objects that exist at this moment."""
        handled = {name for _, event in moment.deeds for name in event[1:]}
        return [
            {
                "name": name,
                "holder": self.holder(name, moment),
                "room": self.room(name, moment),
                "tags": list(dict.fromkeys(self._tag(fact, name) for fact in self._facts_to_tag(name, moment))),
                "changed": name in handled,
            }
            for name in (*self._history.agents, *self.names)
            if name not in moment.absent
        ]

    def holder(self, name: str, moment: Moment) -> str | None:
        """What the object is drawn within: the agent that carries it, or else what it is on or in."""
        if name in self._history.agents:
            return None
        for place in moment.carriers.get(name), *_places(name, moment):
            if place not in moment.absent and (place in self.names or place in self._history.agents):
                return place
        return None

    def room(self, name: str, moment: Moment) -> str | None:
        name = moment.carriers.get(name, name)
        if name in self._history.agents:
            return moment.overview.room_of.get(name)
        return moment.overview.room(name)

    def has(self, name: str) -> bool:
        return name in self.names or name in self._history.agents or name in self.rooms

    def guesses(self) -> dict[str, list[str]]:
        """What the reader of the scene had to assume about each object itself.

        A scene also lists under an object the guesses about those that it depends on. Such a guess names the other.
        """
        found = {}
        for name in self.names:
            guesses = self._history.instance.scene.guesses.get(name, ())
            if own := [text for text in guesses if name in text or not any(other in text for other in self.names)]:
                found[name] = own
        return found

    def _involved(self) -> Iterable[str]:
        """What a step handles or fails on, and what is carried."""
        for moment in self._history.moments:
            yield from (name for _, event in moment.deeds for name in event[1:])
            yield from (name for fact, _ in moment.outcome.unmet for name in fact[1:])
            yield from moment.carriers

    def _products(self, names: Sequence[str]) -> Iterable[str]:
        """One object of each class that the steps make and `names` lacks, such as one of a loaf's ten slices."""
        classes, moments = self._history.instance.scene.objects, self._history.moments
        made = {name for moment in moments for name in moments[0].absent - moment.absent}
        seen = {classes.get(name) for name in names}
        for name in sorted(made):
            if classes[name] not in seen:
                seen.add(classes[name])
                yield name

    def _drawable(self, names: Iterable[str]) -> list[str]:
        """Leaves out rooms and agents, and values such as colours, which are never the subject or place of a fact."""
        things: set[str] = set()
        for moment in self._history.moments:
            things.update(moment.overview.about, moment.carriers)
            things.update(event[1] for _, event in moment.deeds if len(event) > 1)
            things.update(place for name in moment.overview.about for place in _places(name, moment))
        things -= {*self.rooms, *self._history.agents}
        return [name for name in dict.fromkeys(names) if name in things]

    def _with_holders(self, names: list[str]) -> list[str]:
        """With all that these are ever on or in. A floor is left out, since nearly everything is on one."""
        found, pending = dict.fromkeys(names), list(names)
        while pending:
            name = pending.pop()
            for place in (place for moment in self._history.moments for place in _places(name, moment)):
                if place not in (*found, *self._history.agents) and self._captions.noun(place) != "floor":
                    found[place] = None
                    pending.append(place)
        return list(found)

    def _facts_to_tag(self, name: str, moment: Moment) -> list[Fact]:
        """Not those that the picture says already, nor those that relate an agent to an object that is not drawn."""
        facts = [fact for fact in moment.overview.about.get(name, ()) if fact[0] not in (*HOLDS, "present")]
        if name in self._history.agents:
            return [fact for fact in facts if len(fact) == 1 or fact[-1] in self.names]
        return [fact for fact in facts if fact[0] not in PLACEMENTS]

    def _tag(self, fact: Fact, name: str) -> str:
        others = [self._captions.label(each) if each in self.names else each for each in fact[1:] if each != name]
        return " ".join([fact[0].replace("_", " "), *others])


def _places(name: str, moment: Moment) -> list[str]:
    return [fact[2] for fact in moment.overview.about.get(name, ()) if fact[0] in PLACEMENTS]


def _objects_of(part: Part) -> list[str]:
    if part.witnesses:
        return [name for witness in part.witnesses for name in terms(witness.formula)]
    names = list(dict.fromkeys(terms(part.formula)))
    return names if len(names) <= _MOST_FROM_ONE_PART else []
