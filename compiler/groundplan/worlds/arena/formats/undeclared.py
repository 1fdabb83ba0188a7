"""Objects that a mission's goals need and that its CDF does not declare.

Arena furnishes the building with objects of its own, so a goal may name one. It is assumed to exist only if the goal
cannot do without it, since a plan should use a declared object wherever one will serve.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from groundplan.model.formula import FALSE, Formula, Literal, Then, conjuncts, literals, rewrite
from groundplan.worlds.arena.formats.cdf import Declaration, Patch
from groundplan.worlds.arena.formats.inventory import FIRST_DEFAULT_NUMBER
from groundplan.worlds.arena.formats.wildcards import most_placed, type_named
from groundplan.worlds.arena.sim.tables import SPAWNED, products, type_of


def needed_names(goal: Formula, undeclared: Mapping[Literal, Sequence[str]]) -> list[str]:
    """The ids and wildcards that the goal cannot do without. Of alternatives that all lack one, the first is kept."""
    needed: list[str] = []
    for part in conjuncts(goal):
        body = part.first if isinstance(part, Then) else part
        unknown = list(dict.fromkeys(leaf for leaf in literals(body) if leaf.fact[0] == "unknown_condition"))
        false = [leaf for leaf in unknown if leaf not in undeclared]
        for leaf in reversed(unknown):
            if _is_possible(body, [*false, leaf]):
                false.append(leaf)
        needed += [name for leaf in unknown if leaf not in false for name in undeclared[leaf]]
    return list(dict.fromkeys(needed))


def _is_possible(formula: Formula, false: Sequence[Literal]) -> bool:
    return rewrite(formula, lambda leaf: FALSE if leaf in false else leaf) != FALSE


def assume_objects(patch: Patch, names: Iterable[str], cdf: Mapping[str, Any], seen: Iterable[str]) -> None:
    """Declares instances for these ids and wildcards, with a note of each. `seen` are ids that Arena has reported."""
    excluded = set(map(type_named, patch.absent))
    cartridges = {product: cartridge for cartridge, product in products().items()}
    for name in names:
        kind, ids = type_named(name), []
        if SPAWNED in name or kind in excluded:  # it can only be made
            if (cartridge := cartridges.get(kind)) and cartridge not in excluded:
                ids = _ids(cartridge, 1, seen)
        elif name.endswith("*"):
            ids = _ids(kind, max(1, most_placed(kind, cdf)), seen)
        else:
            ids = [name]
        for assumed in (each for each in ids if each not in patch.declared):
            patch.declared[assumed] = Declaration()
            patch.notes.append(f"the goal needs {name}, which is not declared; {assumed} is taken to exist")


def _ids(kind: str, most: int, seen: Iterable[str]) -> list[str]:
    real = sorted(name for name in seen if type_of(name) == kind)
    return real[:most] or [f"{kind}_{FIRST_DEFAULT_NUMBER + offset}" for offset in range(most)]
