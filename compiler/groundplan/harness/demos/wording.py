"""English for instructions and steps, from the nouns and sentences in a world's families.yaml.

Objects that share a noun are *namesakes*. A statement tells them apart by their ids, and `references` does so in words.
The sentence for a step says "the plate" in any case, since its action names the object.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache, lru_cache

from groundplan.harness.demos.families import SLOT, FamilyFile
from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, And, AtLeast, Did, Formula, Literal, Or, Then, terms
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.validation.replay import Run
from groundplan.worlds.kit.written.phrasebook import spelled_out

_ON_OR_IN = re.compile(r"on/in (?=\{(\w+)[.}])")
_SENTENCES_KEPT = 1024
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# The start of a sentence in which "is" has to be "are": "you is", "the keys is", "the keys (keys.3) is".
_PLURAL_SUBJECT = re.compile(r"^(you|(?:the|some) [\w ]*?[^\Wsu]s(?: \(.*?\))?) is ")


def listed(phrases: Sequence[str], joiner: str = "and") -> str:
    """As in "a, b and c"."""
    return f"{', '.join(phrases[:-1])} {joiner} {phrases[-1]}" if len(phrases) > 1 else "".join(phrases)


def as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _with_full_stop(text: str) -> str:
    return as_sentence(text).rstrip(".") + "."


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def matches(kind: str, patterns: Iterable[str]) -> bool:
    """Whether the class fits one of the patterns, in which `*` stands for any text."""
    return _matches(kind, tuple(patterns))


def objects_matching(by_class: Mapping[str, Sequence[str]], patterns: Iterable[str]) -> list[str]:
    """The objects of the classes that fit."""
    names, wildcards = _names_and_wildcards(patterns := tuple(patterns))
    kinds = [kind for kind in by_class if kind.lower() in names or (wildcards and _matches(kind, patterns))]
    return [name for kind in kinds for name in by_class[kind]]


@lru_cache(maxsize=1 << 14)
def _matches(kind: str, patterns: tuple[str, ...]) -> bool:
    names, wildcards = _names_and_wildcards(patterns)
    return kind.lower() in names or any(fnmatchcase(kind.lower(), pattern) for pattern in wildcards)


@lru_cache(maxsize=1024)
def _names_and_wildcards(patterns: tuple[str, ...]) -> tuple[set[str], set[str]]:
    """Most patterns are plain names, and it would take long to compile each."""
    wildcards = {pattern.lower() for pattern in patterns if re.search(r"[*?[]", pattern)}
    return set(map(str.lower, patterns)) - wildcards, wildcards


@lru_cache(maxsize=1024)
def _plural(noun: str) -> str:
    head, link, rest = re.split(r"( of | with |$)", noun, maxsplit=1)  # slices of bread
    stem = re.sub(r"(?<=kni)fe$|(?<=loa)f$|(?<=shel)f$|(?<=scar)f$", "ve", head)  # knives, loaves
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", stem)  # batteries
    ending = "es" if stem.endswith(("s", "x", "ch", "sh", "to")) else "s"
    return f"{stem}{ending}{link}{rest}"


def objects_of_steps(outcomes: Iterable[Outcome]) -> list[str]:
    """The objects that these steps speak of, which are those of their events, in order and with repeats."""
    return [name for outcome in outcomes for event in outcome.events for name in event[1:]]


class Wording:
    """Speaks of the objects of one scene. It holds for any state of that scene."""

    def __init__(self, instance: Instance, family_file: FamilyFile) -> None:
        self._family_file, self._objects = family_file, instance.scene.objects
        self.rooms = sorted(fact[1] for fact in instance.scene.facts.all("room"))
        self.absent = frozenset(instance.world.absent(instance.scene))
        self._nouns = {name: self._noun_of(name, kind) for name, kind in self._objects.items()}
        self._namesakes: dict[str, list[str]] = {}
        for name, noun in self._nouns.items():
            self._namesakes.setdefault(noun, []).append(name)
        self.landmarks = set(objects_matching(instance.scene.by_class, family_file.landmarks))
        # A scene has few objects, and each is spoken of again and again.
        self.the, self.rivals, self.is_plural = cache(self._the), cache(self._rivals), cache(self._is_plural)
        self._sentences = lru_cache(maxsize=_SENTENCES_KEPT)(self._sentence)
        self.short_forms = lru_cache(maxsize=_SENTENCES_KEPT)(self._short_forms)
        self._moves = lru_cache(maxsize=_SENTENCES_KEPT)(self._move)

    def noun(self, name: str) -> str:
        return self._nouns.get(name) or self._noun_of(name, name)

    def _noun_of(self, name: str, kind: str) -> str:
        return self._family_file.nouns.get(name) or self._family_file.nouns.get(kind) or spelled_out(kind)

    def is_proper(self, name: str) -> bool:
        """An object with a noun of its own, such as a colour, takes no article."""
        return (name in self._family_file.nouns and self._objects.get(name) != name) or name == AGENT

    def _the(self, name: str) -> str:
        if name == AGENT:
            return "you"
        return self.noun(name) if self.is_proper(name) else f"the {self.noun(name)}"

    def some(self, name: str) -> str:
        noun = self.noun(name)
        if self.is_plural(name) or self.is_mass(name):
            return f"some {noun}"
        return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"

    def plural(self, name: str) -> str:
        return f"sets of {self.noun(name)}" if self.is_plural(name) else _plural(self.noun(name))

    def on_or_in(self, name: str) -> str:
        is_hollow = name in self.rooms or matches(self._objects.get(name, name), self._family_file.containers)
        return "in" if is_hollow else "on"

    def with_prepositions(self, template: str, names: Mapping[str, str]) -> str:
        """With each `on/in {slot}` settled by the object in the slot."""
        if "on/in" not in template:
            return template
        return _ON_OR_IN.sub(lambda match: self.on_or_in(names.get(match[1], "")) + " ", template)

    def _is_plural(self, name: str) -> bool:
        head = self.noun(name).partition(" of ")[0]  # a bunch of bananas is one thing
        return head.endswith("s") and not head.endswith(("ss", "us"))

    def is_mass(self, name: str) -> bool:
        return self.noun(name) in self._family_file.mass_nouns

    def namesakes(self, name: str) -> Sequence[str]:
        """The objects with this one's noun, itself too. For one that is there, those yet to be made are left out."""
        alike = self._namesakes[self.noun(name)]
        return [each for each in alike if each not in self.absent] if self.absent and name not in self.absent else alike

    def _rivals(self, name: str) -> list[str]:
        """The other objects that its noun could mean: its namesakes, and for "the knife" a butter knife too."""
        ending = f" {self.noun(name)}"
        groups = [group for noun, group in self._namesakes.items() if noun.endswith(ending)]
        narrower = [each for group in groups for each in group if each not in self.absent]
        return [each for each in (*self.namesakes(name), *narrower) if each != name]

    def _short_forms(self, *names: str) -> Mapping[str, str]:
        """The ways to mention objects that single out nothing, and so are for a second mention or a whole class."""
        first = names[0]
        is_plural = len(names) > 1 or self.is_plural(first)
        forms = {"it": "them" if is_plural else "it", "is": "are" if is_plural else "is"}
        forms |= {"count": in_words(len(names)), "the": listed(list(map(self.the, names)))}
        if len(set(map(self.noun, names))) == 1:
            forms["noun"] = self.noun(first)
            if not (self.is_mass(first) or self.is_plural(first)):
                forms["plural"] = self.plural(first)
            if len(names) > 1:
                forms["the"] = f"the {forms.get('plural', forms['noun'])}"
        return forms

    def by_id(self, name: str) -> str:
        """Such as "the plate (plate.12)". The id is left out where the noun is enough."""
        is_unique = self.is_proper(name) or len(self.namesakes(name)) == 1
        return self.the(name) if is_unique else f"{self.the(name)} ({name})"

    def steps(self, run: Run) -> list[str]:
        """A sentence for each step of the run."""
        held, sentences = self._held_at_start(run.instance), []
        for action, outcome in zip(run.actions, run.outcomes, strict=True):
            sentences.append(self.step(action, outcome, held))
            if self._family_file.special_steps:
                held = [name for name in held if ("holding", name) not in outcome.removed]
                held += [fact[1] for fact in outcome.added if fact[0] == "holding" and fact[1] not in held]
        return sentences

    def _held_at_start(self, instance: Instance) -> list[str]:
        """Empty if no sentence asks."""
        if not any("{held}" in special.text for special in self._family_file.special_steps):
            return []
        holds = instance.simulator("builtin").holds
        return [name for name in self._objects if holds(("holding", name))]

    def step(self, action: NativeAction, outcome: Outcome, held: Sequence[str] = ()) -> str:
        """`held` is what is in hand before it, if that is known."""
        if not outcome.events:
            return self._moves(str(action))
        return " ".join([self._event(event, outcome, held) for event in outcome.events])

    def _move(self, action: str) -> str:
        for pattern, text in self._family_file.moves.items():
            if fnmatchcase(action, pattern):
                return _with_full_stop(text)
        return "Wait."

    def _event(self, event: Fact, outcome: Outcome, held: Sequence[str]) -> str:
        verb, first = event[0], "".join(event[1:2])
        for special in self._family_file.special_steps:
            if special.verb != verb or not matches(self._objects.get(first, first), special.classes or ["*"]):
                continue
            made = [fact for fact in outcome.added if fact[:2] == (special.makes, first)]
            extras = {"{held}": held, "{there}": [name for fact in made for name in fact[2:]]}
            needed = {slot: names for slot, names in extras.items() if slot in special.text}
            if (made or not special.makes) and all(len(names) == 1 for names in needed.values()):
                text = special.text
                for slot, (name,) in needed.items():  # each becomes one more object of the event
                    text, event = text.replace(slot, f"{{{len(event) - 1}}}"), (*event, name)
                return self._sentences(text, event)
        return self._sentences(self._family_file.steps.get(verb), event)

    def _sentence(self, template: str | None, event: Fact) -> str:
        return _with_full_stop(self._filled(template, event, self.the))

    def goal(self, goal: Formula) -> str:
        """An instruction for a goal that no family made."""
        return "Do nothing." if goal == TRUE else f"Make sure that {self._clause(goal, frozenset())}."

    def _clause(self, goal: Formula, indefinite: frozenset[str]) -> str:
        """The goal as a clause. Objects in `indefinite` stand for any of their class, and are called "a plate"."""

        def mention(name: str) -> str:
            return self.some(name) if name in indefinite else self.by_id(name)

        match goal:
            case Literal(fact, positive):
                clause = self._filled(self._family_file.facts.get(fact[0]), fact, mention)
                return clause if positive else f"it is not so that {clause}"
            case Did(event, positive):
                order = self._filled(self._family_file.steps.get(event[0]), event, mention).rstrip(".")
                deed = order[:1].lower() + order[1:]
                return f"you {deed}" if positive else f"you never {deed}"
            case And(parts):
                return listed([self._clause(part, indefinite) for part in parts])
            case Then(first, rest) if rest == TRUE:
                return f"at some point {self._clause(first, indefinite)}"
            case Then(first, rest):
                return f"first {self._clause(first, indefinite)}, and then {self._clause(rest, indefinite)}"
            case Or(parts) | AtLeast(_, parts) if parts:
                return self._choice(parts, goal.count if isinstance(goal, AtLeast) else 1, indefinite)
        return "the impossible happens"

    def _choice(self, parts: Sequence[Formula], count: int, indefinite: frozenset[str]) -> str:
        """Alternatives that differ only in which instance of a class they take are said once."""
        mentioned = [set(terms(part)) for part in parts]
        varying = set.union(*mentioned) - set.intersection(*mentioned)
        whole_classes = {name for name in varying if varying.issuperset(self.namesakes(name))}
        clauses = list(dict.fromkeys(self._clause(part, indefinite | whole_classes) for part in parts))
        if len(clauses) == 1:
            return clauses[0] if count == 1 else self._counted(clauses[0], count, whole_classes)
        return f"either {listed(clauses, 'or')}" if count == 1 else f"{count} of these hold: {'; '.join(clauses)}"

    def _counted(self, clause: str, count: int, names: Iterable[str]) -> str:
        """From "a plate is on the desk", "three plates are on the desk"."""
        for name in sorted(names):
            subject, several = self.some(name), f"{in_words(count)} {self.plural(name)}"
            if clause.count(subject) == 1 and not self.is_mass(name):
                return clause.replace(f"{subject} is ", f"{subject} are ").replace(subject, several)
        return f"{clause} ({count} different ones)"

    def _filled(self, template: str | None, fact: Fact, mention: Callable[[str], str]) -> str:
        """The sentence for a fact or an event. One that has no template is said as its word and its objects."""
        phrases = [mention(name) for name in fact[1:]]
        if template is None:
            return " ".join([fact[0].replace("_", " "), *phrases])
        template = self.with_prepositions(template, {str(index): it for index, it in enumerate(fact[1:])})
        text = SLOT.sub(lambda slot: phrases[int(slot[1])] if int(slot[1]) < len(phrases) else "something", template)
        return _PLURAL_SUBJECT.sub(r"\1 are ", text)
