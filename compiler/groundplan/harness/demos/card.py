"""The data set card: a README.md in Hugging Face's form, by which `datasets.load_dataset` also finds the records.

The credits come from each world's sources.yaml. groundplan cannot tell where a user's scene is from, so the card lists
the terms of the scenes that are commonly used, and leaves the licence of the whole to whoever publishes it.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from groundplan.harness.demos.dataset import Manifest
from groundplan.harness.demos.variety import Tally
from groundplan.io.documents import Document
from groundplan.io.templates import render_template
from groundplan.io.yaml import Item, check_version
from groundplan.worlds.spec import WorldSpec

_MOST_ASSUMPTIONS = 30
_SIZES = (("n<1K", 10**3), ("1K<n<10K", 10**4), ("10K<n<100K", 10**5), ("100K<n<1M", 10**6), ("1M<n<10M", 10**7))


class Source(Struct, frozen=True):
    what: str
    by: str
    licence: str


class Sources(Struct, frozen=True):
    """A world's sources.yaml."""

    judge: str = ""
    """What the builtin simulator is, and how far it has been checked."""
    facts: list[Source] = []
    """What the world's rules and tables draw on, and so every record."""
    scenes: list[Source] = []
    """Where scenes of this world commonly come from."""


def read_sources_file(path: Path) -> Sources:
    """A world without the file has no credits."""
    if not path.is_file():
        return Sources()
    sections = Item.read(Document.read(path)).fields(("version", *Sources.__struct_fields__))
    check_version(sections, 1)

    def source(item: Item) -> Source:
        fields = item.fields(Source.__struct_fields__, Source.__struct_fields__)
        return Source(**{key: " ".join(value.text().split()) for key, value in fields.items()})

    facts, scenes = (list(map(source, sections[key].items())) for key in ("facts", "scenes"))
    return Sources(" ".join(sections["judge"].text().split()), facts, scenes)


def card_text(manifest: Manifest, tally: Tally, worlds: Iterable[WorldSpec], templates: Path | None) -> str:
    sources = {spec.name: read_sources_file(spec.folder / "sources.yaml") for spec in worlds}
    assumptions = sorted(tally.assumptions.items(), key=lambda row: (-row[1], row[0]))
    values = {
        "metadata": yaml.safe_dump(_metadata(manifest, tally, list(sources)), sort_keys=False),
        "manifest": manifest,
        "sources": sources,
        "judges": sorted(tally.judges),
        "assumptions": assumptions[:_MOST_ASSUMPTIONS],
        "other_assumptions": len(assumptions[_MOST_ASSUMPTIONS:]),
        "as_text": _as_text,
    }
    return render_template("card.md.j2", values, templates)


def _as_text(value: object) -> str:
    """On one line, and with nothing that Markdown would take for markup."""
    return re.sub(r"([\\`*_\[\]<>|&~])", r"\\\1", " ".join(str(value).split()))


def _metadata(manifest: Manifest, tally: Tally, worlds: list[str]) -> dict[str, Any]:
    files = [{"split": split, "path": f"{split}/*.jsonl"} for split, count in manifest.splits.items() if count]
    return {
        "pretty_name": f"groundplan demonstrations in {', '.join(worlds)}",
        "language": ["en"],
        "license": "other",
        "license_name": "terms-of-the-scenes",
        "license_link": "README.md",
        "task_categories": ["robotics", "text-generation"],
        "tags": ["planning", "embodied-ai", "synthetic", *worlds],
        "size_categories": [next((label for label, limit in _SIZES if manifest.count < limit), "10M<n<100M")],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": _features(manifest, "json" if tally.has_dict_actions else "string")},
    }


def _features(manifest: Manifest, action: str) -> list[dict[str, Any]]:
    """The types of the columns. `datasets` would guess them from the first shard, in which a list may be empty."""

    def value(name: str, kind: str = "string") -> dict[str, Any]:
        return {"name": name, "dtype": kind}

    def values(name: str, member: str | list[dict[str, Any]] = "string") -> dict[str, Any]:
        return {"name": name, "list": member}

    changes = {"name": "changes", "struct": [values("add"), values("remove")]}
    extras = {
        "near_misses": [value("mutation"), values("actions", action), value("failed_step", "int64"), value("reason")],
        "recoveries": [value("after", "int64"), value("slip", action), value("reason"), values("actions", action)],
        "alternatives": [values("actions", action)],
    }
    return [
        *map(value, ("id", "scene")),
        value("changes", "json") if manifest.options["own_goals"] else changes,
        *map(value, ("goal", "family")),
        values("parts"),
        *map(value, ("split", "instruction", "style")),
        values("actions", action),
        values("steps", [value("sentence"), values("added"), values("removed")]),
        value("validated_by"),
        values("assumptions"),
        *(values(name, member) for name, member in extras.items() if manifest.options.get(name)),
    ]
