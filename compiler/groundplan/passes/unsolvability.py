"""Proves that a goal cannot be reached.

The proof is a goal selection that fails: a fact has no relaxed plan, or every choice needs two facts that exclude each
other. `relevance`, `selection` and `pairwise` say why each of those is sound. It is a proof for the simulator,
and not only for one task, under three conditions:

1. It is made on the whole scene, and not on a slice.
2. Every relaxation is granted, so that no preference stands in the way.
3. The rules' requirements are no stricter than the simulator, apart from what they declare `unknown`.

If a search was cut short or met an unknown mechanism, nothing is proved. A fact with no relaxed plan is then reported
as `gave_up`, and a conflict is not reported, so that widening goes on.

A search that finds no plan is never taken for a proof. For several agents, `planning.agents.coordination` needs this
proof for every agent in question.
"""

from functools import cached_property
from typing import Any

from groundplan.model.formula import (
    And,
    Formula,
    show,
)
from groundplan.model.results import Status
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.passes.explanation import why_unreachable
from groundplan.passes.ground_pairs import GroundPairs
from groundplan.passes.pairwise import PairwiseReachability
from groundplan.passes.selection import Selector, selector_for


class Prover:
    """For one goal. Its methods give the status and reason to answer with, or None if nothing is in the way."""

    def __init__(self, scene: Scene[Any], rules: RuleSet, goal: Formula) -> None:
        self._scene, self._rules, self._goal = scene, rules, goal

    @cached_property
    def obstacle(self) -> tuple[Status, str] | None:
        """By relaxed plans and the declared mutex groups, which is quick."""
        selector = selector_for(self._scene, self._rules, self._goal, self._rules.relaxations)
        found = self._find(selector)
        # An unknown mechanism casts doubt, but the goal may be impossible even if that is granted.
        if selector.doubt and (hopeful := self._find(self._hopeful)):
            return hopeful
        return found

    def pairwise_obstacle(self, in_slice: GroundPairs) -> tuple[Status, str] | None:
        """By pairwise reachability. Only pairs that this slice has not reached are checked in the whole scene."""
        selector = self._hopeful
        selector.pairs = selector.pairs or PairwiseReachability(selector.initial, selector.relevance.banned)
        selector.pairs.seen_together = in_slice.has_reached
        return self._find(selector)

    @cached_property
    def _hopeful(self) -> Selector:
        return selector_for(self._scene, self._rules, self._goal, self._rules.relaxations, is_hopeful=True)

    def _find(self, selector: Selector) -> tuple[Status, str] | None:
        goal = self._goal
        if selector.select(goal) is not None:
            return None
        doubt, conflict = selector.doubt, selector.conflict
        if selector.relaxed_plan(goal) is None:
            return "gave_up" if doubt else "unsolvable", why_unreachable(selector, goal, doubt)
        if conflict is None or doubt:
            return None
        pair = And((conflict.first, conflict.second))
        together = "along with the rest of the goal" if selector.select(pair) else "at once"
        return "unsolvable", f"{show(pair)} cannot both hold {together}: {conflict.because}"
