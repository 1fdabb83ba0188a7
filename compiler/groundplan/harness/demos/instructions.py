"""Makes an instruction from a family's wordings: picks one, settles its choices, and fills its slots."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from math import ceil
from random import Random

from msgspec import Struct

from groundplan.harness.demos.families import CHOICE, PLAIN, SLOT, Phrasing, TaskSchema
from groundplan.harness.demos.picking import Picks
from groundplan.harness.demos.references import Reference
from groundplan.harness.demos.wording import Wording, as_sentence

_SHARE_HELD_OUT = 0.2
_SENTENCE_START = re.compile(r"(?<=[.?!] )[a-z]")
_PRONOUN = re.compile(r"I\b")
_STRAY_MARK = re.compile(r"(?<=[?!])\.| (?=[.,?!])")
_SEVERAL_CLAUSES = re.compile(r"[.?!:;] ")

Pool = Callable[[TaskSchema], Sequence[Phrasing]]
"""The wordings of a family that may be used."""
_Options = Mapping[str, Sequence[Phrasing]]
"""For each part, the wordings that can be filled."""


class Instruction(Struct, frozen=True):
    text: str
    style: str


class FilledFamily(Struct, frozen=True):
    """A simple family with objects in its slots."""

    name: str
    family: TaskSchema
    picks: Picks
    references: Mapping[str, Reference]


def held_out_wordings(family: TaskSchema, seed: int) -> list[Phrasing]:
    """A fifth of the wordings of each style that has two or more. If none has, a fifth of them all."""
    ranked = sorted(family.wordings, key=lambda wording: sha256(f"{seed}\n{wording.text}".encode()).digest())
    styles = dict.fromkeys(wording.style for wording in ranked)
    by_style = [[wording for wording in ranked if wording.style == style] for style in styles]
    groups = [group for group in by_style if len(group) > 1] or [ranked]
    return [wording for group in groups if len(group) > 1 for wording in group[: ceil(_SHARE_HELD_OUT * len(group))]]


class Instructor(Struct, frozen=True):
    """Can say one task in many ways."""

    family: TaskSchema
    parts: Mapping[str, FilledFamily]
    """By their slots in a composed family. A simple family is its own one part, in the slot with no name."""
    wording: Wording
    frames: Mapping[str, Sequence[str]]

    def instruction(self, pool: Pool, rng: Random) -> Instruction | None:
        """None if no wording of the pool can be filled."""
        options = {slot: _usable(part, pool) for slot, part in self.parts.items()}
        usable = _usable_with(options, pool(self.family)) if self.family.parts else options[""]
        if not usable:
            return None
        chosen = rng.choice(usable)
        text = self._composed(chosen, options, rng) if self.family.parts else self._filled(chosen, self.parts[""], rng)
        if chosen.style == PLAIN:
            return Instruction(as_sentence(text), PLAIN)
        if (frames := self.frames.get(chosen.style)) and not _SEVERAL_CLAUSES.search(text):
            text = _settled(rng.choice(frames), rng).replace("{order}", _as_clause(text))
        return Instruction(_punctuated(text), chosen.style)

    def _composed(self, wording: Phrasing, options: _Options, rng: Random) -> str:
        def clause(slot: re.Match[str]) -> str:
            fitting = [each for each in options[slot[1]] if each.style == (slot[2] or wording.style)]
            return _as_clause(self._filled(rng.choice(fitting), self.parts[slot[1]], rng))

        return SLOT.sub(clause, wording.text if wording.style == PLAIN else _settled(wording.text, rng))

    def _filled(self, wording: Phrasing, part: FilledFamily, rng: Random) -> str:
        text = wording.text if wording.style == PLAIN else _settled(wording.text, rng)
        text = self.wording.with_prepositions(text, {slot: names[0] for slot, names in part.picks.items()})
        return SLOT.sub(lambda slot: _words(part.references[slot[1]], slot[2], wording.style) or "", text)


def _words(reference: Reference, form: str | None, style: str) -> str | None:
    return reference.definite if style == "need" and not form else reference.forms.get(form or "")


def _usable(part: FilledFamily, pool: Pool) -> list[Phrasing]:
    """The wordings for whose every slot there are words."""
    references = part.references.items()
    known = {(slot, form) for slot, reference in references for form in reference.forms}
    in_need = known - {(slot, "") for slot, reference in references if not reference.definite}
    return [each for each in pool(part.family) if _forms_in(each.text) <= (in_need if each.style == "need" else known)]


def _usable_with(options: _Options, wordings: Sequence[Phrasing]) -> list[Phrasing]:
    """Those of a composed family for whose every `{part.style}` there is one. `{part}` has the style of the whole."""
    known = {(slot, each.style) for slot, usable in options.items() for each in usable}
    return [
        wording
        for wording in wordings
        if known.issuperset([(slot, style or wording.style) for slot, style in _forms_in(wording.text)])
    ]


@lru_cache(maxsize=4096)
def _forms_in(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(SLOT.findall(text))


def _settled(text: str, rng: Random) -> str:
    """With one option taken of each choice, from the inside out."""
    while CHOICE.search(text):
        text = CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), text)
    return " ".join(text.split())


def _as_clause(sentence: str) -> str:
    """Ready to stand inside another sentence."""
    is_pronoun = _PRONOUN.match(sentence)
    return (sentence if is_pronoun else sentence[:1].lower() + sentence[1:]).removesuffix(".")


def _punctuated(text: str) -> str:
    text = _STRAY_MARK.sub("", text)
    return as_sentence(_SENTENCE_START.sub(lambda letter: letter[0].upper(), text))
