"""A world's ways of saying its verbs and facts.

They come from three places: the vocabulary; the sentences and nouns of families.yaml, which demonstrations write; and
wordings.yaml, which has what is only read. docs/scoring.md describes that file. Both files may be absent.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from groundplan.goals.syntax import parse
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.vocabulary import Vocabulary

if TYPE_CHECKING:
    from groundplan.io.yaml import Item

SLOT = re.compile(r"\{(\w+)\}")
_SECTIONS = ("version", "recall", "acts_on_held", "verbs", "sentences", "assertions")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class Meaning(Struct, frozen=True):
    """Events over slots, such as `put_in(x, there)`, and the conditions under which they are what is meant."""

    events: tuple[Fact, ...]
    conditions: tuple[tuple[str, str, bool], ...] = ()
    """A predicate of the rules, a slot, and the truth value that it must have at the start."""


class Wording(Struct, frozen=True):
    """One way of saying a step or a fact."""

    slots: tuple[str, ...]
    meanings: tuple[Meaning, ...]
    """The first whose conditions hold is taken."""
    words: tuple[str, ...] = ()
    """For a sentence: its words in lower case, with each slot in braces."""


Verbs: TypeAlias = dict[str, dict[int, Wording]]
"""By the folded name, and then by the number of objects."""


def folded(name: str) -> str:
    """A name without its letter case, spaces and signs: `Plate-60` and `plate.60` are one."""
    return _NOT_ALPHANUMERIC.sub("", name).casefold()


@cache
def spelled_out(class_name: str) -> str:
    """The noun for a class that was given none: `CoffeeMug_01` is "coffee mug"."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_\W]+", " ", class_name).lower().split()
    return " ".join(word for word in words if not word.isdigit()) or class_name


class Phrasebook:
    """The files are read on first use, which a program in a simulator's own notation seldom comes to."""

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._folder, self.vocabulary = folder, vocabulary

    def _pairs(self, file: str, section: str) -> "list[tuple[Item, Item]]":
        sections = _sections_of(self._folder / file)
        return sections[section].pairs() if section in sections else []

    @cached_property
    def nouns(self) -> dict[str, str]:
        """By the name of a class or an object."""
        return {key.text(): value.text() for key, value in self._pairs("families.yaml", "nouns")}

    @cached_property
    def moves(self) -> dict[str, str]:
        """By its folded sentence, each action that has no objects and no event, such as a step forward."""
        actions = {value.text(): key.text().rstrip("*") for key, value in self._pairs("families.yaml", "moves")[::-1]}
        return {folded(sentence): action for sentence, action in actions.items() if action.isalnum()}

    @cached_property
    def recall(self) -> dict[str, list[str]]:
        """Slots that a step may leave unsaid. Each stands for the object of the last step with one of its verbs."""
        return {key.text(): value.text().split() for key, value in self._pairs("wordings.yaml", "recall")}

    @cached_property
    def acts_on_held(self) -> list[str]:
        """The verbs whose native action leaves out their first object, and takes whatever is in the hand."""
        section = _sections_of(self._folder / "wordings.yaml").get("acts_on_held")
        return section.text().split() if section else []

    @cached_property
    def verbs(self) -> Verbs:
        """The simulator's verbs, and the other spellings that stand for them in any notation."""
        verbs = {folded(verb): {count: _plain(verb, count)} for verb, count in self.vocabulary.verbs.items()}
        for key, value in self._pairs("wordings.yaml", "verbs"):
            name, *slots = _call(key)
            verbs.setdefault(folded(name), {})[len(slots)] = Wording(tuple(slots), _meanings(value))
        return verbs

    @cached_property
    def functions(self) -> Verbs:
        """What a call may be named: a verb, or the words of a sentence, as `pick_up` for "Pick up {x}"."""
        functions: Verbs = {}
        for sentence in self.sentences:
            name = folded("".join(word for word in sentence.words if not SLOT.fullmatch(word)))
            functions.setdefault(name, {}).setdefault(len(sentence.slots), sentence)
        return functions | self.verbs

    @cached_property
    def sentences(self) -> list[Wording]:
        """Those for steps."""
        return self._sentences(self.vocabulary.verbs, "steps", "sentences")

    @cached_property
    def assertions(self) -> list[Wording]:
        """Those for facts."""
        return self._sentences(self.vocabulary.words, "facts", "assertions")

    def _sentences(self, arities: Mapping[str, int], written: str, only_read: str) -> list[Wording]:
        """With the most words first. Of two sentences that are the same, the later one below counts."""
        said = {_call(key): value.text() for key, value in self._pairs("families.yaml", written)}
        has_sentence = {call[0] for call in said}
        texts: list[tuple[str, tuple[Meaning, ...]]] = []
        for word, count in arities.items():
            # A word may be said plainly, as "switch on {x}" or "switchon {x}". Two bare names are hard to tell apart.
            if count < 2 or word not in has_sentence:
                plain = _plain(word, count)
                slots = "".join(f" {{{slot}}}" for slot in plain.slots)
                texts += [(word.replace("_", gap) + slots, plain.meanings) for gap in (" ", "")]
        texts += [(text, (Meaning((call,)),)) for call, text in said.items()]
        texts += [(key.text(), _meanings(value)) for key, value in self._pairs("wordings.yaml", only_read)]
        by_form = {
            tuple(SLOT.sub("{}", word) for word in words): Wording(tuple(SLOT.findall(text)), meanings, words)
            for text, meanings in texts
            for words in _variants(text)
        }
        return sorted(by_form.values(), key=lambda wording: -len(wording.words))

    @cached_property
    def first_words(self) -> frozenset[str]:
        """The words with which an order may begin."""
        return frozenset(sentence.words[0] for sentence in self.sentences)

    def is_verb(self, word: str) -> bool:
        return self.vocabulary.verb(word) is not None or folded(word) in self.verbs


@cache
def _sections_of(path: Path) -> "Mapping[str, Item]":
    from groundplan.io.yaml import Item, check_version

    if not path.is_file():
        return {}
    item = Item.read(Document.read(path))
    if path.name == "families.yaml":  # `harness.demos.families` checks that one
        return {key.text(): value for key, value in item.pairs()}
    sections = item.fields(_SECTIONS)
    check_version(sections, 1)
    return sections


def _plain(word: str, count: int) -> Wording:
    slots = tuple(f"x{number}" for number in range(count))
    return Wording(slots, (Meaning(((word, *slots),)),))


def _call(item: "Item") -> Fact:
    call = parse(item.text(), item.place)
    return (call.head, *(part.name() for part in call.parts))


def _meanings(item: "Item") -> tuple[Meaning, ...]:
    """From texts such as `put_back(x, there) and not room(there)`: an event, and then its conditions."""
    meanings = []
    for each in item.items():
        whole = parse(each.text(), each.place)
        event, *tests = whole.parts if whole.is_operator else [whole]
        conditions = []
        for test in tests:
            atom = test.parts[0] if test.is_operator else test
            conditions.append((atom.head, atom.exactly(1, "a condition on one object")[0].name(), atom is test))
        meanings.append(Meaning(((event.head, *(part.name() for part in event.parts)),), tuple(conditions)))
    return tuple(meanings)


def _variants(text: str) -> Iterator[tuple[str, ...]]:
    """The sentence's words, with each choice among those that a slash joins, as in `on/in`."""
    choices: list[Sequence[str]] = [
        [word] if SLOT.fullmatch(word) else word.lower().split("/") for word in text.rstrip(".").split()
    ]
    return product(*choices)
