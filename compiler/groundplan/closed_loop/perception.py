"""What an agent is shown of one state, and what it is told of the step that led there."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from groundplan.closed_loop.memory import Memory
from groundplan.closed_loop.names import ShortNames
from groundplan.errors import SUGGESTION
from groundplan.instances.instance import Instance
from groundplan.instances.overview import Description, Overview, Spelling, abilities_in, positions, subject_of
from groundplan.io.arguments import FLAG
from groundplan.model.facts import Fact, show_name
from groundplan.model.program import UNREADABLE, NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.validation.replay import Run
from groundplan.worlds.kit import difference


@dataclass(frozen=True)
class View:
    partial: bool = False
    """Only what the agent sees or has seen."""
    compact: bool = False
    """With short names."""

    @classmethod
    def of(cls, partial: object, compact: object) -> "View":
        """From a user's arguments."""
        return cls(FLAG.read("partial", partial), FLAG.read("compact", compact))


class Inventory:
    """What stays true of a scene's objects throughout a run."""

    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self.names = ShortNames(instance)

    @cached_property
    def abilities(self) -> dict[str, list[str]]:
        return abilities_in(self._instance)

    @cached_property
    def featureless(self) -> list[str]:
        """What is there to be used though no fact is about it, such as a bare shelf."""
        instance = self._instance
        about = Overview(instance, instance.simulator("builtin")).about
        unmentioned = self.abilities.keys() - about.keys() - {fact[-1] for fact in about.get(AGENT, ())}
        return sorted(unmentioned - set(instance.world.absent(instance.scene))) if unmentioned else []


class Perception:
    def __init__(self, run: Run, inventory: Inventory, earlier: Memory | None = None) -> None:
        """The run is not stepped again. `earlier` is the memory at some earlier point of it."""
        self.run, self._inventory, self._memory = run, inventory, earlier

    def of_later(self, run: Run) -> "Perception":
        return Perception(run, self._inventory, self._memory)

    @property
    def names(self) -> ShortNames:
        return self._inventory.names

    @property
    def memory(self) -> Memory:
        """Brought up to date only when asked, so that a run which shows the whole scene does not pay for it."""
        earlier = self._memory or Memory.at_start(self.run.instance, self._inventory.abilities)
        self._memory = earlier.caught_up(self.run.actions)
        return self._memory

    def unseen_in(self, action: NativeAction) -> list[str]:
        memory = self.memory
        return [name for name in self.names.objects_in(action) if not memory.knows(name)]

    def text(self, view: View) -> str:
        description = self._description(view)
        unseen_rooms = set(description.rooms) - self.memory.visited if view.partial else ()
        return description.text(self._spelling(view), unseen_rooms)

    def data(self, view: View) -> dict[str, Any]:
        description, in_view = self._description(view), self.memory.in_view
        objects = [
            entry | {"short_name": self.names.of(entry["name"]), "in_view": entry["name"] in in_view}
            for entry in description.objects_as_data(self._inventory.abilities)
        ]
        return {"agent": description.agent_as_data(), "rooms": description.rooms, "objects": objects}

    def reply(self, before: "Perception", outcome: Outcome, view: View) -> str:
        """Why the step from `before` failed, or else what it changed and what it brought into view."""
        if not outcome.ok:
            return f"Failed: {self._reason(outcome, view)}"
        instance, spell = self.run.instance, self._spelling(view)
        new: Collection[str] = ()
        if view.partial:
            added, removed = difference(dict.fromkeys(before.memory.facts()), dict.fromkeys(self.memory.facts()))
            new = self.memory.about.keys() - before.memory.about.keys()
        else:
            moved, _ = difference(positions(instance, before.run.simulator), positions(instance, self.run.simulator))
            added, removed = (*outcome.added, *moved), outcome.removed
        words = instance.world.vocabulary.words
        lines = [
            "OK.",
            *_listed("Now true", [fact for fact in added if subject_of(fact, instance) not in new], spell),
            # An old position is no goal word, and the new one says it all.
            *_listed("No longer true", [fact for fact in removed if fact[0] in words], spell),
        ]
        if new:
            description = self._description(view)
            names = [name for names in description.by_room(new).values() for name in names]
            lines += ["You now see:", *description.lines(names, spell)] if names else []
        return "\n".join(lines)

    def _reason(self, outcome: Outcome, view: View) -> str:
        """A simulator's reason may give away where a thing is, so a partial view has none about an unseen object."""
        reason = outcome.reason or outcome.status
        if view.partial and self.unseen_in(reason):
            reason = reason.partition(SUGGESTION)[0]  # it may be only among the names that are suggested
        if view.partial and self.unseen_in(reason):
            is_unreadable = outcome.status == UNREADABLE
            return "the step cannot be read" if is_unreadable else "the step needs something that you have not seen"
        return self.names.shortened_text(reason) if view.compact else reason

    def _description(self, view: View) -> Description:
        if view.partial:
            return Description(self.run.instance, self.memory.facts(), listed=self.memory.about)
        return Overview(self.run.instance, self.run.simulator, listed=self._inventory.featureless)

    def _spelling(self, view: View) -> Spelling:
        return self.names.of if view.compact else show_name


def _listed(heading: str, facts: Sequence[Fact], spell: Spelling) -> list[str]:
    shown = [f"{fact[0]}({', '.join(map(spell, fact[1:]))})" for fact in facts]
    return [f"{heading}: {', '.join(shown)}"] if shown else []
