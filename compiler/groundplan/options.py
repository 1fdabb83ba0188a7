"""The options that commands and functions share: `Options` as a user gives them, and `Settings` once checked.

How hard groundplan tries on its own account is no option of the user's. That is `planning.policy`.
"""

import math
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypedDict

from groundplan.errors import ArgumentError, InputError, suggest
from groundplan.io import arguments
from groundplan.io.arguments import DIALECTS, EXPECTED, Expected
from groundplan.io.documents import Document, PathLike
from groundplan.io.resources import TEMPLATES
from groundplan.runtime.budget import Budget, current_budget
from groundplan.worlds.registry import WorldChoice, world_options
from groundplan.worlds.spec import Option

DEFAULT_TIMEOUT = 30.0


class Options(TypedDict, total=False):
    """The keywords that the public functions share, for type checkers. None stands for the default."""

    world: WorldChoice | None
    planner: str | None
    dialect: str | None
    prune: bool | None
    optimal: bool | None
    timeout: float | None
    memory: int | None
    simulator: str | None
    rules: PathLike | Iterable[PathLike] | None
    templates: PathLike | None
    whole_scene: bool | None
    no_assumptions: bool | None
    tidy: bool | None
    searcher: bool | None
    avoid: str | Iterable[str] | None
    world_options: Mapping[str, Any] | None
    """Any world's own options. They also work as keywords, but a type checker knows only those below."""

    target: str | None
    agents: int | None
    numbers: str | None
    preconditions: PathLike | Sequence[Any] | None
    format: str | None
    navigation: str | None
    layouts: PathLike | None
    strict: bool | None
    building: PathLike | None
    direct: bool | None
    action_set: str | None
    steps_allowed_in_lava: int | None
    alfworld_python: PathLike | None


@dataclass(frozen=True)
class Settings:
    """Stored comparisons and data sets record every field, so see `harness.fingerprints` before adding one."""

    world: WorldChoice | None = None
    planner: str = "auto"
    dialect: str | None = None
    prune: bool = False
    optimal: bool = False
    timeout: float = DEFAULT_TIMEOUT
    memory: int | None = None
    """In MiB."""
    simulator: str = "builtin"
    rules: tuple[Document, ...] = ()
    templates: Path | None = None
    whole_scene: bool = False
    no_assumptions: bool = False
    tidy: bool = False
    searcher: bool = False
    avoid: tuple[str, ...] = ()
    world_options: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, **options: Any) -> "Settings":
        """From keywords, of which those that are None keep their defaults."""
        given = {name: value for name, value in options.items() if value is not None}
        of_worlds = world_options(given.get("world"))
        nested = EXPECTED["world_options"].read("world_options", given.pop("world_options", {}))
        for name in sorted({*options, *nested} - {"world_options", *SHARED_OPTIONS, *of_worlds}):
            raise ArgumentError(f"unknown option {name!r}{suggest(name, [*SHARED_OPTIONS, *of_worlds])}")
        shared, own = {}, {}
        for name, value in {**nested, **given}.items():
            if value is not None and name in SHARED_OPTIONS:
                shared[name] = value if name == "world" else EXPECTED[name].read(name, value)
            elif value is not None:
                own[name] = _expected_of(of_worlds[name]).read(name, value)
        shared["rules"] = tuple(map(Document.read, shared.get("rules", ())))
        shared["avoid"] = tuple(shared.get("avoid", ()))
        check_prunable(shared.get("dialect"), shared.get("prune", False))
        if shared.get("tidy") and shared.get("searcher"):
            raise InputError("the option tidy has no effect on the searcher, which does not tidy up")
        if "templates" in shared:
            from groundplan.io.templates import check_overrides

            shared["templates"] = Path(shared["templates"]).absolute()
            check_overrides(shared["templates"])
        return cls(**shared, world_options=own)

    def using_only(self, used: Collection[str], command: str) -> "Settings":
        """These settings. Raises InputError if one that the command does not use is not at its default."""
        for name in sorted(SHARED_OPTIONS - {"world", *used}):
            if getattr(self, name) != getattr(Settings, name):
                raise InputError(f"the option {name} has no effect on {command}")
        return self

    def printing_nothing(self, command: str) -> "Settings":
        """These settings. Raises InputError for a world's option that only changes how a program is printed."""
        for name, option in world_options(self.world).items():
            if option.is_for_printing and not option.is_default(self.world_options.get(name, option.default)):
                raise InputError(f"the option {name} has no effect on {command}, which prints no program")
        return self

    @property
    def files(self) -> list[Path]:
        """The inputs that the options name. Some of these paths may be mere words."""
        import shlex

        named = [value for value in self.world_options.values() if isinstance(value, str | os.PathLike)]
        with suppress(ValueError):  # the planner's adapter says what is wrong with its command
            named += shlex.split(split_off_dialect(self.planner)[0].partition("cmd:")[2])
        templates = self.templates.iterdir() if self.templates else ()
        overrides = [path for path in templates if path.suffix == ".j2" or (TEMPLATES / path.name).exists()]
        return [*(document.path for document in self.rules if document.path), *map(Path, named), *overrides]

    def budget(self) -> Budget:
        """For one task, starting now."""
        return current_budget().limited_to(self.timeout, self.memory)


SHARED_OPTIONS = frozenset(option.name for option in fields(Settings)) - {"world_options"}
"""The keywords that belong to no world."""


def split_off_dialect(planner: str) -> tuple[str, str | None]:
    """The two parts of `NAME@DIALECT`. Any other `@` belongs to the name, as in a command."""
    name, _, suffix = planner.rpartition("@")
    return (name, suffix) if name and suffix in DIALECTS else (planner, None)


def check_prunable(dialect: str | None, prune: bool) -> None:
    if prune and dialect == "strips":
        raise InputError("the option prune has no effect on the strips dialect; it is for adl and derived")


def _expected_of(option: Option) -> Expected:
    if option.choices:
        return arguments.one_of(*option.choices)
    if option.kind is int:
        return arguments.whole_number(-math.inf if option.least is None else option.least)
    if option.kind is not str:
        return arguments.FLAG if option.kind is bool else arguments.NUMBER
    # From Python, an option that names a file may also be given the file's data, unless it is typed as a path.
    is_path_only = Options.__annotations__.get(option.name) == PathLike | None
    return arguments.PATH if is_path_only else arguments.TEXT_OR_DATA


def several(value: Any) -> list[Any]:
    """An option that takes one path or name, or a list of them, as a list."""
    return [value] if isinstance(value, str | os.PathLike) else list(value)
