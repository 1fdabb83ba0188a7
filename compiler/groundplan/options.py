"""The options that commands and functions share: `Options` as a user gives them, and `Settings` once checked.

How hard groundplan tries on its own account is no option of the user's. That is `planning.policy`.
"""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypedDict

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document, PathLike
from groundplan.io.templates import check_overrides
from groundplan.runtime.budget import Budget, current_budget
from groundplan.worlds.registry import WorldChoice, world_options

DEFAULT_TIMEOUT = 30.0


class Options(TypedDict, total=False):
    """The keywords that every public function takes, for type checkers. None stands for the default."""

    world: WorldChoice | None
    planner: str | None
    dialect: str | None
    optimal: bool | None
    timeout: float | None
    memory: int | None
    simulator: str | None
    rules: PathLike | Iterable[PathLike] | None
    templates: PathLike | None
    whole_scene: bool | None
    no_assumptions: bool | None
    avoid: str | Iterable[str] | None
    world_options: Mapping[str, Any] | None
    """Any world's own options. They also work as keywords, but a type checker knows only those below."""

    target: str | None
    agents: int | None
    numbers: str | None
    preconditions: PathLike | Sequence[Any] | None
    format: str | None
    building: PathLike | None
    direct: bool | None
    action_set: str | None
    steps_allowed_in_lava: int | None


@dataclass(frozen=True)
class Settings:
    """Stored comparisons and data sets record every field, so see `harness.fingerprints` before adding one."""

    world: WorldChoice | None = None
    planner: str = "auto"
    dialect: str | None = None
    optimal: bool = False
    timeout: float = DEFAULT_TIMEOUT
    memory: int | None = None
    """In MiB."""
    simulator: str = "builtin"
    rules: tuple[Document, ...] = ()
    templates: Path | None = None
    whole_scene: bool = False
    no_assumptions: bool = False
    avoid: tuple[str, ...] = ()
    world_options: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, **options: Any) -> "Settings":
        """From keywords, of which those that are None keep their defaults."""
        options = {**(options.pop("world_options", None) or {}), **options}
        of_worlds = world_options(options.get("world"))
        for name in sorted(options.keys() - SHARED_OPTIONS - of_worlds.keys()):
            raise TypeError(f"unknown option {name!r}{suggest(name, [*SHARED_OPTIONS, *of_worlds])}")
        given = {name: value for name, value in options.items() if value is not None}
        for name, option in of_worlds.items():
            if option.choices and name in given and given[name] not in option.choices:
                raise InputError(f"{name} must be one of {', '.join(option.choices)}, found {given[name]!r}")
        given["rules"] = tuple(map(Document.read, several(given.get("rules", ()))))
        given["avoid"] = tuple(several(given.get("avoid", ())))
        if "templates" in given:
            given["templates"] = Path(given["templates"]).absolute()
        settings = cls(
            **{name: value for name, value in given.items() if name in SHARED_OPTIONS},
            world_options={name: value for name, value in given.items() if name not in SHARED_OPTIONS},
        )
        settings._check()
        return settings

    @property
    def files(self) -> list[Path]:
        """The inputs that the options name."""
        named = [value for value in self.world_options.values() if isinstance(value, str | os.PathLike)]
        return [*(document.path for document in self.rules if document.path), *map(Path, named)]

    def budget(self) -> Budget:
        """For one task, starting now."""
        return current_budget().limited_to(self.timeout, self.memory)

    def _check(self) -> None:
        if self.dialect not in (None, "adl", "strips"):
            raise InputError(f"the dialect must be adl or strips, found {self.dialect!r}")
        if math.isnan(self.timeout) or self.timeout <= 0:
            raise InputError(f"the timeout must be a positive number of seconds, found {self.timeout}")
        if self.memory is not None and self.memory <= 0:
            raise InputError(f"the memory limit must be a positive number of MiB, found {self.memory}")
        if self.templates:
            check_overrides(self.templates)


SHARED_OPTIONS = frozenset(option.name for option in fields(Settings)) - {"world_options"}
"""The keywords that belong to no world."""


def several(value: Any) -> list[Any]:
    """An option that takes one path or name, or a list of them, as a list."""
    return [value] if isinstance(value, str | os.PathLike) else list(value)
