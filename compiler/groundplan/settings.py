"""The options that commands and functions share, checked once."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeAlias

from groundplan.errors import InputError, suggest
from groundplan.files import Document
from groundplan.templating import check_overrides
from groundplan.worlds import NAMES, world_options

PathLike: TypeAlias = str | os.PathLike[str]

DEFAULT_TIMEOUT = 30.0


@dataclass(frozen=True)
class Settings:
    world: str | None = None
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
    restore: tuple[str, ...] = ()
    """Goal words that, if true of an object at the start, are made true again unless the goal forbids it."""
    patience: int | None = None
    """How many slices to try at most."""

    @classmethod
    def of(cls, **options: Any) -> "Settings":
        """From keywords, of which those that are None keep their defaults."""
        own, of_worlds = OPTIONS, world_options()
        for name in options.keys() - own - of_worlds.keys():
            raise TypeError(f"unknown option {name!r}{suggest(name, [*own, *of_worlds])}")
        given = {name: value for name, value in options.items() if value is not None}
        for name, option in of_worlds.items():
            if option.choices and given.get(name, option.choices[0]) not in option.choices:
                raise InputError(f"{name} must be one of {', '.join(option.choices)}, found {given[name]!r}")
        given["rules"] = tuple(map(Document.read, several(given.get("rules", ()))))
        given["avoid"] = tuple(several(given.get("avoid", ())))
        if "templates" in given:
            given["templates"] = Path(given["templates"]).absolute()
        settings = cls(
            **{name: value for name, value in given.items() if name in own},
            world_options={name: value for name, value in given.items() if name in of_worlds},
        )
        settings._check()
        return settings

    @property
    def files(self) -> list[Path]:
        """The inputs that the options name."""
        named = [value for value in self.world_options.values() if isinstance(value, str | os.PathLike)]
        return [*(document.path for document in self.rules if document.path), *map(Path, named)]

    def _check(self) -> None:
        if self.world is not None and self.world not in NAMES:
            raise InputError(f"unknown world {self.world!r}{suggest(self.world, NAMES)}")
        if self.dialect not in (None, "adl", "strips"):
            raise InputError(f"the dialect must be adl or strips, found {self.dialect!r}")
        if math.isnan(self.timeout) or self.timeout <= 0:
            raise InputError(f"the timeout must be a positive number of seconds, found {self.timeout}")
        if self.memory is not None and self.memory <= 0:
            raise InputError(f"the memory limit must be a positive number of MiB, found {self.memory}")
        if self.templates:
            check_overrides(self.templates)


OPTIONS = frozenset(option.name for option in fields(Settings)) - {"world_options", "restore", "patience"}
"""The keywords that users can give, besides those of the worlds."""


def several(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | os.PathLike) else list(value)
