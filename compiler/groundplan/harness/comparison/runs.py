"""One line of runs.jsonl, and the names of the planners that are compared."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planners.protocol import Planner
from groundplan.planners.registry import make_planner

WHOLE = "@whole"


class Times(Struct, frozen=True):
    wall: float
    cpu: float


class SliceSize(Struct, frozen=True):
    objects: int
    facts: int | None = None
    operators: int | None = None
    sha256: str | None = None
    """Of the domain and problem, which shows that planners were given the same."""


class Run(Result, frozen=True, kw_only=True):
    """`seconds` is the planner's own wall time, from PDDL text to plan; for `auto`, from scene to validated program."""

    task_number: int
    repeat: int = 1
    world: str | None = None
    whole_pipeline: bool = False
    dialect: str | None = None
    slice: SliceSize | None = None
    stages: dict[str, Times] = {}
    cause: str | None = None
    length: int | None = None
    expansions: int | None = None
    peak_memory_mib: float | None = None


class Contender(Struct, frozen=True):
    name: str

    @property
    def is_pipeline(self) -> bool:
        return re.split("[:@]", self.name)[0] == "auto"

    @property
    def label(self) -> str:
        return f"{self.name} (whole pipeline)" if self.is_pipeline else self.name

    def settings(self, common: Settings) -> Settings:
        whole_scene = common.whole_scene or WHOLE in self.name
        return replace(common, planner=self.name.replace(WHOLE, ""), whole_scene=whole_scene)

    def planner(self, common: Settings) -> Planner:
        own = self.settings(common)
        return make_planner(own.planner, own.optimal, own.dialect)


def contenders_of(names: str | Sequence[str]) -> list[Contender]:
    """Commas separate planners, except within brackets or quotes."""
    found = []
    for text in [names] if isinstance(names, str) else names:
        depth, quote, start = 0, "", 0
        for position, sign in enumerate(text + ","):
            if sign in "'\"" and quote in ("", sign):
                quote = "" if quote else sign
            depth += 0 if quote else (sign in "([") - (sign in ")]")
            if position == len(text) or (sign == "," and depth <= 0 and not quote):
                found.append(text[start:position].strip())
                start = position + 1
    if not any(found):
        raise InputError("name at least one planner; `groundplan planners` lists them")
    return [Contender(name) for name in dict.fromkeys(found) if name]
