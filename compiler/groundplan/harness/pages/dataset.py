"""The page of a data set: totals over all its records, and a fair sample of them to step through.

The sample is stratified. Records are taken one at a time, each from the split that has so far given the smallest share
of its records, and within that split from the family that has. This is Adams's method of apportionment: what has given
no record yet comes first, and from then on all give in proportion to their sizes. Within a split and family a hash
decides, so the choice is the same each time, and owes nothing to the order of the files.

Every beginning of that order is a fair sample too. So the sample can stop wherever the page is full.
"""

from bisect import insort
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from groundplan.errors import logger
from groundplan.harness.demos.dataset import DemoRecord, Manifest, stored_records
from groundplan.harness.demos.replaying import Replayer
from groundplan.harness.demos.splits import SPLITS
from groundplan.harness.pages.stories import Story, story_of_record
from groundplan.harness.pages.writing import size_on_page, write_page
from groundplan.harness.tasks import TaskLine
from groundplan.options import Settings

MOST_BYTES_OF_SAMPLE = 4_500_000
"""Leaves room for the totals and the scripts in a page of 5 MB."""
_MARKUP_OF_A_ROW = 400
_MOST_ROWS = 200
_MOST_BINS = 12

_CAUSES = {
    "already_true": "The goal was true at the start",
    "bad_task": "The task could not be read",
    "clears_a_place": "The plan moved another object out of the way",
    "duplicate": "An earlier record has the same scene, start and goal",
    "excluded": "The goal is one of those given to --exclude",
    "gave_up": "No plan was found within the limits",
    "in_another_split": "Another split has the same scene and goal",
    "mixes_parts": "The plan began one part of the task in the middle of another, or out of turn",
    "no_fitting_objects": "The scene has no objects that fit the family",
    "no_fitting_wording": "No wording of the family has words for these objects, in this split",
    "rejected_by_simulator": "The simulator rejected the plan",
    "said_in_another_split": "Wordings are held out, and the instruction stands on the other side",
    "undoes_earlier_part": "The plan for a later part of the task undid an earlier one",
    "unsolvable": "The goal cannot be reached",
    "untidy": "The plan did not put back what it opened or switched off",
    "uses_held_out_class": "A step outside the test split handled a held-out class",
    "worker_died": "The process that was planning it died",
}


class _Candidate(NamedTuple):
    rank: bytes
    number: int
    """Its place in the data set."""
    task: TaskLine
    record: DemoRecord


def write_dataset_page(folder: Path, manifest: Manifest, out: Path, limit: int, settings: Settings) -> int:
    """Returns the size of the sample."""
    tally = _Tally(limit)
    for task, record in stored_records(folder, manifest):
        tally.add(task, record)

    replayer = Replayer(folder, manifest, settings)
    sample: list[tuple[_Candidate, Story]] = []
    room = MOST_BYTES_OF_SAMPLE
    for candidate in tally.in_fair_order():
        run = replayer.replayed(candidate.task, candidate.record)
        story = story_of_record(run.instance, candidate.record)
        room -= size_on_page(story, settings.templates) + len(str(_row(candidate.record))) + _MARKUP_OF_A_ROW
        if room < 0 and sample:
            logger.warning("the page has room for only %d demonstration(s) in its 5 MB", len(sample))
            break
        sample.append((candidate, story))
    sample.sort(key=lambda item: item[0].number)

    dataset = tally.totals() | {
        "name": folder.resolve().name,
        "manifest": manifest,
        "left_out": [(cause, count, _CAUSES.get(cause, "")) for cause, count in manifest.failures.items()],
        "sample": [_row(candidate.record) for candidate, _ in sample],
    }
    write_page(out, [story for _, story in sample], settings.templates, dataset)
    return len(sample)


class _Tally:
    """Counts the records in one pass, and keeps of each stratum only those that a sample could take."""

    def __init__(self, limit: int) -> None:
        self._limit, self._count, self._near_misses = limit, 0, 0
        self._splits = Counter(dict.fromkeys(SPLITS, 0))
        self._families: Counter[str] = Counter()
        self._scenes: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()
        self._strata: dict[str, dict[str, list[_Candidate]]] = {}
        """By split and then by family, the records of the lowest ranks, in order."""

    def add(self, task: TaskLine, record: DemoRecord) -> None:
        self._count += 1
        self._near_misses += len(record.near_misses or ())
        self._splits[record.split] += 1
        self._families[record.family] += 1
        self._scenes[_scene_name(record)] += 1
        self._lengths[len(record.actions)] += 1
        rank = blake2b(f"{self._count} {record.id}".encode(), digest_size=8).digest()
        kept = self._strata.setdefault(record.split, {}).setdefault(record.family, [])
        insort(kept, _Candidate(rank, self._count, task, record))
        del kept[self._limit :]

    def in_fair_order(self) -> Iterator[_Candidate]:
        """Up to `limit` records. It uses them up."""
        from_split: Counter[str] = Counter()
        from_family: Counter[str] = Counter()
        for _ in range(min(self._limit, self._count)):
            splits = [split for split, families in self._strata.items() if any(families.values())]
            split = min(splits, key=lambda name: from_split[name] / self._splits[name])
            families = [family for family, kept in self._strata[split].items() if kept]
            family = min(families, key=lambda name: (from_family[name] / self._families[name], -self._families[name]))
            from_split[split] += 1
            from_family[family] += 1
            yield self._strata[split][family].pop(0)

    def totals(self) -> dict[str, Any]:
        return {
            "count": self._count,
            "near_misses": self._near_misses,
            "steps": sum(length * count for length, count in self._lengths.items()),
            "shortest": min(self._lengths, default=0),
            "longest": max(self._lengths, default=0),
            "splits": list(self._splits.items()),
            "families": _commonest(self._families),
            "scenes": _commonest(self._scenes),
            "family_count": len(self._families),
            "scene_count": len(self._scenes),
            "lengths": _histogram(self._lengths),
        }


def _scene_name(record: DemoRecord) -> str:
    return record.scene.rpartition("/")[2].removesuffix(".json")


def _row(record: DemoRecord) -> dict[str, Any]:
    return {
        "id": record.id,
        "instruction": record.instruction,
        "goal": record.goal,
        "family": record.family,
        "split": record.split,
        "scene": _scene_name(record),
        "steps": len(record.actions),
        "near_misses": [(miss.mutation, miss.reason) for miss in record.near_misses or ()],
    }


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    """A data set may have a scene for each record, so the rarest share one row."""
    rows = sorted(counts.items(), key=lambda row: (-row[1], row[0]))
    if len(rows) <= _MOST_ROWS:
        return rows
    rest = rows[_MOST_ROWS - 1 :]
    return [*rows[: _MOST_ROWS - 1], (f"{len(rest):,} others", sum(count for _, count in rest))]


def _histogram(lengths: Counter[int]) -> list[tuple[str, int]]:
    if not lengths:
        return []
    shortest, longest = min(lengths), max(lengths)
    width = ceil((longest - shortest + 1) / _MOST_BINS)
    rows = []
    for low in range(shortest, longest + 1, width):
        high = min(low + width - 1, longest)
        label = str(low) if low == high else f"{low} to {high}"
        rows.append((label, sum(lengths[length] for length in range(low, high + 1))))
    return rows
