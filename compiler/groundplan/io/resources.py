"""Finds domains/, templates/ and scenes/, in a wheel or in a checkout, and code by its name."""

import csv
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parents[1]

DOMAINS = ROOT / "domains"
TEMPLATES = ROOT / "templates"
SCENES = ROOT / "scenes"


@cache
def read_table(world: str, name: str) -> tuple[dict[str, str], ...]:
    """The rows of domains/<world>/<name>.csv. Lines that start with `#` are comments."""
    with (DOMAINS / world / f"{name}.csv").open(encoding="utf-8-sig", newline="") as lines:
        return tuple(csv.DictReader(line for line in lines if not line.startswith("#")))


def resolve_name(reference: str) -> Any:
    """What `module:name` stands for. `pkgutil` does the same, but takes as long to get ready as a plan takes."""
    module, _, name = reference.partition(":")
    return attrgetter(name)(import_module(module)) if name else import_module(module)
