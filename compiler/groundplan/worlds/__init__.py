"""One package per simulator. Each has a light `LISTING`, and a `World` that is imported when it is needed."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from groundplan.errors import InputError, suggest
from groundplan.files import Document
from groundplan.worlds.listing import Listing, Option

if TYPE_CHECKING:
    from groundplan.worlds.world import World

NAMES = ("virtualhome", "arena", "thor", "mcs")


@cache
def listings() -> dict[str, Listing]:
    return {name: import_module(f"{__name__}.{name}").LISTING for name in NAMES}


def world_options() -> dict[str, Option]:
    return {option.name: option for listing in listings().values() for option in listing.options}


def export_formats() -> dict[str, str]:
    """The world of each format that a world declares."""
    return {name: world for world, listing in listings().items() for name in listing.exports}


def detect_world(document: Document) -> str:
    for is_second_look in False, True:
        data = document.data.lower() if is_second_look else document.data
        for name, listing in listings().items():
            if any(marker in data for marker in listing.markers):
                return name
    _ = document.json  # if it is not even JSON, that is the better message
    raise InputError(f"{document.place}: not a scene of a known world ({', '.join(NAMES)}); --world names one")


def open_world(name: str, options: Mapping[str, Any]) -> "World[Any]":
    """The world, with those of the options that are its own."""
    if name not in NAMES:
        raise InputError(f"unknown world {name!r}{suggest(name, NAMES)}")
    listing = listings()[name]
    own = {option.name: options[option.name] for option in listing.options if option.name in options}
    world: World[Any] = getattr(import_module(f"{__name__}.{name}.world"), listing.world_class)(own)
    return world
