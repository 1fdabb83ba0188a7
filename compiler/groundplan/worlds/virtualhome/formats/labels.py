"""Tells labels from node ids: in `<cup> (1)`, the number may only say which of a program's cups is meant."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from groundplan.worlds.virtualhome.sim.classes import can_mean, fold
from groundplan.worlds.virtualhome.sim.steps import Mention
from groundplan.worlds.virtualhome.sim.view import CHARACTER, View

Label: TypeAlias = tuple[str, int]
"""A folded name and its number."""

# Labels count up from 1, by class or through the program, and an edited program may skip a few.
_LABELS_SKIPPED = 2


def label_of(mention: Mention) -> Label:
    return fold(mention.name), mention.number if mention.label is None else mention.label


def is_node_id(mention: Mention, graph: View) -> bool:
    node = graph.nodes.get(mention.number)
    return node is not None and any(can_mean(mention.name, name) for name in (node.class_name, node.class_name[:200]))


def are_labels(mentions: Iterable[Mention], graph: View, bound: Mapping[Label, int]) -> bool:
    """Whether the numbers are labels. A few wrong ids among right ones are mistakes, and not labels."""
    objects = {label_of(mention): mention for mention in mentions if mention.label is None}
    wrong = [label for label, mention in objects.items() if not is_node_id(mention, graph)]
    if not wrong:
        return False
    if any(label in bound for label in wrong):
        return True
    right = [label for label in objects if label not in wrong and label[0] != CHARACTER]
    numbers = [number for _, number in objects]
    are_small = all(0 <= number <= len(objects) + _LABELS_SKIPPED for number in numbers)
    if len(set(numbers)) < len(numbers):  # two classes share a number
        return are_small or not right
    counts_from_one = any(number == 1 for _, number in [*wrong, *right])
    return are_small and len(wrong) + counts_from_one > len(right)


def instances(name: str, graph: View) -> list[int]:
    """The nodes that a name may mean: those of that very class, then those of its equivalents."""
    classes = {node.class_name for node in graph.nodes.values()}
    rank = {kind: fold(kind) != fold(name) for kind in classes if can_mean(name, kind)}
    meant = [node for node in graph.nodes.values() if node.class_name in rank]
    return [node.id for node in sorted(meant, key=lambda node: rank[node.class_name])]
