"""One moment of one scene, as an immutable value."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import Formula, Literal
from groundplan.worlds.mcs.sim import placing, relations
from groundplan.worlds.mcs.sim.actions import Action, ActionSet
from groundplan.worlds.mcs.sim.body import Pose
from groundplan.worlds.mcs.sim.config import ObjectConfig, SceneConfig
from groundplan.worlds.mcs.sim.goals import OwnGoal
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.starts import poses_around
from groundplan.worlds.mcs.sim.things import Placement
from groundplan.worlds.mcs.sim.words import WORDS

RUN_KEY = "groundplanRun"
"""The key of a scene document that holds what a scene config cannot say."""
_PASS = (Action("Pass"),)


class Setting(Struct, frozen=True):
    """What no step changes."""

    config: SceneConfig
    action_set: ActionSet
    objects: Mapping[str, str]
    ids: Mapping[str, str]
    """The name that goals use for each id that an action may give."""
    goal: OwnGoal
    preview: int
    action_list: tuple[tuple[Action, ...], ...]
    scripts: tuple[tuple[ObjectConfig, float], ...]
    """Each object that has a script, with the last step of it."""
    guesses: Mapping[str, tuple[str, ...]]
    notes: tuple[str, ...]
    lava_allowance: int = 0
    """MCS's `steps_allowed_in_lava`: after more steps there, only EndScene remains."""


class Progress(Struct, frozen=True, omit_defaults=True):
    held: tuple[str, ...] = ()
    picked_up: tuple[str, ...] = ()
    opened: tuple[str, ...] = ()
    """What the performer has opened, in order."""
    triggered_at: int | None = None
    """The step at which an imitation scene's containers had been opened in the right order."""
    lava_steps: int = 0
    over: str = ""
    """Why only EndScene remains."""


class SavedRun(Struct, frozen=True):
    action_set: str
    step: int
    pose: Pose
    progress: Progress
    places: dict[str, Placement]


class State(Struct, frozen=True):
    setting: Setting
    source: bytes
    """The scene config that was read, with every field."""
    layout: Layout
    pose: Pose
    step: int = 0
    progress: Progress = Progress()

    @property
    def objects(self) -> Mapping[str, str]:
        return self.setting.objects

    @property
    def action_set(self) -> ActionSet:
        return self.setting.action_set

    @property
    def goal(self) -> Formula | None:
        return self.setting.goal.formula

    @property
    def no_goal_reason(self) -> str | None:
        return self.setting.goal.reason

    @property
    def last_step(self) -> int | None:
        last = self.setting.config.goal.last_step
        return last if last > 0 else None

    def native_id(self, name: str) -> str:
        """The id by which actions address the object."""
        return next(native for native, known in self.setting.ids.items() if known == name)

    def allowed(self, step: int) -> tuple[Action, ...]:
        """The only actions that may follow `step` steps; none means any."""
        index, listed = step - self.setting.preview, self.setting.action_list
        return _PASS if index < 0 else listed[index] if index < len(listed) else ()

    def forced_actions(self) -> list[str]:
        """The steps from here on that leave no choice, with which any program must begin."""
        forced: list[str] = []
        step = self.step
        while len(allowed := self.allowed(step)) == 1 and step != self.last_step:
            forced.append(str(allowed[0]))
            step += 1
        return forced

    def holds(self, fact: Fact) -> bool:
        word, *names = fact
        if WORDS.get(word) != len(names) or any(name not in self.layout.places for name in names):
            return False
        if word == "holding":
            return names[0] in self.progress.held
        if word == "near":
            return relations.is_near(self.layout, self.pose, names[0], self.action_set)
        if word in ("next_to", "on_top_of"):
            return fact in relations.pair_facts(self.layout, names[0], names[1], self.action_set)
        return fact in relations.own_facts(self.layout, names[0])

    def facts_about(self, names: Iterable[str]) -> dict[Fact, None]:
        """The true facts about the performer and about these objects, in a fixed order."""
        facts: list[Fact] = [("holding", name) for name in self.progress.held]
        facts += relations.near_facts(self.layout, self.pose, self.action_set)
        if names:
            facts += relations.facts_about(self.layout, names, self.action_set)
        return dict.fromkeys(facts)

    @property
    def reward(self) -> float:
        """MCS's reward for the scene's own goal: 0 or 1 in the early set, a running total in the latest."""
        goal = self.setting.goal
        if isinstance(goal.formula, Literal):
            achieved = self.holds(goal.formula.fact)
        else:
            achieved = 0 < goal.pickups <= sum(name in self.progress.picked_up for name in goal.targets)
        if self.action_set.is_early:
            return float(achieved)
        total = 1 - 0.001 * max(self.step - 1, 0) if achieved else -0.001 * self.step - 100 * self.progress.lava_steps
        return round(total, 3)

    def to_document(self) -> dict[str, Any]:
        """A scene config that reads back as this state. MCS itself sees the poses, lids and locks."""
        document: dict[str, Any] = json.loads(self.source)
        pose, places = self.pose, self.layout.places
        document["performerStart"] = {
            "position": {"x": pose.x, "y": pose.feet, "z": pose.z},
            "rotation": {"x": pose.tilt, "y": pose.heading},
        }
        scripted = {config.id for config, _ in self.setting.scripts}
        for raw, config in zip(document.get("objects") or (), self.setting.config.objects, strict=True):
            place = places[config.id]
            if self.layout.things[config.id].openable:
                raw.update(opened=place.opened, locked=place.locked)
            if place.in_room and config.id not in scripted and not config.moves + config.rotates + config.resizes:
                parts = {"position": place.position, "rotation": place.rotation, "scale": place.scale}
                raw["shows"] = [{"stepBegin": 0} | {k: dict(zip("xyz", v, strict=True)) for k, v in parts.items()}]
                raw.pop("locationParent", None)
                raw.pop("nullParent", None)
        run = SavedRun(self.action_set.name, self.step, pose, self.progress, dict(places))
        document[RUN_KEY] = msgspec.json.decode(msgspec.json.encode(run))
        return document

    def edited(self, added: Iterable[Fact], removed: Iterable[Fact]) -> "State":
        state = self
        for fact, value in [*((fact, False) for fact in removed), *((fact, True) for fact in added)]:
            if WORDS.get(fact[0]) != len(fact) - 1:
                raise InputError(f"{show_fact(fact)} is not a fact of MCS{suggest(fact[0], WORDS)}")
            for name in fact[1:]:
                if name not in self.layout.places:
                    raise InputError(f"{show_fact(fact)}: no object {name!r}{suggest(name, self.layout.places)}")
            if state.holds(fact) != value:
                changed = state._with(fact, value)
                if changed is None or changed.holds(fact) != value:
                    raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()} in this scene")
                state = changed
        return state

    def _with(self, fact: Fact, value: bool) -> "State | None":
        word, name, layout, held = fact[0], fact[1], self.layout, self.progress.held
        thing, place = layout.things[name], layout.places[name]
        if word in ("open", "closed") and thing.openable:
            return replace(self, layout=placing.with_opened(layout, name, (word == "open") == value))
        if word == "locked" and thing.openable:
            return replace(self, layout=layout.changed({name: replace(place, locked=value)}))
        if word == "near" and value and name in layout.figures:
            poses = poses_around(layout, layout.figures[name].box, self.pose.tilt)
            pose = next((it for it in poses if relations.is_near(layout, it, name, self.action_set)), None)
            return replace(self, pose=pose) if pose else None
        if word not in ("holding", "on", "inside") or not (thing.moveable and place.shown):
            return None
        if word == "holding" and value:
            if not thing.pickupable or (held and self.action_set.is_early):
                return None
            return self.with_in_hand(name)
        layout = placing.lifted(layout, name)
        if not value:
            return self.with_released(name, placing.dropped(layout, name, self.pose, self.action_set.eye_height))
        if fact[2] not in layout.figures or not layout.things[fact[2]].receptacle:
            return None
        put = placing.placed(layout, name, fact[2], None)
        return self.with_released(name, put) if put else None

    def with_in_hand(self, name: str) -> "State":
        held, picked_up = self.progress.held, self.progress.picked_up
        progress = replace(self.progress, held=(*held, name), picked_up=tuple(dict.fromkeys((*picked_up, name))))
        return replace(self, layout=placing.lifted(self.layout, name), progress=progress)

    def with_released(self, name: str, layout: Layout) -> "State":
        held = tuple(other for other in self.progress.held if other != name)
        return replace(self, layout=layout, progress=replace(self.progress, held=held))
