"""Finds the worlds. Every package, groundplan included, declares its own in the entry-point group `groundplan.worlds`.

An entry point names a `World` subclass, or a `WorldSpec`, which spares every command the import of the whole world.
"""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from groundplan.errors import InputError, logger, suggest
from groundplan.io.documents import Document
from groundplan.io.resources import ROOT, resolve_name
from groundplan.worlds.spec import Option, WorldSpec
from groundplan.worlds.world import World

GROUP = "groundplan.worlds"

WorldChoice: TypeAlias = str | type[World[Any]]
"""The name of an installed world, or the class of any world."""

_SECTION = re.compile(rf"^\[{re.escape(GROUP)}\]([^\[]*)", re.MULTILINE)
_REFERENCE = re.compile(r"=\s*(\S+)")


@cache
def installed_worlds() -> dict[str, WorldSpec]:
    """By name, in the order in which their markers are tried."""
    references = list(dict.fromkeys(_entry_points()))
    if not any(reference.startswith(f"{__package__}.") for reference in references):
        references += _entry_points_of_checkout()
    specs: dict[str, WorldSpec] = {}
    for reference in references:
        try:
            spec = _spec_from(resolve_name(reference))
        except Exception as error:  # someone else's broken package must not stop the other worlds
            logger.warning("the world %s cannot be loaded: %s: %s", reference, type(error).__name__, error)
            continue
        if specs.setdefault(spec.name, spec) is not spec:
            logger.warning("the world %s is left out: the name %r is taken", reference, spec.name)
    return {spec.name: spec for spec in sorted(specs.values(), key=lambda spec: (-spec.priority, spec.name))}


def _entry_points() -> Iterator[str]:
    """Read from the installed packages' metadata. `importlib.metadata` would add a fifth to the time of a cold plan."""
    for folder in filter(os.path.isdir, (entry or os.curdir for entry in sys.path)):
        with suppress(OSError):
            for name in sorted(name for name in os.listdir(folder) if name.endswith("-info")):  # noqa: PTH208
                with suppress(OSError), open(f"{folder}/{name}/entry_points.txt", errors="replace") as file:  # noqa: PTH123
                    yield from _REFERENCE.findall("".join(_SECTION.findall(file.read())))


def _entry_points_of_checkout() -> list[str]:
    """A checkout may not be installed at all, or have been installed as editable before it declared its worlds."""
    import tomllib

    return list(tomllib.loads(Path(ROOT, "pyproject.toml").read_text())["project"]["entry-points"][GROUP].values())


def _spec_from(world: object) -> WorldSpec:
    if isinstance(world, WorldSpec) and world.implementation:
        return world
    if isinstance(world, type) and issubclass(world, World) and hasattr(world, "spec"):
        return replace(world.spec, implementation=world)
    raise InputError(f"expected a World subclass with a `spec`, or a WorldSpec with an implementation; found {world!r}")


def spec_of(world: WorldChoice) -> WorldSpec:
    if not isinstance(world, str):
        return _spec_from(world)
    if world not in installed_worlds():
        raise InputError(f"unknown world {world!r}{suggest(world, installed_worlds())}")
    return installed_worlds()[world]


def known_worlds(chosen: WorldChoice | None = None) -> list[WorldSpec]:
    """The installed worlds, and last the chosen one, which need not be installed."""
    return [*installed_worlds().values(), *([] if chosen is None else [spec_of(chosen)])]


def world_options(chosen: WorldChoice | None = None) -> dict[str, Option]:
    return {option.name: option for spec in known_worlds(chosen) for option in spec.options}


def portable(options: Mapping[str, Any], chosen: WorldChoice | None = None) -> dict[str, Any]:
    """Without the options that are local to a machine."""
    local = {name for name, option in world_options(chosen).items() if option.is_local}
    return {name: value for name, value in options.items() if name not in local}


def check_options_fit(specs: Sequence[WorldSpec], options: Mapping[str, Any]) -> None:
    """Raises InputError for an option that none of these worlds has, unless it is at its default."""
    own = {option.name for spec in specs for option in spec.options}
    for owner in installed_worlds().values():
        for option in owner.options:
            if option.name in options.keys() - own and not option.is_default(options[option.name]):
                names = " or ".join(spec.name for spec in specs)
                raise InputError(f"the option {option.name} is for {owner.name}, and has no effect on {names}")


def detect_world(document: Document) -> str:
    for is_second_look in False, True:
        data = document.data.lower() if is_second_look else document.data
        for name, spec in installed_worlds().items():
            if any(marker in data for marker in spec.markers):
                return name
    _ = document.json  # if it is not even JSON, that is the better message
    known = ", ".join(installed_worlds())
    raise InputError(f"{document.place}: not a scene of a known world ({known}); --world names one")


def open_world(world: WorldChoice, options: Mapping[str, Any]) -> World[Any]:
    """The world, with those of the options that are its own."""
    spec = spec_of(world)
    own = {option.name: options[option.name] for option in spec.options if option.name in options}
    kind: Any = resolve_name(spec.implementation) if isinstance(spec.implementation, str) else spec.implementation
    opened: World[Any] = kind(own)
    return opened
