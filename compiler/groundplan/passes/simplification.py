"""Drops from a ground task what can never happen: bits out of reach, and cases that an invariant rules out."""

from collections.abc import Sequence

from groundplan.model.facts import Fact
from groundplan.model.task import bits
from groundplan.passes.dnf import ALWAYS, Dnf, holds, minimal, opposite, true_bits
from groundplan.passes.ground_task import Exclusions, GroundAction, GroundTask
from groundplan.passes.initial_state import InitialState


def simplified(
    initial: InitialState, atoms: Sequence[Fact], init: int, actions: Sequence[GroundAction], goal: Sequence[Dnf]
) -> GroundTask:
    evens = true_bits(len(atoms))
    exclusions = Exclusions(_implications(initial, atoms, init), evens)
    reachable = _explore(init, actions)
    changing = reachable & opposite(reachable, evens)

    def simplify(condition: Dnf) -> Dnf:
        possible = [clause & changing for clause in condition if not clause & ~reachable and exclusions.allow(clause)]
        return minimal(possible) if len(possible) > 1 else possible

    kept = []
    for action in actions:
        if precondition := simplify(action.precondition):
            sets, conditional = action.sets & changing, []
            for condition, mask in action.conditional:
                if (condition := simplify(condition)) == ALWAYS:
                    sets |= mask & changing
                elif condition and mask & changing:
                    conditional.append((condition, mask & changing))
            if sets or conditional:
                kept.append(GroundAction(action.action, precondition, sets, conditional))
    return GroundTask(atoms, evens, init & changing, kept, list(map(simplify, goal)), exclusions)


def _implications(initial: InitialState, atoms: Sequence[Fact], init: int) -> dict[int, int]:
    """For a true bit, the false bits that follow from it."""
    members: dict[tuple[int, Fact], int] = {}
    for index, fact in enumerate(atoms):
        for group in initial.groups(fact):
            members[group] = members.get(group, 0) | 1 << 2 * index
    implied: dict[int, int] = {}
    for mask in members.values():
        for bit in bits(mask):
            tolerated = init if init >> bit & 1 else 1 << bit
            implied[bit] = implied.get(bit, 0) | (mask & ~tolerated) << 1
    return implied


def _explore(init: int, actions: Sequence[GroundAction]) -> int:
    """The bits that can be set if deletes are ignored."""
    reached, before = init, -1
    while reached != before:
        before = reached
        for action in actions:
            if holds(action.precondition, reached):
                reached |= action.sets
                for condition, mask in action.conditional:
                    if holds(condition, reached):
                        reached |= mask
    return reached
