"""What the number in `<cup> (1)` means. It is a node id, or a label that only tells a program's cups apart."""

from collections.abc import Iterable

from groundplan.errors import suggest
from groundplan.model.program import Mistake
from groundplan.worlds.kit.written.binding import Label
from groundplan.worlds.virtualhome.sim.classes import can_mean, fold
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import LONGEST_NAME, Mention, StepError
from groundplan.worlds.virtualhome.sim.view import CHARACTER

# Labels count up from 1, by class or through the program, and an edited program may skip a few.
_LABELS_SKIPPED = 2
_MOST_LISTED = 8


def label_of(mention: Mention) -> Label:
    return fold(mention.name), mention.number if mention.label is None else mention.label


def _is_node_id(mention: Mention, graph: Graph) -> bool:
    """Whether the number is the id of a node that the name can mean."""
    node = graph.nodes.get(mention.number)
    if node is None:
        return False
    return can_mean(mention.name, node.class_name) or can_mean(mention.name, node.class_name[:LONGEST_NAME])


def are_labels(mentions: Iterable[Mention], graph: Graph, numbers: str | None) -> bool:
    """Whether a program's numbers are labels: as the option `numbers` says, or else by a guess.

    A number is "right" if it is the id of such an object, and else "wrong". A few wrong ones among right ones are
    mistakes. They are labels if they are small and mostly wrong, or if two classes share one, which ids cannot do.
    """
    if numbers:
        return numbers == "labels"
    objects = {label_of(mention): mention for mention in mentions if mention.label is None}
    wrong = [label for label, mention in objects.items() if not _is_node_id(mention, graph)]
    if not wrong:
        return False
    if any(label in graph.provenance.labels for label in wrong):  # the preconditions have bound it
        return True
    # The character is often node 1 and label 1 alike, so it is no evidence for ids.
    right = [label for label in objects if label not in wrong and label[0] != CHARACTER]
    written = [number for _, number in objects]
    are_small = all(0 <= number <= len(objects) + _LABELS_SKIPPED for number in written)
    if len(set(written)) < len(written):  # two classes share a number
        return are_small or not right
    counts_from_one = any(number == 1 for _, number in [*wrong, *right])
    return are_small and len(wrong) + counts_from_one > len(right)


def nodes_named(name: str, graph: Graph) -> list[int]:
    """The nodes that a name may mean: those of that very class, then those of its equivalents."""
    classes = {node.class_name for node in graph.nodes.values()}
    rank = {kind: fold(kind) != fold(name) for kind in classes if can_mean(name, kind)}
    meant = [node for node in graph.nodes.values() if node.class_name in rank]
    return [node.id for node in sorted(meant, key=lambda node: rank[node.class_name])]


def node_by_id(mention: Mention, graph: Graph) -> int:
    """The node whose id the mention gives, if its class agrees with the name."""
    if _is_node_id(mention, graph):
        return mention.number
    node = graph.nodes.get(mention.number)
    problem = f"node {node.id} is a {node.class_name}" if node else f"the scene has no node {mention.number}"
    reason = f"<{mention.name}> ({mention.number}): {problem}; {what_there_is(mention.name, graph)}"
    raise StepError(reason, Mistake.ABSENT_OBJECT)


def what_there_is(name: str, graph: Graph) -> str:
    """For an error message: the nodes that the name can mean, or else the nearest names."""
    meant = [graph.nodes[node] for node in nodes_named(name, graph)]
    meant = [node for node in meant if fold(node.class_name) == fold(name)] or meant
    if not meant:
        return f"nothing in the scene is a {name}{suggest(name, {node.class_name for node in graph.nodes.values()})}"
    listed = ", ".join(f"<{node.class_name}> ({node.id})" for node in meant[:_MOST_LISTED])
    more = f" and {len(meant) - _MOST_LISTED} more" if len(meant) > _MOST_LISTED else ""
    return f"the scene has {listed}{more}"
