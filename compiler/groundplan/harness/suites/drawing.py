"""Draws a task of a given size from a family, and constructs its plan along with it.

A task's size is its number of subgoals. They are added one at a time. Each is kept only if the plan so far can be
extended to meet it, with the others still met. So the finished task has a plan by construction.

A scene has only so many objects, and room for only so many in one place. When no further subgoal fits, those so far
become a stage, and the next stage (`A then B`) uses the objects again. So a scene sets no limit to the size.
"""

import fnmatch
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import NamedTuple

from groundplan.errors import InputError, suggest
from groundplan.goals.language import MAX_STAGES
from groundplan.goals.progress import is_met
from groundplan.harness.suites.families import Family, Slot, Template, filled
from groundplan.instances.instance import Instance
from groundplan.model.facts import show_name
from groundplan.model.formula import TRUE, Formula, all_of, in_order, show
from groundplan.model.program import NativeAction
from groundplan.model.scene import AGENT
from groundplan.options import Settings
from groundplan.planning.construction import construct
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.planning.widening import WideningSearch
from groundplan.validation.replay import Run

Picks = dict[str, str]
"""The object in each slot."""

_DRAWS_PER_SUBGOAL = 200
_SEARCHES_PER_SUBGOAL = 6
_LONGEST_CHAIN = MAX_STAGES // 2


class Drawn(NamedTuple):
    changes: list[str]
    goal: str
    witness: list[NativeAction]


@dataclass
class _Draft:
    """A task that is being drawn."""

    here: Instance
    """The state that the plan so far ends in."""
    shared: Picks
    changes: list[str] = field(default_factory=list)
    stages: list[Formula] = field(default_factory=list)
    subgoals: dict[str, Formula] = field(default_factory=dict)
    """Those of the present stage, by the object in their first slot."""
    program: list[NativeAction] = field(default_factory=list)
    handled: set[str] = field(default_factory=set)
    """The objects that the plan has acted on. Their start can no longer be changed."""


class TaskDrawer:
    """Draws tasks on one scene. No draw depends on the order of a set, or on the clock."""

    def __init__(self, instance: Instance, settings: Settings) -> None:
        self._instance, self._rules = instance, instance.rules(settings)
        self._search = WideningSearch(self._rules, Settings(planner="auto:quick"), Policy(most_slices=QUICK_SLICES))
        self._absent = {AGENT, *instance.world.absent(instance.scene)}
        self._candidates_by_slot: dict[Slot, list[str]] = {}

    def lack(self, family: Family) -> str | None:
        """Names a slot that no object fills, if the scene does not suit the family."""
        needed = [family.shared] if any(map(self._can_fill, family.subgoals)) else [family.shared, *family.subgoals]
        for slot in (slot for template in needed for slot in template.slots if not self._candidates(slot)):
            return f"{slot.place}: no object fills {{{slot.name}}}"
        return None

    def draw(self, family: Family, size: int, rng: Random) -> Drawn | None:
        """None if the objects drawn do not go together."""
        shared = self._pick(family.shared, {}, rng)
        if shared is None:
            return None
        draft = _Draft(self._instance, shared)
        if not self._extend(draft, self._facts(family.shared.start, shared, family.shared), TRUE):
            return None
        for _ in range(size):
            if len(draft.subgoals) != family.per_stage and self._add_subgoal(draft, family, rng):
                continue
            if not (draft.subgoals and self._end_stage(draft, family) and self._add_subgoal(draft, family, rng)):
                return None
        if not self._end_stage(draft, family):
            return None

        # A subgoal's start facts were made true in the middle of the plan. Here they are true from the start.
        goal = show(_in_stages(draft.stages))
        task = self._instance.changed(draft.changes).with_goal(goal, family.shared.place)
        is_witnessed = Run(task, "builtin").play(draft.program).verdict().passed
        return Drawn(draft.changes, goal, draft.program) if is_witnessed else None

    def _add_subgoal(self, draft: _Draft, family: Family, rng: Random) -> bool:
        for subject, start, subgoal in islice(self._offers(draft, family, rng), _SEARCHES_PER_SUBGOAL):
            if self._extend(draft, start, all_of([*draft.subgoals.values(), subgoal])):
                draft.subgoals[subject] = subgoal
                return True
        return False

    def _offers(self, draft: _Draft, family: Family, rng: Random) -> Iterator[tuple[str, list[str], Formula]]:
        """Subgoals that are yet to be met, each with its first object and its start facts."""
        templates = list(filter(self._can_fill, family.subgoals))
        for template in rng.choices(templates, k=_DRAWS_PER_SUBGOAL):
            picks = self._pick(template, draft.shared, rng)
            if picks is None or (subject := picks[template.slots[0].name]) in draft.subgoals:
                continue
            start = [] if subject in draft.handled else self._facts(template.start, picks, template)
            subgoal, here = self._goal(template, picks), _changed(draft.here, start)
            if here and not is_met(subgoal, here.simulator("builtin").holds):
                yield subject, start, subgoal

    def _end_stage(self, draft: _Draft, family: Family) -> bool:
        stage = all_of([*draft.subgoals.values(), self._goal(family.shared, draft.shared)])
        draft.stages.append(stage)
        draft.subgoals = {}
        return self._extend(draft, [], stage)

    def _extend(self, draft: _Draft, start: list[str], goal: Formula) -> bool:
        """Makes the start facts true, and plans on to the goal. If either fails, the draft stays as it was."""
        here = _changed(draft.here, start)
        built = construct(replace(here, goal=goal), self._search) if here else None
        if built is None:
            return False
        draft.here = built.end()
        draft.changes += [fact for fact in start if fact not in draft.changes]
        draft.program += built.program
        draft.handled.update(name for action in built.plan for name in action[1:])
        return True

    def _facts(self, texts: Sequence[str], picks: Picks, template: Template) -> list[str]:
        facts = filled(texts, {slot: show_name(name) for slot, name in picks.items()})
        for fact in facts:  # a misspelling is the family's fault, where a contradiction is bad luck
            self._instance.read_text(fact, template.place)
        return facts

    def _goal(self, template: Template, picks: Picks) -> Formula:
        return all_of(
            self._instance.read_text(text, template.place) for text in self._facts(template.goal, picks, template)
        )

    def _pick(self, template: Template, outer: Picks, rng: Random) -> Picks | None:
        """Fills the slots in order, with no object twice."""
        picks, facts = dict(outer), self._instance.scene.facts
        for slot in template.slots:
            names = [name for name in self._candidates(slot) if name not in picks.values()]
            if slot.where:
                predicate, *terms = slot.where
                bindings = {name: picks | {slot.name: name} for name in names}
                names = [name for name in names if (predicate, *map(bindings[name].get, terms, terms)) in facts]
            if not names:
                return None
            picks[slot.name] = rng.choice(names)
        return picks

    def _can_fill(self, template: Template) -> bool:
        return all(map(self._candidates, template.slots))

    def _candidates(self, slot: Slot) -> list[str]:
        """The objects that meet those of the slot's conditions that depend on no other slot."""
        if slot not in self._candidates_by_slot:
            scene = self._instance.scene
            pattern = re.compile("|".join(map(fnmatch.translate, slot.classes or ["*"])), re.IGNORECASE)
            names = sorted(name for name, kind in scene.objects.items() if pattern.match(kind))
            for condition in slot.has:
                predicate = self._predicate(condition.removeprefix("not "), 1, slot)
                names = [name for name in names if ((predicate, name) in scene.facts) == (predicate == condition)]
            if slot.where:
                self._predicate(slot.where[0], len(slot.where) - 1, slot)
            self._candidates_by_slot[slot] = [name for name in names if name not in self._absent]
        return self._candidates_by_slot[slot]

    def _predicate(self, name: str, arity: int, slot: Slot) -> str:
        known = [each for each, parameters in self._rules.predicates.items() if len(parameters) == arity]
        if name not in known:
            raise InputError(
                f"{slot.place}: the rules have no predicate {name!r} of {arity} object(s){suggest(name, known)}"
            )
        return name


def _changed(instance: Instance, facts: list[str]) -> Instance | None:
    try:
        return instance.changed(facts)
    except InputError:
        return None


def _in_stages(stages: Sequence[Formula]) -> Formula:
    """The goal language limits the length of a chain of stages. More make several chains, and the last is final."""
    chains = [list(stages[first : first + _LONGEST_CHAIN]) for first in range(0, len(stages), _LONGEST_CHAIN)]
    return all_of([*(in_order([*chain, TRUE]) for chain in chains[:-1]), in_order(chains[-1])])
