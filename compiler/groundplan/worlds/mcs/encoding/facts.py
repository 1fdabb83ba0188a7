"""The scene encoding: a state as objects and facts in the predicates of the rules.

Planning starts where the *opening* ends. That is the forced steps and the wait for scripts with which every program
begins. Whatever can change is therefore read from the state after the opening.

Besides the scene's objects, the rules have *places*: the connected pieces of floor (see `places`). Finding them takes
geometry libraries that are slow to import, and judging a program needs none of it. So everything here is worked out
only when it is asked for.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import combinations, product
from math import dist
from typing import TYPE_CHECKING

from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.mcs.encoding.caveats import adrift, knocked, object_assumptions, scene_assumptions
from groundplan.worlds.mcs.encoding.rollout import Rollout, is_on_the_move
from groundplan.worlds.mcs.sim.body import STEP_UP
from groundplan.worlds.mcs.sim.placing import box_of
from groundplan.worlds.mcs.sim.relations import NEAR
from groundplan.worlds.mcs.sim.shoving import gives_way
from groundplan.worlds.mcs.sim.solids import gap
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.tables import FLAGS
from groundplan.worlds.mcs.sim.things import Thing

if TYPE_CHECKING:
    from groundplan.worlds.mcs.encoding.distances import Distances
    from groundplan.worlds.mcs.encoding.places import Places

PLACE = "place"
_EARLY_API = "the 2020 action set, which today's MCS does not run"


def scene_of(state: State) -> Scene[State]:
    encoding, goal, things = SceneEncoding(state), state.setup.goal, state.layout.things
    aliases = {"target": goal.targets[0]} if len(goal.targets) == 1 and "target" not in things else {}
    return Scene(
        state,
        encoding,
        Facts(encoding.facts, encoding.value_of),
        aliases,
        guesses=_Guesses(encoding),
        notes=(*state.setup.notes, *scene_assumptions(state)),
        no_goal_reason=goal.reason,
        api=_EARLY_API if state.action_set.is_early else None,
    )


def encoding_of(scene: Scene[State]) -> "SceneEncoding":
    """The encoding travels as the scene's `objects`, so that what it has worked out is kept."""
    return scene.objects if isinstance(scene.objects, SceneEncoding) else SceneEncoding(scene.state)


class _Guesses(Mapping[str, tuple[str, ...]]):
    """For each object, what a plan that uses it has to assume. That turns on where the opening leaves it."""

    def __init__(self, encoding: "SceneEncoding") -> None:
        self._encoding = encoding

    @cached_property
    def _by_name(self) -> dict[str, tuple[str, ...]]:
        layout = self._encoding.opening.state.layout
        return {name: found for name, it in layout.things.items() if (found := tuple(object_assumptions(layout, it)))}

    def __getitem__(self, name: str) -> tuple[str, ...]:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)


class SceneEncoding(Mapping[str, str]):
    """As a mapping, it gives the class of each object and place."""

    def __init__(self, start: State) -> None:
        self.start, self._things = start, start.layout.things
        self._classes = {AGENT: AGENT} | {name: thing.type for name, thing in self._things.items()}

    def __getitem__(self, name: str) -> str:
        is_place = name not in self._classes and name.startswith(PLACE) and name in self._place_names
        return PLACE if is_place else self._classes[name]

    def __iter__(self) -> Iterator[str]:
        yield from self._classes
        yield from self._place_names

    def __len__(self) -> int:
        return len(self._classes) + len(self._place_names)

    @cached_property
    def opening(self) -> Rollout:
        rollout = Rollout(self.start)
        rollout.wait()
        return rollout

    @property
    def hidden(self) -> list[str]:
        """The objects that are not shown when the opening ends."""
        return [name for name, placement in self.opening.state.layout.placements.items() if not placement.shown]

    @cached_property
    def still_scripted(self) -> set[str]:
        """The objects that a script goes on changing after the opening."""
        return {config.id for config, _, _ in self.opening.state.running_scripts()}

    def is_restless(self, name: str) -> bool:
        """Whether a script goes on changing the object after the opening, or moving it."""
        return name in self.still_scripted or (name in self._things and is_on_the_move(self.opening.state, name))

    @cached_property
    def adrift(self) -> dict[str, str]:
        """The objects that come to rest in some unknown place, each with why."""
        return knocked(self.start, self.opening.actions) | adrift(self.opening.state.layout)

    @cached_property
    def places(self) -> "Places":
        from groundplan.worlds.mcs.encoding.places import Places

        return Places(self.opening.state, self._place_name)

    @cached_property
    def distances(self) -> "Distances":
        from groundplan.worlds.mcs.encoding.distances import Distances

        return Distances(self.opening.state)

    @cached_property
    def _place_names(self) -> list[str]:
        """With no door, ramp or platform underfoot, only one place can be reached, and naming it takes no geometry."""
        has_ways = any(it.is_door for it in self._things.values()) or self.facts("has_ramp")
        is_plain = self.opening.state.pose.feet <= STEP_UP and not has_ways
        return [self._place_name(1)] if is_plain else list(self.places.by_name)

    def _place_name(self, number: int) -> str:
        name = f"{PLACE}.{number}"
        while name in self._classes:
            name += "_"
        return name

    def facts(self, predicate: str) -> Iterable[Fact]:
        if predicate in FLAGS:
            return [(predicate, name) for name, thing in self._things.items() if getattr(thing, predicate)]
        if test := self._test(predicate):
            return [(predicate, name) for name, thing in self._things.items() if test(thing)]
        return [(predicate, *names) for names in self._arguments(predicate)]

    def value_of(self, term: Fact) -> int:
        """A function that a user's rules add has no values here, and counts as one step."""
        return self.distances.steps(*term[1:]) if term[0] == "distance" else 1

    def _test(self, predicate: str) -> Callable[[Thing], object] | None:
        """For a predicate that states a trait of one object, the test of it."""
        tests: dict[str, Callable[[Thing], object]] = {
            "hollow": lambda it: it.relation == "inside",
            "unfixed": self._is_unfixed,
            "simulated_agent": lambda it: it.is_agent,
            "tool": lambda it: it.is_tool,
            "adrift": lambda it: it.id in self.adrift,
            "rationed": self.start.setup.is_rationed,
            "scripted": lambda it: it.config.id in self._scripted,
            "borne": lambda it: self.opening.state.layout.placements[it.id].bearer,
            "present": lambda it: (now := self.opening.state.layout.placements[it.id]).shown and not now.bearer,
        }
        return tests.get(predicate)

    @cached_property
    def _scripted(self) -> set[str]:
        """The objects that have a script, that get a lid from one, or that the opening changes in some other way."""
        scripts = self.start.setup.scripts
        lids = (self._things[name].config.lid_attachment for name in scripts)
        before, after = self.start.layout.placements, self.opening.state.layout.placements
        changed = (thing.config.id for name, thing in self._things.items() if before[name] != after[name])
        walkers = (name for name in self.start.setup.agents if self._things[name].config.agent_movement.sequence)
        return {*scripts, *walkers, *(lid.lid_attachment_obj_id for lid in lids if lid), *changed}

    def _is_unfixed(self, thing: Thing) -> bool:
        """Even a fixed object moves with what it rests on."""
        stack = [thing, *(self._things[name] for name in self.opening.state.layout.supports(thing.id))]
        return any(it.moveable or it.config.physics or it.config.id in self._scripted for it in stack)

    def _arguments(self, predicate: str) -> Iterable[tuple[str, ...]]:
        """For any other predicate, the arguments with which it is true."""
        match predicate:
            case "early":
                return [()] if self.start.action_set.is_early else []
            case "has_ramp":
                return [()] if any(solid.slope for solid in self.opening.state.layout.obstacles) else []
            case "has_tool":
                return [()] if any(thing.is_tool for thing in self._things.values()) else []
            case "bears":
                return [(it.bearer, name) for name, it in self.opening.state.layout.placements.items() if it.bearer]
            case "at":
                return [(AGENT,)]
            case "part_of":
                return [(name, thing.config.id) for name, thing in self._things.items() if thing.child]
            case "gate":
                return [(thing.gate, name) for name, thing in self._things.items() if thing.gate]
            case "rests_on" | "rests_in":
                placements = self.opening.state.layout.placements.items()
                relation = "on" if predicate == "rests_on" else "inside"
                return [(name, it.support) for name, it in placements if it.support and it.relation == relation]
            case "place":
                return [(name,) for name in self.places.by_name]
            case "here":
                return [(next(iter(self.places.by_name)),)]
            case "doorway" | "above" | "ramp":
                return [fact[1:] for fact in self.places.connections if fact[0] == predicate]
            case "in_reach":
                return [(name, place) for name in self._things for place in self._places_in_reach_of(name)]
            case "in_range":
                return self._tool_ranges()
            case "neighbours":
                return self._pairs_within(2 * NEAR)
            case "bridgeable":
                return self._pairs_within(self._widest_item() + 2 * self.start.action_set.next_to_gap)
            case "sooner":
                return combinations(self._tour(), 2)
            case "holding" | "open" | "closed" | "locked" | "next_to" | "on_top_of":
                return [fact[1:] for fact in self._true_facts if fact[0] == predicate]
            case "stands_near":
                figures = self.opening.state.layout.figures
                return [fact[1:] for fact in self._true_facts if fact[0] == "near" and fact[1] in figures]
        return ()

    def is_behind_something(self, name: str) -> bool:
        """Whether getting at the object takes more than a walk: a lid, an agent, a door, a ramp or a step down."""
        if name not in self._things:
            return False
        layout, places = self.opening.state.layout, list(self._places_in_reach_of(name))
        is_elsewhere = bool(places) and self._place_names[0] not in places
        return is_elsewhere or bool(layout.shut_in_by(name) or layout.shut_gate(name) or layout.placements[name].bearer)

    def are_parted(self, first: str, second: str) -> bool:
        """Whether either object can be picked up, but the way to each leads down to where the other is out of reach."""
        if len(self._place_names) == 1 or not all(name in self._things for name in (first, second)):
            return False
        if not (self._things[first].pickupable and self._things[second].pickupable):
            return False
        pairs = list(product(self._places_in_reach_of(first), self._places_in_reach_of(second)))
        return bool(pairs) and not any(self.places.leads(a, b) or self.places.leads(b, a) for a, b in pairs)

    def _places_in_reach_of(self, name: str) -> Iterable[str]:
        """What a script has yet to move may end up anywhere, so it is left to the path finder."""
        if name in self.adrift:
            return ()
        if self._awaits_script(name):
            return self.places.by_name
        return self.places.within_reach(name) if name in self.opening.state.layout.figures else ()

    def _tool_ranges(self) -> Iterator[tuple[str, str, str]]:
        """Each tool with each object that is out of reach of a place, but that the tool might fetch from there."""
        layout = self.opening.state.layout
        loose = [name for name in layout.figures if self._things[name].moveable and name not in self.adrift]
        for tool in (name for name in loose if self._things[name].is_tool):
            for name in loose:
                if name != tool and gives_way(layout, name, tool) and not layout.placements[name].support:
                    yield from ((tool, name, place) for place in self.places.within_range(name, tool))

    def _pairs_within(self, distance: float) -> Iterator[tuple[str, str]]:
        """The objects whose outlines are at most this far apart, or may be once a script has run. Both ways round."""
        layout = self.opening.state.layout
        for name in self._things:
            if name not in layout.figures or self._awaits_script(name):
                others = list(self._things)
            else:
                box, nearby = layout.figures[name].box, layout.neighbours(name, distance)
                others = [other for other in nearby if gap(box, layout.figures[other].box) <= distance]
            yield from (pair for other in others if other != name for pair in ((name, other), (other, name)))

    def _widest_item(self) -> float:
        layout = self.opening.state.layout
        return max((2 * box_of(layout, name).radius for name, it in self._things.items() if it.pickupable), default=0)

    def _awaits_script(self, name: str) -> bool:
        config = self._things[name].config
        return bool(config.triggered_by) or config.id in self.still_scripted

    @cached_property
    def _true_facts(self) -> list[Fact]:
        return list(self.opening.state.facts_about(self._things))

    def _tour(self) -> list[str]:
        """An order in which to fetch things: always the nearest one next.

        There are two such tours, both from the performer: the scene's own targets, then all else that can be picked up.
        """
        state = self.opening.state
        spots = {name: (it.box.x, it.box.z) for name, it in state.layout.figures.items()}
        targets = [name for name in state.setup.goal.targets if name in spots]
        others = [name for name in spots if state.layout.things[name].pickupable and name not in targets]
        tour: list[str] = []
        for left in targets, others:
            here = state.pose.point
            while left:
                tour.append(min((dist(here, spots[name]), name) for name in left)[1])
                left.remove(tour[-1])
                here = spots[tour[-1]]
        return tour
