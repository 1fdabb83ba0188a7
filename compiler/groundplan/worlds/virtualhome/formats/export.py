"""Demonstrations in the layout of VirtualHome's own program data set."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from groundplan.errors import InputError
from groundplan.io.outputs import FileNamer, write_file
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import parse_step
from groundplan.worlds.world import Demonstration

_MOST_LISTED = 10


def write_virtualhome_dataset(demonstrations: Iterable[Demonstration[Graph]], folder: Path) -> None:
    """Raises InputError, with their names, if there are records in which a second character acts."""
    namer, refused = FileNamer(), []
    for each in demonstrations:
        if any(command.character > 0 for action in each.actions for command in parse_step(str(action))):
            refused.append(each.id)
        elif not refused:
            name = Path(FileNamer().claim(each.scene_name), FileNamer().claim(each.split), namer.claim(each.id))
            _write(each, folder, name)
    if refused:
        more = f" and {len(refused) - _MOST_LISTED} more" if len(refused) > _MOST_LISTED else ""
        raise InputError(
            f"{', '.join(refused[:_MOST_LISTED])}{more}: a second character acts, and a program of the format "
            "virtualhome-dataset has only one; export to chat or parquet, or generate without --agents"
        )


def _write(demonstration: Demonstration[Graph], folder: Path, name: Path) -> None:
    title = demonstration.family.replace("_", " ").capitalize()
    # The official reader takes any line with a bracket for a step.
    header = [" ".join(text.replace("[", "(").replace("]", ")").split()) for text in (title, demonstration.instruction)]
    write_file(folder / "executable_programs" / f"{name}.txt", "\n".join([*header, "", "", *_lines(demonstration), ""]))
    graphs = {"init_graph": demonstration.start.to_document(), "final_graph": demonstration.end.to_document()}
    write_file(folder / "init_and_final_graphs" / f"{name}.json", msgspec.json.encode(graphs))


def _lines(demonstration: Demonstration[Graph]) -> list[str]:
    """In the data set's spelling, `(2.352)` is the second instance of its class in the program, and node 352."""
    labels_by_class: dict[str, dict[int, int]] = {}
    lines = []
    for action in demonstration.actions:
        for command in parse_step(str(action)):
            words = [f"[{command.verb.replace('_', '').upper()}]"]
            for mention in command.mentions:
                labels = labels_by_class.setdefault(mention.name, {})
                label = labels.setdefault(mention.number, len(labels) + 1)
                words.append(f"<{mention.name}> ({label}.{mention.number})")
            lines.append(" ".join(words))
    return lines
