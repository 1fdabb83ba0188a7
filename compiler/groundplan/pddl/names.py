"""Gives everything a name that every PDDL parser accepts, and finds the way back from a plan file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.model.rule import Action

_RESERVED = """
    all always and assign at decrease define domain either end entity exists false forall imply increase
    maximize minimize not number object oneof or over preference problem scale-down scale-up sometime start
    thing total-cost total-time true when within
"""


class Namer:
    """One namespace for actions, predicates and objects, because unified-planning keeps just one."""

    def __init__(self, taken: Iterable[str] = (), reserved: Iterable[str] = tuple(_RESERVED.split())) -> None:
        self._taken = {*reserved, *taken}

    def claim(self, text: str, prefix: str) -> str:
        """A new name that reads like `text`. `prefix` tells it from a namesake."""
        letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
        stem = "-".join(re.findall("[a-z0-9]+", letters))
        prefixed = f"{prefix}-{stem}".rstrip("-")
        numbered: Iterator[str] = (f"{prefixed}-{number}" for number in count(2))
        name = next(
            name for name in chain([stem, prefixed], numbered) if name[:1].isalpha() and name not in self._taken
        )
        self._taken.add(name)
        return name


class Legend(Struct, frozen=True):
    """What the names in one domain and problem stand for."""

    actions: dict[str, tuple[Action, int]]
    """The start of an action, and how many objects a plan adds to it."""
    objects: dict[str, str]

    def read_plan(self, text: str, place: str) -> list[Action]:
        """Reads `(a x y)` lines, with or without times and costs, and unified-planning's `a(x, y)`."""
        plan = []
        for number, line in enumerate(text.lower().splitlines(), 1):
            step = _DECORATION.sub("", line).strip()
            if step and step != "sequentialplan:":
                plan.append(self._action(re.split(r"[\s,()]+", step.strip("() \t")), f"{place}, line {number}"))
        return plan

    def _action(self, words: list[str], place: str) -> Action:
        name, *arguments = words
        if name not in self.actions:
            raise InputError(f"{place}: the domain has no action {name!r}{suggest(name, self.actions)}")
        start, arity = self.actions[name]
        if len(arguments) != arity:
            raise InputError(f"{place}: {name} takes {arity} object(s), found {len(arguments)}")
        for argument in arguments:
            if argument not in self.objects:
                raise InputError(f"{place}: the problem has no object {argument!r}{suggest(argument, self.objects)}")
        return (*start, *(self.objects[argument] for argument in arguments))


_DECORATION = re.compile(r";.*|^\s*(?:step\s+)?[\d.]+\s*:|\[[^\]]*\]\s*$|(?<=\s)\(\d+\)\s*$")
