"""A scene in words: for people (`inspect`) and for agents (`Episode.observe`)."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeAlias

from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact, show_fact, show_name
from groundplan.model.formula import show
from groundplan.model.scene import AGENT
from groundplan.worlds.capabilities import HasGeometry
from groundplan.worlds.simulator import Simulator

Spelling: TypeAlias = Callable[[str], str]

PLACEMENTS = ("on", "inside")
_ELSEWHERE = "elsewhere"


class Description:
    """Facts sorted by room and object. The objects in `listed` appear even if no fact is about them."""

    def __init__(self, instance: Instance, facts: Iterable[Fact], listed: Iterable[str] = ()) -> None:
        self._objects = instance.scene.objects
        self.rooms = sorted(fact[1] for fact in instance.scene.facts.all("room"))
        self.about: dict[str, list[Fact]] = {name: [] for name in listed}
        self.room_of: dict[str, str] = {}
        for fact in facts:
            if fact[0] == "inside" and fact[2] in self.rooms:
                self.room_of.setdefault(fact[1], fact[2])
                self.about.setdefault(fact[1], [])
            else:
                self.about.setdefault(subject_of(fact, instance), []).append(fact)

    def all_about(self, name: str) -> list[Fact]:
        """With the fact that says which room it is in."""
        where: list[Fact] = [("inside", name, self.room_of[name])] if name in self.room_of else []
        return [*where, *self.about.get(name, ())]

    def room(self, name: str) -> str | None:
        """The room of what the object is on or in comes first: a carried object's own can be out of date."""
        chain = [name]
        while places := [
            fact[2] for fact in self.about.get(chain[-1], ()) if fact[0] in PLACEMENTS and fact[2] not in chain
        ]:
            chain.append(places[0])
        return next((self.room_of[each] for each in reversed(chain) if each in self.room_of), None)

    def by_room(self, shown: Iterable[str] | None = None) -> dict[str, list[str]]:
        wanted = set(self.about if shown is None else shown) - {AGENT, *self.rooms}
        rooms: dict[str, list[str]] = {room: [] for room in self.rooms}
        for name in self._objects:
            if name in wanted:
                rooms.setdefault(self.room(name) or _ELSEWHERE, []).append(name)
        return rooms

    def phrases(self, name: str, spell: Spelling = show_name) -> list[str]:
        return [_phrase(fact, name, spell) for fact in self.about.get(name, ())]

    def text(self, spell: Spelling = show_name, unseen_rooms: Collection[str] = ()) -> str:
        """One line for the agent, then each room's objects."""
        about_agent = ", ".join(_phrase(fact, AGENT, spell) for fact in self.all_about(AGENT))
        lines = [f"{AGENT}: {about_agent}".removesuffix(": ")]
        for room, names in self.by_room().items():
            remark = " not visited yet" if room in unseen_rooms else ""
            lines += [f"{spell(room) if self.rooms else 'objects'}:{remark}", *self.lines(names, spell)]
        return "\n".join(lines) + "\n"

    def lines(self, names: Iterable[str], spell: Spelling) -> list[str]:
        """Objects of one class that are alike share a line."""
        alike: dict[tuple[str, str], list[str]] = {}
        for name in names:
            alike.setdefault((self._objects[name], ", ".join(self.phrases(name, spell))), []).append(spell(name))
        return [f"  {', '.join(group)}: {phrases}".removesuffix(": ") for (_, phrases), group in alike.items()]

    def agent_as_data(self) -> dict[str, Any]:
        return {"room": self.room_of.get(AGENT), "facts": list(map(show_fact, self.about.get(AGENT, ())))}

    def objects_as_data(self, abilities: dict[str, list[str]]) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "class": self._objects[name],
                "room": None if room == _ELSEWHERE else room,
                "facts": list(map(show_fact, self.about[name])),
                "properties": list(abilities.get(name, ())),
            }
            for room, names in self.by_room().items()
            for name in names
        ]


class Overview(Description):
    """Of all that holds in a simulator."""

    def __init__(self, instance: Instance, simulator: Simulator[Any], listed: Iterable[str] = ()) -> None:
        super().__init__(instance, [*simulator.facts(), *positions(instance, simulator)], listed)


def positions(instance: Instance, simulator: Simulator[Any]) -> list[Fact]:
    world = instance.world
    return list(world.positions(simulator.snapshot())) if isinstance(world, HasGeometry) else []


def subject_of(fact: Fact, instance: Instance) -> str:
    return AGENT if len(fact) == 1 or fact[0] in instance.world.vocabulary.about_agent else fact[1]


def _phrase(fact: Fact, subject: str, spell: Spelling) -> str:
    others = fact[2:] if fact[1:2] == (subject,) else fact[1:]
    return " ".join([fact[0], *map(spell, others)])


def inspect_instance(instance: Instance) -> dict[str, Any]:
    scene, vocabulary = instance.scene, instance.world.vocabulary
    abilities = abilities_in(instance)
    overview = Overview(instance, instance.simulator("builtin"), listed=abilities)
    return {
        "world": instance.world.name,
        "agent": overview.agent_as_data(),
        "rooms": overview.rooms,
        "objects": overview.objects_as_data(abilities),
        "words": dict(vocabulary.words),
        "verbs": dict(vocabulary.verbs),
        "goal": None if instance.goal is None else show(instance.goal, most=4),
        "notes": list(scene.notes),
    }


def abilities_in(instance: Instance) -> dict[str, list[str]]:
    """What can be done with each object."""
    found: dict[str, list[str]] = {}
    for predicate in instance.world.vocabulary.properties:
        for fact in instance.scene.facts.all(predicate):
            found.setdefault(fact[1], []).append(predicate)
    return found
