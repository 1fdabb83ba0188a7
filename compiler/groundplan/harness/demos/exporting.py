"""`demos export`: writes Parquet, and hands the chat format to `chat` and a world's own formats to that world."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec

from groundplan.errors import InputError, suggest
from groundplan.harness.demos.chat import ChatForm, write_chat
from groundplan.harness.demos.dataset import (
    MANIFEST,
    SCENE_FOLDER,
    DemoRecord,
    Manifest,
    check_options,
    read_manifest,
    stored_records,
)
from groundplan.harness.demos.replaying import replayed_records
from groundplan.harness.progress import OnProgress, reporting
from groundplan.io.outputs import Guard, is_draft, replacing, write_file
from groundplan.io.resources import resolve_name
from groundplan.model.formula import TRUE
from groundplan.model.program import action_text
from groundplan.options import Settings
from groundplan.runtime.job import chunks
from groundplan.validation.replay import Run
from groundplan.worlds.registry import known_worlds
from groundplan.worlds.world import Demonstration

COMMON_FORMATS = ("chat", "parquet")
_OPTIONS_OF_FORMAT = {"chat": ["simulator", "templates"], "parquet": []}
_ROWS_PER_GROUP = 2000

Replays = Iterator[tuple[DemoRecord, Run]]


def export(
    folder: Path, to: str, out: Path, form: ChatForm, guard: Guard, settings: Settings, on_progress: OnProgress | None
) -> int:
    manifest = read_manifest(folder)
    worlds = {name: spec for spec in known_worlds(settings.world) for name in spec.exports}
    if to not in (*COMMON_FORMATS, *worlds):
        raise InputError(f"unknown format {to!r}{suggest(to, [*COMMON_FORMATS, *worlds])}")
    if form.flags and to != "chat":
        raise InputError(f"{form.flags[0]} is for the chat format")
    settings.using_only(_OPTIONS_OF_FORMAT.get(to, ["simulator"]), f"an export to {to}")
    check_options(folder, manifest, settings)
    if out.resolve().is_relative_to(folder.resolve()) or (out / MANIFEST).exists():
        raise InputError(f"{out}: is a data set, or is inside this one; choose another --out")
    replays = reporting(replayed_records(folder, manifest, settings), manifest.count, on_progress)
    with guard.folder(out):
        if not guard.force and not all(map(is_draft, out.iterdir())):
            raise InputError(f"{out}: is not an empty folder; --force writes into one that is not")
        with guard.staging(out) as stage:
            if to == "parquet":  # holds only what is stored, so the replays are never begun
                records = (record for _, record in stored_records(folder, manifest))
                _write_parquet(reporting(records, manifest.count, on_progress), folder, manifest, stage)
            elif to == "chat":
                write_chat(replays, stage, form, settings)
            else:
                resolve_name(worlds[to].exports[to])(_demonstrations(replays, worlds[to].name, to), stage)
    return manifest.count


def _demonstrations(replays: Replays, world: str, to: str) -> Iterator[Demonstration[Any]]:
    for record, run in replays:
        if run.instance.world.name != world:
            raise InputError(f"{record.id} is from {run.instance.world.name}, and {to} is a format of {world}")
        yield Demonstration(
            id=record.id,
            split=record.split,
            scene_name=Path(record.scene).stem,
            family=record.family,
            instruction=record.instruction,
            goal=run.instance.goal or TRUE,
            start=run.instance.scene.state,
            actions=record.actions,
            sentences=[step.sentence for step in record.steps],
            outcomes=run.outcomes,
            end=run.simulator.snapshot(),
        )


def _write_parquet(records: Iterator[DemoRecord], folder: Path, manifest: Manifest, out: Path) -> None:
    try:
        import pyarrow as arrow
        from pyarrow import parquet
    except ImportError:
        raise InputError("the parquet format needs pyarrow: pip install pyarrow") from None
    text, texts = arrow.string(), arrow.list_(arrow.string())
    step = arrow.struct({"sentence": text, "added": texts, "removed": texts})
    miss = arrow.struct({"mutation": text, "actions": texts, "failed_step": arrow.int32(), "reason": text})
    columns = dict.fromkeys(("id", "scene", "changes", "goal", "family", "split", "instruction", "validated_by"), text)
    columns |= {"actions": texts, "steps": arrow.list_(step), "assumptions": texts, "near_misses": arrow.list_(miss)}
    recovery = arrow.struct({"after": arrow.int32(), "slip": text, "reason": text, "actions": texts})
    columns |= {"expert": text, "parts": texts, "style": text}
    columns |= {"recoveries": arrow.list_(recovery), "alternatives": arrow.list_(arrow.struct({"actions": texts}))}
    schema = arrow.schema(columns)
    for split, own in groupby(records, key=lambda record: Path(record.split).name):
        # Hugging Face `datasets` finds splits by this layout.
        path = out / "data" / f"{split}-00000-of-00001.parquet"
        with replacing(path) as stream, parquet.ParquetWriter(stream, schema) as writer:
            for batch in chunks(map(_parquet_row, own), _ROWS_PER_GROUP):
                writer.write_table(arrow.Table.from_pylist(batch, schema))
    for name in manifest.checksums:
        if name.startswith(f"{SCENE_FOLDER}/"):
            write_file(out / name, (folder / name).read_bytes())


def _parquet_row(record: DemoRecord) -> dict[str, Any]:
    """Values whose shape differs between worlds are JSON text."""
    row: dict[str, Any] = msgspec.to_builtins(record)
    row["changes"] = msgspec.json.encode(record.changes).decode()
    extras = [each for key in ("near_misses", "recoveries", "alternatives") for each in row.setdefault(key, [])]
    for program in row, *extras:
        program["actions"] = list(map(action_text, program["actions"]))
    for recovery in row["recoveries"]:
        recovery["slip"] = action_text(recovery["slip"])
    return row
