"""Fills the slots in a family's start facts and goals, and joins the results into one goal's text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product, starmap

from groundplan.harness.demos.families import SLOT
from groundplan.harness.demos.instructions import FilledFamily
from groundplan.harness.demos.picking import Picks
from groundplan.model.facts import show_name

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)")


def start_texts(texts: tuple[str, ...], picks: Picks) -> Sequence[str]:
    """Each text once for each way to fill its slots."""
    return _start_texts(texts, tuple(picks), tuple(map(tuple, picks.values()))) if texts else ()


@lru_cache(maxsize=4096)
def _start_texts(texts: tuple[str, ...], slots: tuple[str, ...], picked: tuple[tuple[str, ...], ...]) -> Sequence[str]:
    spellings = {slot: list(map(show_name, names)) for slot, names in zip(slots, picked, strict=True)}
    return [each for text in texts for each in _for_each(text, spellings)]


def stage_texts(part: FilledFamily, classes: Mapping[str, str]) -> list[str]:
    """The text of each stage. A goal is repeated for each object of a slot, and with `or` for a slot of `any`."""
    every: dict[str, Sequence[str]] = {}
    some: dict[str, Sequence[str]] = {}
    for slot in part.family.slots:
        names = part.picks[slot.name]
        (some if slot.take == "any" else every)[slot.name] = part.references[slot.name].spellings
        every[f"{slot.name}.class"] = [show_name(classes[names[0]])]
        every[f"{slot.name}.count"] = [str(len(names))]

    def filled(texts: Sequence[str]) -> list[str]:
        goals = [each for text in texts for each in _for_each(text, every)]
        return [joined("or", _for_each(goal, some)) for goal in goals] if some else goals

    return [joined("and", filled(stage)) for stage in part.family.stages]


def composed_text(stages: Iterable[Sequence[str]], goals: Mapping[str, str]) -> str:
    """The goal of a composed family, given that of each of its parts."""
    return joined("then", [joined("and", [_with_parts(text, goals) for text in stage]) for stage in stages])


def joined(operator: str, goals: Sequence[str]) -> str:
    """A goal goes in brackets if it has an operator that a reader might take for this one's equal."""
    if len(goals) == 1:
        return goals[0]
    others = {"and", "or", "then"} - {operator}
    return f" {operator} ".join([goal if others.isdisjoint(_outer_words(goal)) else f"({goal})" for goal in goals])


def _with_parts(text: str, goals: Mapping[str, str]) -> str:
    """A part that makes up a whole stage goes in as it is, so that its own stages take their turn among the others."""
    if whole := SLOT.fullmatch(text):
        return goals[whole[1]]
    (filled,) = _for_each(text, {slot: [f"({goal})"] for slot, goal in goals.items()})
    return filled


def _for_each(text: str, spellings: Mapping[str, Sequence[str]]) -> list[str]:
    """The text once for each way of filling those of these slots that it mentions. Other slots stay as they are.

    `spellings` is by what stands between the braces.
    """
    template, slots = _as_template(text, tuple(spellings))
    return list(starmap(template.format, product(*map(spellings.__getitem__, slots))))


@lru_cache(maxsize=4096)
def _as_template(text: str, slots: tuple[str, ...]) -> tuple[str, list[str]]:
    """The text for `str.format`, with a number for each of these slots that it mentions, and those slots."""
    mentioned = [slot for slot in slots if f"{{{slot}}}" in text]
    template = text.replace("{", "{{").replace("}", "}}")
    for number, slot in enumerate(mentioned):
        template = template.replace("{{" + slot + "}}", f"{{{number}}}")
    return template, mentioned


@lru_cache(maxsize=4096)
def _outer_words(goal: str) -> list[str]:
    """The words that stand outside all brackets and quotes."""
    text, removed = _QUOTED.sub("", goal), 1
    while removed:
        text, removed = _INNERMOST_BRACKETS.subn(" ", text)
    return text.lower().split()
