"""A scene as facts in the predicates of the rules. Its geometry is worked out only if a rule asks."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import combinations
from math import dist
from typing import TYPE_CHECKING

from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import Scene
from groundplan.worlds.mcs.encoding.rollout import Rehearsal, script_ends
from groundplan.worlds.mcs.sim.body import STEP_UP
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.things import Thing

if TYPE_CHECKING:
    from groundplan.worlds.mcs.encoding.places import Places

PLACE = "place"


def scene_of(state: State) -> Scene[State]:
    survey, setting = Survey(state), state.setting
    aliases = {"target": setting.goal.targets[0]} if len(setting.goal.targets) == 1 else {}
    aliases = {alias: name for alias, name in aliases.items() if alias not in state.objects}
    return Scene(state, survey, Facts(survey.facts), aliases, setting.guesses, setting.notes, state.no_goal_reason)


def survey_of(scene: Scene[State]) -> "Survey":
    return scene.objects if isinstance(scene.objects, Survey) else Survey(scene.state)


def relation_of(state: State, receptacle: str) -> str:
    """Whether what is put there is "on" or "inside" it."""
    areas = state.layout.things[receptacle].form.areas
    child = state.layout.things[receptacle].child
    return child.area.relation if child else areas[0].relation if areas else "on"


class Survey(Mapping[str, str]):
    """The scene once its opening has played out. As a mapping, the class of each object and place."""

    def __init__(self, start: State) -> None:
        self._start = start

    def __getitem__(self, name: str) -> str:
        if name in self._start.objects:
            return self._start.objects[name]
        if name.startswith(PLACE) and name in self._place_names:
            return PLACE
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        yield from self._start.objects
        yield from self._place_names

    def __len__(self) -> int:
        return len(self._start.objects) + len(self._place_names)

    @cached_property
    def opening(self) -> Rehearsal:
        """The forced steps and the wait with which every program begins."""
        rehearsal = Rehearsal(self._start)
        rehearsal.wait()
        return rehearsal

    @cached_property
    def places(self) -> "Places":
        from groundplan.worlds.mcs.encoding.places import Places

        return Places(self.opening.state, self._place_name)

    @cached_property
    def _place_names(self) -> list[str]:
        """With no door and no platform underfoot there is one, so reading a goal needs no geometry."""
        state = self.opening.state
        is_plain = state.pose.feet <= STEP_UP and not any(thing.is_door for thing in state.layout.things.values())
        return [self._place_name(1)] if is_plain else list(self.places.by_name)

    def _place_name(self, number: int) -> str:
        name = f"{PLACE}.{number}"
        while name in self._start.objects:
            name += "_"
        return name

    def facts(self, predicate: str) -> Iterable[Fact]:
        if predicate in ("moveable", "pickupable", "receptacle", "openable"):
            return [(predicate, name) for name, it in self._start.layout.things.items() if getattr(it, predicate)]
        if test := self._test(predicate):
            return [(predicate, name) for name, thing in self._start.layout.things.items() if test(thing)]
        return [(predicate, *names) for names in self._tuples(predicate)]

    def _test(self, predicate: str) -> Callable[[Thing], object] | None:
        start = self._start
        config, scripted = start.setting.config, {config.id for config, _ in start.setting.scripts}
        tests: dict[str, Callable[[Thing], object]] = {
            "hollow": lambda it: relation_of(start, it.id) == "inside",
            "unfixed": lambda it: it.moveable or it.config.physics or it.config.id in scripted,
            "simulated_agent": lambda it: it.is_agent,
            "rationed": lambda it: (
                it.openable and (config.restrict_open_objects or (config.restrict_open_doors and it.is_door))
            ),
            "scripted": lambda it: it.config.id in scripted or (scripted and it.type == "separate_container"),
            "borne": lambda it: self.opening.state.layout.places[it.id].bearer,
            "present": lambda it: (place := self.opening.state.layout.places[it.id]).shown and not place.bearer,
        }
        return tests.get(predicate)

    def _tuples(self, predicate: str) -> Iterable[tuple[str, ...]]:
        things = self._start.layout.things
        match predicate:
            case "early":
                return [()] if self._start.action_set.is_early else []
            case "part_of":
                return [(name, thing.config.id) for name, thing in things.items() if thing.child]
            case "gate":
                return [(thing.gate, name) for name, thing in things.items() if thing.gate]
            case "rests_on" | "rests_in":
                places = self.opening.state.layout.places.items()
                relation = "on" if predicate == "rests_on" else "inside"
                return [(name, it.support) for name, it in places if it.support and it.relation == relation]
            case "place":
                return [(name,) for name in self.places.by_name]
            case "here":
                return [(next(iter(self.places.by_name)),)]
            case "doorway" | "above":
                return [fact[1:] for fact in self.places.connections if fact[0] == predicate]
            case "in_reach":
                figures = self.opening.state.layout.figures
                return [(name, place) for name in figures for place in self.places.within_reach(name)]
            case "sooner":
                return combinations(self._tour(), 2)
            case "holding" | "open" | "closed" | "locked" | "next_to" | "on_top_of":
                return [fact[1:] for fact in self._true_facts if fact[0] == predicate]
            case "stands_near":
                figures = self.opening.state.layout.figures
                return [fact[1:] for fact in self._true_facts if fact[0] == "near" and fact[1] in figures]
        return ()

    @cached_property
    def restless(self) -> set[str]:
        """The objects that a script goes on changing after the opening."""
        return set(script_ends(self.opening.state))

    @cached_property
    def _true_facts(self) -> list[Fact]:
        state = self.opening.state
        return list(state.facts_about(state.layout.places))

    def _tour(self) -> list[str]:
        """What can be picked up, each the nearest to the last; the scene's own targets come first."""
        state = self.opening.state
        spots = {name: (it.box.x, it.box.z) for name, it in state.layout.figures.items()}
        targets = [name for name in state.setting.goal.targets if name in spots]
        others = [name for name in spots if state.layout.things[name].pickupable and name not in targets]
        tour: list[str] = []
        for left in targets, others:
            here = state.pose.x, state.pose.z
            while left:
                tour.append(min((dist(here, spots[name]), name) for name in left)[1])
                left.remove(tour[-1])
                here = spots[tour[-1]]
        return tour
