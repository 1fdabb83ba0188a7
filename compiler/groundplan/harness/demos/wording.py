"""English for instructions and steps. "The" is said only of what the words single out in the scene."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from groundplan.harness.demos.recipes import SLOT, Recipes
from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, And, AtLeast, Did, Formula, Literal, Or, Then, terms
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.worlds.simulator import Simulator

_PREPOSITIONS = {"on": "on", "inside": "in"}
_ON_OR_IN = re.compile(r"on/in (?=\{(\w+)\})")
_PLURAL_SUBJECT = re.compile(r"^(you|(?:the|some) [\w ]*?[^\Ws]s(?: \(.*?\))?) is ")


@cache
def _spelled_out(class_name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_\W]+", " ", class_name).lower().split()
    return " ".join(word for word in words if not word.isdigit()) or class_name


def listed(phrases: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(phrases[:-1])} {joiner} {phrases[-1]}" if len(phrases) > 1 else "".join(phrases)


def as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


class Wording:
    """For one scene, whatever its state."""

    def __init__(self, instance: Instance, recipes: Recipes) -> None:
        self._recipes, self._objects = recipes, instance.scene.objects
        self.rooms = sorted(fact[1] for fact in instance.scene.facts.all("room"))
        self.absent = frozenset(instance.world.absent(instance.scene))
        self._namesakes: dict[str, list[str]] = {}
        for name in self._objects:
            self._namesakes.setdefault(self.noun(name), []).append(name)

    def noun(self, name: str) -> str:
        kind = self._objects.get(name, name)
        return self._recipes.nouns.get(name) or self._recipes.nouns.get(kind) or _spelled_out(kind)

    def is_proper(self, name: str) -> bool:
        """An object with a noun of its own, such as a colour, takes no article."""
        return (name in self._recipes.nouns and self._objects.get(name) != name) or name == AGENT

    def the(self, name: str) -> str:
        return "you" if name == AGENT else self.noun(name) if self.is_proper(name) else f"the {self.noun(name)}"

    def some(self, name: str) -> str:
        noun = self.noun(name)
        return f"{'some' if self._is_plural(name) else 'an' if noun[0] in 'aeiou' else 'a'} {noun}"

    def two(self, name: str) -> str:
        noun = self.noun(name)
        if self._is_plural(name):
            return f"two sets of {noun}"
        head, of, rest = noun.partition(" of ")
        plural = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=kni)fe$|(?<=loa)f$", "ve", head))
        return f"two {plural}{'es' if plural.endswith(('s', 'x', 'ch', 'sh', 'to')) else 's'}{of}{rest}"

    def _on_or_in(self, name: str) -> str:
        kind = self._objects.get(name, name).lower()
        is_hollow = name in self.rooms or any(fnmatchcase(kind, each.lower()) for each in self._recipes.containers)
        return "in" if is_hollow else "on"

    def with_prepositions(self, template: str, names: Mapping[str, str]) -> str:
        """With each `on/in {slot}` settled by the object in the slot."""
        return _ON_OR_IN.sub(lambda match: self._on_or_in(names.get(match[1], "")) + " ", template)

    def _is_plural(self, name: str) -> bool:
        return self.noun(name).endswith("s") and not self.noun(name).endswith("ss")

    def namesakes(self, name: str) -> Sequence[str]:
        """What is not there yet is not mistaken for what is."""
        alike = self._namesakes[self.noun(name)]
        return [each for each in alike if each not in self.absent] if self.absent and name not in self.absent else alike

    def singled_out(self, name: str, places: Iterable[Fact], simulator: Simulator[Any]) -> str | None:
        """A phrase that fits this object and no other. `places` are facts that may say where it is."""
        rivals = [other for other in self.namesakes(name) if other != name]
        if not rivals or self.is_proper(name):
            return self.the(name)
        for word, place in self._whereabouts(name, rivals, places, simulator):
            alike = self.namesakes(place)
            if not any(simulator.holds((word, rival, other)) for rival in rivals for other in alike):
                where = self.some(place) if alike[1:] else self.the(place)
                preposition = self._on_or_in(place) if self._recipes.containers else _PREPOSITIONS[word]
                return f"{self.the(name)} that {'are' if self._is_plural(name) else 'is'} {preposition} {where}"
        return None

    def _whereabouts(
        self, name: str, rivals: Sequence[str], places: Iterable[Fact], simulator: Simulator[Any]
    ) -> Iterator[tuple[str, str]]:
        for fact in places:
            if fact[0] in _PREPOSITIONS and fact[2] not in self.rooms and simulator.holds(fact):
                yield fact[0], fact[2]
        rooms = {
            each: [room for room in self.rooms if simulator.holds(("inside", each, room))] for each in (name, *rivals)
        }
        if all(rooms.values()):  # a rival in no known room might be in this one
            yield "inside", rooms[name][0]

    def by_id(self, name: str) -> str:
        return (
            self.the(name) if self.is_proper(name) or len(self.namesakes(name)) == 1 else f"{self.the(name)} ({name})"
        )

    def step(self, action: NativeAction, outcome: Outcome) -> str:
        sentences = [self._filled(self._recipes.steps, event, self.the) for event in outcome.events]
        if not sentences:
            sentences = [text for pattern, text in self._recipes.moves.items() if fnmatchcase(str(action), pattern)][:1]
        return " ".join(as_sentence(sentence).rstrip(".") + "." for sentence in sentences) or "Wait."

    def goal(self, goal: Formula) -> str:
        """An instruction for a goal that no family made."""
        return "Do nothing." if goal == TRUE else f"Make sure that {self._clause(goal, frozenset())}."

    def _clause(self, goal: Formula, free: frozenset[str]) -> str:
        def mention(name: str) -> str:
            return self.some(name) if name in free else self.by_id(name)

        match goal:
            case Literal(fact, positive):
                return "it is not so that " * (not positive) + self._filled(self._recipes.facts, fact, mention)
            case Did(event, positive):
                deed = self._filled(self._recipes.steps, event, mention).rstrip(".")
                return f"you {'never ' * (not positive)}{deed[:1].lower()}{deed[1:]}"
            case And(parts):
                return listed([self._clause(part, free) for part in parts])
            case Then(first, rest):
                earlier = self._clause(first, free)
                return (
                    f"at some point {earlier}"
                    if rest == TRUE
                    else f"first {earlier}, and then {self._clause(rest, free)}"
                )
            case Or(parts) | AtLeast(_, parts) if parts:
                return self._choice(parts, goal.count if isinstance(goal, AtLeast) else 1, free)
        return "the impossible happens"

    def _choice(self, parts: Sequence[Formula], count: int, free: frozenset[str]) -> str:
        """Alternatives that differ only in which instance of a class they take are said once."""
        mentioned = [set(terms(part)) for part in parts]
        varying = set.union(*mentioned) - set.intersection(*mentioned)
        whole_classes = {name for name in varying if varying.issuperset(self.namesakes(name))}
        clauses = list(dict.fromkeys(self._clause(part, free | whole_classes) for part in parts))
        if count == 1:
            return "either " * (len(clauses) > 1) + listed(clauses, "or")
        return (
            f"{clauses[0]} ({count} different ones)"
            if len(clauses) == 1
            else f"{count} of these hold: {'; '.join(clauses)}"
        )

    def _filled(self, templates: Mapping[str, str], fact: Fact, mention: Callable[[str], str]) -> str:
        phrases = [mention(name) for name in fact[1:]]
        if fact[0] not in templates:
            return " ".join([fact[0].replace("_", " "), *phrases])
        template = self.with_prepositions(templates[fact[0]], {str(index): it for index, it in enumerate(fact[1:])})
        text = SLOT.sub(lambda slot: phrases[int(slot[1])] if int(slot[1]) < len(phrases) else "something", template)
        return _PLURAL_SUBJECT.sub(r"\1 are ", text)
