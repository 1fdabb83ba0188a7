"""Demonstrations in the layout of VirtualHome's own program data set."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from groundplan.io.outputs import FileNamer, write_file
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import parse_step
from groundplan.worlds.world import Demonstration


def write_virtualhome_dataset(demonstrations: Iterable[Demonstration[Graph]], folder: Path) -> None:
    namer = FileNamer()
    for each in demonstrations:
        name = Path(FileNamer().claim(each.scene_name), FileNamer().claim(each.split), namer.claim(each.id))
        title = each.family.replace("_", " ").capitalize()
        # The official reader takes any line with a bracket for a step.
        header = [" ".join(text.replace("[", "(").replace("]", ")").split()) for text in (title, each.instruction)]
        write_file(folder / "executable_programs" / f"{name}.txt", "\n".join([*header, "", "", *_lines(each), ""]))
        graphs = {"init_graph": each.start.to_document(), "final_graph": each.end.to_document()}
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
