"""One moment of one scene, as an immutable value."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, Literal
from groundplan.worlds.mcs.sim import placing, relations
from groundplan.worlds.mcs.sim.actions import Action, ActionSet
from groundplan.worlds.mcs.sim.body import Pose
from groundplan.worlds.mcs.sim.config import ObjectConfig, SceneConfig
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.things import Thing
from groundplan.worlds.mcs.sim.words import WORDS

_PASS = (Action("Pass"),)


class OwnGoal(Struct, frozen=True):
    """The goal that the scene config states."""

    formula: Formula | None = None
    reason: str | None = None
    """Why there is no formula."""
    watch_only: bool = False
    targets: tuple[str, ...] = ()
    pickups: int = 0
    """For a goal that latches, how many of the targets must have been picked up."""


class Setup(Struct, frozen=True):
    """What no step changes."""

    config: SceneConfig
    source: bytes
    """The JSON that `config` was read from, with the fields that it leaves out."""
    action_set: ActionSet
    ids: Mapping[str, str]
    """The id that actions give for each object, by the name that goals use. Several objects may share one."""
    names: Mapping[str, tuple[str, ...]]
    """The other way round: the objects with each id."""
    notes: tuple[str, ...]
    """What the reader had to rename or pass over."""
    goal: OwnGoal
    preview: int
    """The number of steps of the preview phase, which allows only Pass."""
    action_list: tuple[tuple[Action, ...], ...]
    """The actions that are allowed at each step after the preview."""
    scripts: Mapping[str, float]
    """The last step of each object's script, for those that have one. Parents come before what is placed in them."""
    agents: tuple[str, ...]
    lava_allowance: int
    """MCS's `steps_allowed_in_lava`: after more steps there, only EndScene remains."""

    def is_rationed(self, thing: Thing) -> bool:
        """Whether it is among the things of which only one may be opened: the others then lock."""
        config = self.config
        return thing.openable and (config.restrict_open_objects or (config.restrict_open_doors and thing.is_door))


class History(Struct, frozen=True, omit_defaults=True):
    """What the performer has done so far, as far as it bears on later steps or on the reward."""

    held: tuple[str, ...] = ()
    picked_up: tuple[str, ...] = ()
    opened: tuple[str, ...] = ()
    """What the performer has opened, in order."""
    triggered_at: int | None = None
    """The step at which an imitation scene's containers had been opened in the right order."""
    last_drop: tuple[str, int, float] | None = None
    """What it dropped last, at which step, and the height of the fall."""
    lava_steps: int = 0
    over: str = ""
    """Why only EndScene remains."""


class State(Struct, frozen=True, dict=True):
    setup: Setup
    layout: Layout
    pose: Pose
    step: int = 0
    history: History = History()

    @cached_property
    def sightings(self) -> dict[str, bool]:
        """For the objects that have been looked for in this state, whether they are in view and in reach."""
        return {}

    @property
    def action_set(self) -> ActionSet:
        return self.setup.action_set

    @property
    def last_step(self) -> int | None:
        last = self.setup.config.goal.last_step
        return last if last > 0 else None

    def name_of(self, given: str) -> str | None:
        """The object that an action means by an id. Of several with that id, it is the first that is shown."""
        names = self.setup.names.get(given, ())
        return next((name for name in names if self.layout.placements[name].shown), names[0] if names else None)

    def allowed(self, step: int) -> tuple[Action, ...]:
        """The only actions that are allowed once `step` steps have been taken. If it is empty, all are."""
        index, listed = step - self.setup.preview, self.setup.action_list
        if index < 0:
            return _PASS
        return listed[index] if index < len(listed) else ()

    def forced_actions(self) -> list[str]:
        """The steps from here on that leave no choice, with which any program must begin."""
        forced: list[str] = []
        step = self.step
        while len(allowed := self.allowed(step)) == 1 and step != self.last_step:
            forced.append(str(allowed[0]))
            step += 1
        return forced

    def running_scripts(self) -> Iterator[tuple[ObjectConfig, int, float]]:
        """The scripts with changes still to come, each with the step that it counts from and the step at which it ends.

        A script that waits for a trigger counts from the trigger, and is left out until then.
        """
        for name, last in self.setup.scripts.items():
            config = self.layout.things[name].config
            start = self.history.triggered_at if config.triggered_by else 0
            if start is not None and start + last > self.step:
                yield config, start, start + last

    def holds(self, fact: Fact) -> bool:
        word, *names = fact
        if WORDS.get(word) != len(names) or any(name not in self.layout.placements for name in names):
            return False
        if word == "holding":
            return names[0] in self.history.held
        if word == "near":
            return relations.is_near(self.layout, self.pose, names[0], self.action_set)
        if word in ("next_to", "on_top_of"):
            return fact in relations.pair_facts(self.layout, names[0], names[1], self.action_set)
        return fact in relations.own_facts(self.layout, names[0])

    def facts_about(self, names: Iterable[str]) -> dict[Fact, None]:
        """The true facts about the performer and about these objects, in a fixed order."""
        return dict.fromkeys([*self.performer_facts, *relations.facts_about(self.layout, names, self.action_set)])

    @cached_property
    def performer_facts(self) -> list[Fact]:
        layout, pose, action_set = self.layout, self.pose, self.action_set
        nearby = (*layout.around(pose.x, pose.z).names, *layout.carried)
        near = [("near", name) for name in nearby if relations.is_near(layout, pose, name, action_set)]
        return [*(("holding", name) for name in self.history.held), *near]

    @property
    def reward(self) -> float:
        """MCS's reward for the scene's own goal: 0 or 1 in the early set, a running total in the latest."""
        goal = self.setup.goal
        if isinstance(goal.formula, Literal):
            achieved = self.holds(goal.formula.fact)
        else:
            achieved = 0 < goal.pickups <= sum(name in self.history.picked_up for name in goal.targets)
        if self.action_set.is_early:
            return float(achieved)
        total = 1 - 0.001 * max(self.step - 1, 0) if achieved else -0.001 * self.step - 100 * self.history.lava_steps
        return round(total, 3)

    def with_in_hand(self, name: str) -> "State":
        held, picked_up = self.history.held, self.history.picked_up
        history = replace(self.history, held=(*held, name), picked_up=tuple(dict.fromkeys((*picked_up, name))))
        return replace(self, layout=placing.lifted(self.layout, name), history=history)

    def with_released(self, name: str, layout: Layout) -> "State":
        """With the object out of the hand. `layout` has it where it was set down."""
        held = tuple(other for other in self.history.held if other != name)
        return replace(self, layout=layout, history=replace(self.history, held=held))
