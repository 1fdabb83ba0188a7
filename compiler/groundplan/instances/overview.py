"""A scene in words: for people (`inspect`) and for agents (`Episode.observe`)."""

from collections.abc import Iterable
from typing import Any

from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact, show_fact, show_name
from groundplan.model.formula import show
from groundplan.model.scene import AGENT
from groundplan.worlds.capabilities import HasGeometry
from groundplan.worlds.simulator import Simulator

_PLACEMENTS = ("on", "inside")
_ELSEWHERE = "elsewhere"


class Overview:
    """Facts sorted by room and object."""

    def __init__(self, instance: Instance, simulator: Simulator[Any]) -> None:
        self._objects = instance.scene.objects
        self.rooms = sorted(fact[1] for fact in instance.scene.facts.all("room"))
        self.about: dict[str, list[Fact]] = {}
        self.room_of: dict[str, str] = {}
        agent_words = instance.world.vocabulary.about_agent
        facts = list(simulator.facts())
        if isinstance(instance.world, HasGeometry):
            facts += instance.world.positions(simulator.snapshot())
        for fact in facts:
            if fact[0] == "inside" and fact[2] in self.rooms:
                self.room_of.setdefault(fact[1], fact[2])
                self.about.setdefault(fact[1], [])
            else:
                self.about.setdefault(AGENT if len(fact) == 1 or fact[0] in agent_words else fact[1], []).append(fact)

    def room(self, name: str) -> str | None:
        """The room of what the object is on or in comes first: a carried object's own can be out of date."""
        chain = [name]
        while places := [
            fact[2] for fact in self.about.get(chain[-1], ()) if fact[0] in _PLACEMENTS and fact[2] not in chain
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

    def phrases(self, name: str) -> list[str]:
        def phrase(fact: Fact) -> str:
            others = fact[2:] if fact[1:2] == (name,) else fact[1:]
            return " ".join([fact[0], *map(show_name, others)])

        return [phrase(fact) for fact in self.about.get(name, ())]

    def text(self) -> str:
        """One line for the agent, then each room's objects. Those of one class that are alike share a line."""
        where = [f"inside {show_name(self.room_of[AGENT])}"] if AGENT in self.room_of else []
        lines = [f"{AGENT}: {', '.join([*where, *self.phrases(AGENT)])}".removesuffix(": ")]
        for room, names in self.by_room().items():
            lines.append(f"{show_name(room) if self.rooms else 'objects'}:")
            alike: dict[tuple[str, str], list[str]] = {}
            for name in names:
                alike.setdefault((self._objects[name], ", ".join(self.phrases(name))), []).append(show_name(name))
            lines += [f"  {', '.join(group)}: {phrases}".removesuffix(": ") for (_, phrases), group in alike.items()]
        return "\n".join(lines) + "\n"


def inspect_instance(instance: Instance) -> dict[str, Any]:
    overview = Overview(instance, instance.simulator("builtin"))
    scene, vocabulary = instance.scene, instance.world.vocabulary
    abilities = _abilities(instance)
    objects = [
        {
            "name": name,
            "class": scene.objects[name],
            "room": None if room == _ELSEWHERE else room,
            "facts": [show_fact(fact) for fact in overview.about.get(name, ())],
            "properties": abilities.get(name, []),
        }
        for room, names in overview.by_room(set(overview.about) | set(abilities)).items()
        for name in names
    ]
    return {
        "world": instance.world.name,
        "agent": {
            "room": overview.room_of.get(AGENT),
            "facts": [show_fact(fact) for fact in overview.about.get(AGENT, ())],
        },
        "rooms": overview.rooms,
        "objects": objects,
        "words": dict(vocabulary.words),
        "verbs": dict(vocabulary.verbs),
        "goal": None if instance.goal is None else show(instance.goal, most=4),
        "notes": list(scene.notes),
    }


def _abilities(instance: Instance) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for predicate in instance.world.vocabulary.properties:
        for fact in instance.scene.facts.all(predicate):
            found.setdefault(fact[1], []).append(predicate)
    return found
