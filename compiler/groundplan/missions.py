"""Reads what a user gives as a scene, a goal and a program."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from groundplan.errors import InputError, suggest
from groundplan.files import Document
from groundplan.goals.language import read_goal_text
from groundplan.model.facts import Fact
from groundplan.model.formula import Did, Formula, Literal, Or, all_of, conjuncts, negate
from groundplan.model.program import NativeAction
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.resources import SCENES
from groundplan.settings import PathLike, Settings
from groundplan.worlds import detect_world, listings, open_world
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.world import Entry, World

SceneSource: TypeAlias = PathLike | Mapping[str, Any] | Sequence[Any]
GoalSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]
ProgramSource: TypeAlias = PathLike | Sequence[NativeAction]

logger = logging.getLogger("groundplan")


@dataclass(frozen=True)
class Mission:
    """A scene, and a goal if there is one."""

    world: World[Any]
    scene: Scene[Any]
    goal: Formula | None = None
    key: str | None = None
    own_goal: Callable[[], object] = lambda: None

    def simulator(self, name: str) -> Simulator[Any]:
        if name not in self.world.simulators:
            known = ", ".join(self.world.simulators)
            raise InputError(f"{self.world.name} has no simulator {name!r} that runs here; it has: {known}")
        return self.world.simulators[name](self.scene.state)

    def at(self, state: object) -> "Mission":
        return replace(self, scene=self.world.scene(state))

    def with_goal(self, goal: object, place: str = "goal") -> "Mission":
        """With text, a goal file or one of the world's own goals. None asks for the scene's own, if any."""
        if goal is None:
            goal, place = self.own_goal(), "the scene's goal"
        elif isinstance(goal, os.PathLike):
            document = Document.read(goal)
            is_json = _is_json_goal(document)
            goal, place = document.json if is_json else document.text, document.place
        elif isinstance(goal, str) and goal.lstrip()[:1] in ("{", "["):
            goal = Document(place, goal.encode(errors="replace")).json
        elif not isinstance(goal, str | Formula):
            goal = Document.of(goal, place).json
        if isinstance(goal, dict) and isinstance(goal.get("goal"), str):
            goal = goal["goal"]
        if isinstance(goal, list) and goal and all(isinstance(part, str) for part in goal):
            goal = " and ".join(f"({part})" for part in goal)
        if goal is None or isinstance(goal, Formula):
            return replace(self, goal=goal)
        if isinstance(goal, str):
            return replace(self, goal=self.read_text(goal, place))
        scene, formula = self.world.read_goal(goal, self.scene, place)
        return replace(self, scene=scene, goal=formula)

    def read_text(self, text: str, place: str) -> Formula:
        return read_goal_text(text, self.scene, self.world.vocabulary, place)

    def avoiding(self, actions: Sequence[str]) -> "Mission":
        """With a goal that also forbids these actions, such as `grab(lime.31)`. A class forbids every instance."""
        if self.goal is None or not actions:
            return self
        bans: list[Formula] = []
        for text in actions:
            verb, _, objects = text.strip().removesuffix(")").partition("(")
            done = self.read_text(f"did({verb}{', ' * bool(objects.strip())}{objects})", f"--avoid {text!r}")
            bans += map(negate, _alternatives(done))
        return replace(self, goal=all_of([self.goal, *bans]))

    def changed(self, changes: object) -> "Mission":
        """With edits to the start state: `{"add": [facts], "remove": [facts]}`, or a list of facts to add."""
        if not changes:
            return self
        if isinstance(changes, list | str):
            changes = {"add": changes}
        if not isinstance(changes, dict) or not changes.keys() <= {"add", "remove"}:
            raise InputError('changes: expected {"add": [facts], "remove": [facts]}')
        facts: dict[bool, list[Fact]] = {True: [], False: []}
        for key, texts in changes.items():
            for index, text in enumerate(texts if isinstance(texts, list) else [texts]):
                place = f"changes.{key}[{index}]"
                for part in conjuncts(self.read_text(str(text), place)):
                    if not isinstance(part, Literal):
                        raise InputError(f"{place}: expected a fact about instances, such as open(fridge.5)")
                    facts[part.positive == (key == "add")].append(part.fact)
        return self.at(self.world.edited(self.scene.state, facts[True], facts[False]))

    def read_program(self, program: ProgramSource) -> Sequence[NativeAction]:
        if isinstance(program, str | os.PathLike):
            return self.world.read_attempt(program_document(program), self.scene, self.goal)
        return self.read_actions(program)

    def read_actions(self, actions: object) -> Sequence[NativeAction]:
        """A list of native actions, or the text of a program."""
        if isinstance(actions, list | tuple):
            return self.world.read_attempt(list(actions), self.scene, self.goal)
        document = (
            Document("actions", actions.encode(errors="replace"))
            if isinstance(actions, str)
            else Document.of(actions, "actions")
        )
        return self.world.read_attempt(document, self.scene, self.goal)

    def after(self, program: ProgramSource | None) -> "Mission":
        """From the state that the program leads to. Its steps do not count toward the goal."""
        if program is None:
            return self
        simulator = self.simulator("builtin")
        for number, action in enumerate(self.read_program(program), 1):
            if not (outcome := simulator.step(action)).ok:
                raise InputError(f"the program to start after fails at step {number}: {outcome.reason}")
        return self.at(simulator.snapshot())

    def rules(self, settings: Settings) -> RuleSet:
        world, bundled = type(self.world), tuple(self.world.rule_files())
        rules = _rules(world, bundled, settings.rules)
        if settings.rules:
            for kind in sorted(rules.classes - _rules(world, bundled, ()).classes - self.scene.instances.keys()):
                _warn_once(
                    f"the rules name the class {kind!r}, which the scene lacks{suggest(kind, self.scene.instances)}"
                )
        return rules


def _alternatives(formula: Formula) -> list[Formula]:
    return list(formula.parts) if isinstance(formula, Or) else [formula] if isinstance(formula, Did) else []


def _is_json_goal(document: Document) -> bool:
    """Or meant as JSON, in which case the JSON reader has the better message."""
    text = document.text.strip()
    return text.startswith(("{", "[", "//", "/*", "```")) or (text.startswith('"') and text.endswith('"'))


@lru_cache(maxsize=64)
def _warn_once(message: str) -> None:
    logger.warning("%s", message)


@lru_cache(maxsize=16)
def _rules(world: type[World[Any]], bundled: tuple[Path, ...], users: tuple[Document, ...]) -> RuleSet:
    from groundplan.rules import load_rules

    return load_rules(world.name, world.vocabulary, [Document.read(path) for path in bundled], users)


def locate(source: PathLike) -> tuple[Path, str | None]:
    """The file that a name means, and what follows its `#`. A missing file may be one of the bundled scenes."""
    name, _, selector = os.fspath(source).rpartition("#")
    readings = [(os.fspath(source), None), *([(name, selector)] if name else [])]
    for bundled in False, True:
        for text, key in readings:
            relative = text.removeprefix("scenes/")
            for path in (
                [SCENES / (relative + suffix) for suffix in ("", ".json", ".jsonl")] if bundled else [Path(text)]
            ):
                if os.path.exists(path) and (not bundled or ("/" in relative and path.is_relative_to(SCENES))):
                    return path, key
    return Path(source), None


def scene_file(path: Path) -> Path:
    """The path itself, or for a scene that is kept as a folder, its main file."""
    if os.path.isdir(path):
        for listing in listings().values():
            if listing.folder_file and (path / listing.folder_file).is_file():
                return path / listing.folder_file
    return path


def program_document(source: PathLike) -> Document:
    """A recording may be kept with its scene, and be named as that is. The world finds the scene's own in it."""
    path = locate(source)[0]
    return Document.read(Path(source) if path.is_relative_to(SCENES) else scene_file(path)).without_fence()


def read_entries(document: Document, settings: Settings) -> tuple[World[Any], Sequence[Entry[Any]]]:
    world = open_world(settings.world or detect_world(document), settings.world_options)
    return world, world.entries(document)


def mission_of(world: World[Any], entry: Entry[Any]) -> Mission:
    state, goal_of = entry.read(), entry.goal
    return Mission(world, world.scene(state), None, entry.key, lambda: goal_of(state) if goal_of else None)


def pick(entries: Sequence[Entry[Any]], selector: str | None, place: str) -> Entry[Any]:
    keys = [entry.key for entry in entries if entry.key is not None]
    if selector is None:
        if len(entries) == 1:
            return entries[0]
        by_id = f", or by id, as '{place}#{keys[0]}'" if keys else ""
        raise InputError(f"{place}: holds {len(entries)} scenes; pick one as '{place}#1' to '#{len(entries)}'{by_id}")
    if keys.count(selector) == 1:
        return next(entry for entry in entries if entry.key == selector)
    if selector.isascii() and selector.isdigit() and 1 <= int(selector[:12]) <= len(entries):
        return entries[int(selector) - 1]
    raise InputError(
        f"{place}: has no scene {selector!r}; they are numbered 1 to {len(entries)}{suggest(selector, keys)}"
    )


def read_scene(source: SceneSource, settings: Settings) -> Mission:
    selector = None
    if isinstance(source, str | os.PathLike):
        path, selector = locate(source)
        document = Document.read(scene_file(path))
    else:
        document = Document.of(source, "scene")
    world, entries = read_entries(document, settings)
    return mission_of(world, pick(entries, selector, document.place))


def read_mission(scene: SceneSource, goal: GoalSource | None, settings: Settings) -> Mission:
    mission = read_scene(scene, settings).with_goal(goal)
    for note in mission.scene.notes:
        logger.warning("%s", note)
    return mission
