"""Finds the derived predicates that are defined in terms of each other.

Such a circle means the least fixpoint of its rules. That exists only if no member is used negatively within the
circle, so PDDL forbids that: its rules must be *stratified*.
"""

from collections.abc import Iterator, Mapping, Sequence

import networkx

from groundplan.validator.expressions import Expression


def circles_of(bodies: Mapping[str, Sequence[Expression]]) -> dict[str, set[str]]:
    """From the bodies of each predicate's rules, its circle if it is in one. Raises InputError if not stratified."""
    uses = [(name, *use) for name in bodies for body in bodies[name] for use in _atoms(body, is_positive=True)]
    graph = networkx.DiGraph((name, atom.head) for name, atom, _ in uses if atom.head in bodies)
    circles = {
        name: component
        for component in networkx.strongly_connected_components(graph)
        for name in component
        if not component.isdisjoint(graph[name])
    }
    for name, atom, is_positive in uses:
        if not is_positive and atom.head in circles.get(name, ()):
            atom.fail(f"the derived predicate {name} depends on its own negation, by way of {atom.shortened()}")
    return circles


def _atoms(condition: Expression, is_positive: bool) -> Iterator[tuple[Expression, bool]]:
    """Each atom, and whether it stands under an even number of negations."""
    match condition.head, condition.rest:
        case "not", [part]:
            yield from _atoms(part, not is_positive)
        case "imply", [premise, conclusion]:
            yield from _atoms(premise, not is_positive)
            yield from _atoms(conclusion, is_positive)
        case "forall" | "exists", [_, body]:
            yield from _atoms(body, is_positive)
        case "and" | "or", parts:
            for part in parts:
                yield from _atoms(part, is_positive)
        case _:
            yield condition, is_positive
