"""The searcher: an expert that acts only on what its agent has seen.

The usual expert is an oracle, which walks straight to an egg that is shut in a fridge. An agent cannot imitate that.
The searcher chooses each step from the world's `Belief` alone, by determinization and replanning:

1. If the goal can be reached with the objects that have been seen, follow a plan for that.
2. Otherwise suppose that each unseen object is in its likeliest place, and follow a plan for that scene. Where the plan
   would handle an unseen object, look in the supposed place instead.
3. If that scene has no plan either, look in some place that has not been searched.

It ends, because it changes course only on learning something, and a scene has only so much to learn. A plan is kept for
as long as it would still reach the goal, a place is searched to the end, and a refuted supposition is never made again.
It is not complete where a step taken on a wrong supposition cannot be undone, so its failure alone is no proof.

It is honest because the true state is used for two things only: to be stepped, and to say when the goal is met. A game
tells its player both.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from groundplan.errors import InputError
from groundplan.goals.progress import is_met
from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact
from groundplan.model.formula import FALSE, Did, Formula, Literal, literals, rewrite, terms
from groundplan.model.program import NativeAction, Program
from groundplan.model.results import Result
from groundplan.runtime.budget import Stop, current_budget
from groundplan.validation.gate import validated
from groundplan.validation.replay import Run
from groundplan.worlds.beliefs import Belief, TracksBeliefs

Plan = Callable[[Instance], Result]


def search_for_goal(instance: Instance, simulator: str, plan: Plan) -> Result:
    """The searcher's whole run, as a validated program. `plan` is the oracle, and is given only believed scenes."""
    if not isinstance(instance.world, TracksBeliefs):
        raise InputError(f"{instance.world.name} has no searcher: its states do not remember what the agent has seen")
    instance.required_goal()
    searcher, run = _Searcher(instance.world, plan), Run(instance, "builtin")
    while not run.progress.is_met():
        if current_budget().seconds_left <= 0:
            return Result(status="gave_up", reason=Stop.TIME)
        belief = instance.world.belief(run.simulator.snapshot())
        step = searcher.next_step(replace(instance.at(belief.known), goal=run.progress.remaining()), belief)
        if step is None:
            return _without_program(plan(instance))
        if not run.step(step).ok:
            break  # the world's belief was wrong, and the gate says so
    return validated(instance, Program(run.actions, searcher.assumptions), simulator, searcher.planner).result


def _without_program(oracle: Result) -> Result:
    """Once the search has failed, the oracle may say why."""
    if oracle.actions is None:
        return oracle
    reason = "the searcher has looked wherever it may and knows of no plan, though the oracle has one"
    return Result(status="gave_up", reason=reason, planner=oracle.planner)


class _Searcher:
    """It is never given the true state. `known` has the belief's state, and what is left of the goal."""

    def __init__(self, world: TracksBeliefs[Any], plan: Plan) -> None:
        self._world, self._plan = world, plan
        self._steps: Sequence[NativeAction] = ()
        """What is left of the last plan."""
        self._searching: str | None = None
        """The place that it last set out to search."""
        self._refuted: set[Fact] = set()
        self._forbidden: set[str] = set()
        """The places that cannot be searched without a step that the goal bans."""
        self.planner: str | None = None
        self.assumptions: list[str] = []

    def next_step(self, known: Instance, belief: Belief[Any]) -> NativeAction | None:
        goal, unseen = known.required_goal(), belief.guesses.keys()
        # The places that are left, first those for the goal's own objects.
        names = [*(name for name in terms(goal) if name in unseen), *unseen]
        places = dict.fromkeys(guess[-1] for name in names for guess in belief.guesses[name])
        if self._searching in places and (step := self._step_to_search(known, self._searching)):
            return step

        # 1. Plan with what has been seen.
        if _without_objects(goal, unseen) != FALSE and self._has_plan_for(known):
            return self._take_planned_step()

        # 2. Plan on a supposition.
        guesses = self._likeliest(known, belief)
        supposed = known.at(known.world.edited(belief.known, guesses.values(), []))
        if guesses and self._has_plan_for(supposed):
            events = supposed.simulator("builtin").step(self._steps[0]).events
            handled = [name for event in events for name in event[1:] if name in unseen]
            if not handled:
                return self._take_planned_step()
            if step := self._step_to_search(known, guesses[handled[0]][-1]):
                return step

        # 3. Look anywhere.
        return next(filter(None, (self._step_to_search(known, place) for place in places)), None)

    def _has_plan_for(self, believed: Instance) -> bool:
        """Keeps the last plan if it would do, and otherwise asks for another."""
        if self._steps and Run(believed, "builtin").play(self._steps).verdict().passed:
            return True
        result = self._plan(believed)
        if result.actions:
            self._steps, self.planner = result.actions, result.planner
            self.assumptions += result.assumptions
        return bool(result.actions)

    def _take_planned_step(self) -> NativeAction:
        step, *self._steps = self._steps
        return step

    def _likeliest(self, known: Instance, belief: Belief[Any]) -> Mapping[str, Fact]:
        """A place for each unseen object that has any left. The goal is known not to be met, which rules some out."""
        goal, holds = known.required_goal(), known.simulator("builtin").holds
        in_goal = {leaf.fact for leaf in literals(goal)}
        likeliest: dict[str, Fact] = {}

        def would_meet_goal(guess: Fact) -> bool:
            supposed = {guess, *likeliest.values()}
            return is_met(goal, lambda fact: fact in supposed or holds(fact))

        for name, guesses in belief.guesses.items():
            for guess in guesses:
                if guess in in_goal and would_meet_goal(guess):
                    self._refuted.add(guess)
                if guess not in self._refuted and guess[-1] not in self._forbidden:
                    likeliest[name] = guess
                    break
        return likeliest

    def _step_to_search(self, known: Instance, place: str) -> NativeAction | None:
        if place in self._forbidden:
            return None
        step = self._world.step_to_search(known.scene.state, place)
        if Run(known, "builtin").play([step]).progress.remaining() == FALSE:
            self._forbidden.add(place)
            return None
        self._searching = place
        return step


def _without_objects(goal: Formula, names: Collection[str]) -> Formula:
    """The goal, if nothing could be made true of these objects. This spares the planner most hopeless calls."""

    def value(leaf: Literal | Did) -> Formula:
        return FALSE if leaf.positive and any(name in names for name in terms(leaf)) else leaf

    return rewrite(goal, value)
