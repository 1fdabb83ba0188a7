"""A problem instance: a world, one of its scenes, and a goal. Everything after reading takes one of these."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from msgspec import Struct

from groundplan.errors import InputError, logger, suggest
from groundplan.goals.language import Words, read_goal_text
from groundplan.goals.luck import lucky_choice
from groundplan.goals.pddl_syntax import is_pddl
from groundplan.instances.paths import program_document
from groundplan.io.documents import Document, PathLike
from groundplan.model.facts import Fact
from groundplan.model.formula import Did, Formula, Literal, Or, all_of, conjuncts, literals, negate, nodes
from groundplan.model.program import NativeAction, Outcome, ProgramItem, Remark, attempt, steps_in
from groundplan.model.rule import Rule, RuleSet
from groundplan.model.scene import Scene
from groundplan.options import Settings
from groundplan.worlds.capabilities import ReadsGoals
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.world import World

GoalSource: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]
ProgramSource: TypeAlias = PathLike | Sequence[NativeAction]


class Past(Struct, frozen=True):
    """How a run came to an instance's scene."""

    start: "Instance"
    actions: Sequence[NativeAction]
    outcomes: Sequence[Outcome]
    """Of the steps that the simulator accepted."""
    goal_left: Formula | None


@dataclass(frozen=True, eq=False, repr=False)
class Instance:
    """A scene, and a goal if there is one."""

    world: World[Any]
    scene: Scene[Any]
    goal: Formula | None = None
    key: str | None = None
    """The id that the scene's file gives it."""
    own_goal: Callable[[], object] = lambda: None
    """Reads the goal that the scene's file carries."""
    rule_words: Words = tuple
    """Gives the predicates of the user's rules and the world's, for error messages."""
    past: Past | None = None
    """For the middle of a run. A tidy plan puts back what the steps so far have left open."""

    def simulator(self, name: str) -> Simulator[Any]:
        if name not in self.world.simulators:
            known = ", ".join(self.world.simulators)
            raise InputError(f"{self.world.name} has no simulator {name!r} that runs here; it has: {known}")
        return self.world.simulators[name](self.scene.state)

    def at(self, state: object) -> "Instance":
        """The same goal, from another state of the world."""
        return Instance(self.world, self.world.scene(state), self.goal, self.key, self.own_goal, self.rule_words)

    def toward(self, goal: Formula) -> "Instance":
        """The same scene, with another goal that has been read already."""
        return Instance(self.world, self.scene, goal, self.key, self.own_goal, self.rule_words, self.past)

    def with_goal(self, goal: object, place: str = "goal") -> "Instance":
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
        if goal in ({}, []):
            raise InputError(f"{place}: is empty; write `true` for a goal that asks for nothing")
        if isinstance(goal, dict) and isinstance(goal.get("goal"), str):
            goal = goal["goal"]
        if isinstance(goal, list) and all(isinstance(part, str) for part in goal):
            goal = "\n".join(goal) if any(map(is_pddl, goal)) else " and ".join(f"({part})" for part in goal)
        if goal is None or isinstance(goal, Formula):
            return replace(self, goal=goal)
        if isinstance(goal, str):
            return replace(self, goal=self.read_text(goal, place))
        if not isinstance(self.world, ReadsGoals):
            raise InputError(f"{place}: expected goal text: {self.world.name} has no goal format of its own")
        scene, formula = self.world.read_goal(goal, self.scene, place)
        return replace(self, scene=scene, goal=formula)

    def required_goal(self) -> Formula:
        if self.goal is None:
            reason = self.scene.no_goal_reason or "the scene has no goal of its own"
            raise InputError(f"{reason}: give one, as --goal or --goal-file")
        return self.goal

    def goal_warnings(self) -> list[str]:
        """What to tell a user whose goal may not mean what they think."""
        if self.goal is None or not any(isinstance(node, Or) for node in nodes(self.goal)):
            return []
        warning = lucky_choice(self.goal, self.simulator("builtin").holds, self.scene.objects)
        return [warning] if warning else []

    def read_text(self, text: str, place: str) -> Formula:
        return read_goal_text(text, self.scene, self.world.vocabulary, place, self.rule_words)

    def avoiding(self, actions: Sequence[str]) -> "Instance":
        """With a goal that also forbids these actions, such as `grab(lime.31)`. A class forbids every instance."""
        if self.goal is None or not actions:
            return self
        bans: list[Formula] = []
        for text in actions:
            verb, _, objects = text.strip().removesuffix(")").partition("(")
            goal = f"did({verb}, {objects})" if objects.strip() else f"did({verb})"
            done = self.read_text(goal, f"--avoid {text!r}")
            bans += map(negate, _events_in(done))
        return replace(self, goal=all_of([self.goal, *bans]))

    def changed(self, changes: object) -> "Instance":
        """With edits to the start state: `{"add": [facts], "remove": [facts]}`, or a list of facts to add.

        Each is text, or a formula that has been read already.
        """
        if not changes:
            return self
        if isinstance(changes, list | str):
            changes = {"add": changes}
        if not isinstance(changes, dict) or not changes.keys() <= {"add", "remove"}:
            raise InputError('changes: expected {"add": [facts], "remove": [facts]}')
        facts: dict[bool, list[Fact]] = {True: [], False: []}
        for key, texts in changes.items():
            for index, text in enumerate(texts if isinstance(texts, list) else [texts]):
                formula = text if type(text) is Literal else self._read_change(text, f"changes.{key}[{index}]")
                for leaf in literals(formula):
                    facts[leaf.positive == (key == "add")].append(leaf.fact)
        return self.at(self.world.edited(self.scene.state, facts[True], facts[False]))

    def _read_change(self, change: object, place: str) -> Formula:
        formula = change if isinstance(change, Formula) else self.read_text(str(change), place)
        if not all(isinstance(part, Literal) for part in conjuncts(formula)):
            raise InputError(f"{place}: expected a fact about instances, such as open(fridge.5)")
        return formula

    def read_program(self, program: ProgramSource) -> Sequence[ProgramItem]:
        """The steps and remarks of a file or a list. Each remark is logged, since it will be passed over."""
        if isinstance(program, str | os.PathLike):
            items = self._read_items(program_document(program))
        else:
            items = self.read_actions(program)
        for remark in (item for item in items if isinstance(item, Remark)):
            logger.warning("passed over as no step: %s", remark)
        return items

    def read_actions(self, actions: object) -> Sequence[ProgramItem]:
        """A list of native actions, or the text of a program."""
        if isinstance(actions, list | tuple):
            return self._read_items(list(actions))
        if isinstance(actions, str):
            return self._read_items(Document("actions", actions.encode(errors="replace")))
        return self._read_items(Document.of(actions, "actions"))

    def _read_items(self, source: Document | list[Any]) -> Sequence[ProgramItem]:
        from groundplan.instances.programs import read_items

        def bundled_rules() -> Mapping[str, Rule]:
            return _rules(type(self.world), tuple(self.world.rule_files), ()).rules

        return read_items(source, self.world, self.scene, self.goal, bundled_rules)

    def after(self, program: ProgramSource | None) -> "Instance":
        """From the state that the program leads to. Its steps do not count toward the goal."""
        if program is None:
            return self
        simulator = self.simulator("builtin")
        for number, step in enumerate(steps_in(self.read_program(program)), 1):
            if not (outcome := attempt(step, simulator.step)).ok:
                raise InputError(f"the program to start after fails at step {number}: {outcome.reason}")
        return self.at(simulator.snapshot())

    def rules(self, settings: Settings) -> RuleSet:
        world, bundled = type(self.world), tuple(self.world.rule_files)
        rules = _rules(world, bundled, settings.rules)
        if settings.rules:
            for kind in sorted(rules.classes - _rules(world, bundled, ()).classes - self.scene.by_class.keys()):
                _warn_once(
                    f"the rules name the class {kind!r}, which the scene lacks{suggest(kind, self.scene.by_class)}"
                )
        return rules


def _events_in(formula: Formula) -> list[Formula]:
    return [node for node in nodes(formula) if isinstance(node, Did)]


def _is_json_goal(document: Document) -> bool:
    """Or meant as JSON, in which case the JSON reader has the better message."""
    text = document.text.strip()
    if is_pddl(text):
        return False
    return text.startswith(("{", "[", "//", "/*", "```")) or (text.startswith('"') and text.endswith('"'))


@lru_cache(maxsize=64)
def _warn_once(message: str) -> None:
    logger.warning("%s", message)


@lru_cache(maxsize=16)
def _rules(world: type[World[Any]], bundled: tuple[Path, ...], users: tuple[Document, ...]) -> RuleSet:
    from groundplan.rules.loading import load_rules

    return load_rules(world.spec.name, world.vocabulary, [Document.read(path) for path in bundled], users)
