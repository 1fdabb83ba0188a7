"""One run as a dialogue between an agent and a simulator.

A text game such as ALFWorld has that dialogue of its own. Its commands are passed on unread and its texts are shown as
they are, whatever the view. For every other simulator, `actions` reads the answers and `perception` words the texts.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from groundplan.closed_loop.actions import action_forms, answer_text, legal_actions, read_step
from groundplan.closed_loop.perception import Inventory, Perception, View
from groundplan.instances.instance import Instance
from groundplan.io.templates import render_template
from groundplan.model.facts import show_name
from groundplan.model.formula import show
from groundplan.model.program import BadStep, NativeAction, Outcome, action_text
from groundplan.model.scene import AGENT
from groundplan.options import Settings
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import NumbersActions, StatesTask
from groundplan.worlds.simulator import Narrates

DONE = "done"
"""What an agent answers when it holds the task finished, and the status of that step."""


class Wording(NamedTuple):
    """How a task was given."""

    instruction: str | None = None
    goal: str | None = None
    """In the goal language."""


class Turn(NamedTuple):
    action: str
    """As the view spells it. If it could not be read, as it was given."""
    outcome: Outcome
    reply: str


class Play:
    """A step gives a new `Play` and leaves the old one as it was."""

    def __init__(self, instance: Instance, settings: Settings, view: View, wording: Wording) -> None:
        if isinstance(instance.world, StatesTask) and (sentence := wording.instruction or wording.goal):
            instance = instance.at(instance.world.with_task(instance.scene.state, sentence))
        self.instance, self.settings, self.view, self.wording = instance, settings, view, wording
        self.turns: tuple[Turn, ...] = ()
        self.perception = Perception(Run(instance, settings.simulator), Inventory(instance))
        simulator = self.run.simulator
        self._opening = simulator.observation() if isinstance(simulator, Narrates) else None

    @property
    def run(self) -> Run:
        """Of the steps that succeeded."""
        return self.perception.run

    @property
    def is_text_game(self) -> bool:
        return self._opening is not None

    def after(self, answer: object) -> "Play":
        """With one more turn. An answer that fails changes nothing else."""
        text = answer_text(answer)
        if text.strip().rstrip(".").lower() == DONE:
            reply = self.after_step(text).turns[-1].reply if self.is_text_game else "OK."
            return self._with(Turn(DONE, Outcome(True, DONE), reply), self.perception)
        if self.is_text_game:
            return self.after_step(text)
        here = self.instance.at(self.run.simulator.snapshot())
        step = read_step(answer, here, self.perception.names)
        return self.after_step(step, text if isinstance(step, BadStep) else None)

    def after_step(self, step: NativeAction | BadStep, written: str | None = None) -> "Play":
        """The same for a step that needs no reading."""
        trial = self.run.fork()
        outcome = trial.step(step)
        if outcome.ok:
            perception = self.perception.of_later(trial)
        else:  # in some worlds a refused step would still move the agent or the clock
            perception, outcome = self.perception, replace(outcome, added=(), removed=())
        if self.is_text_game and isinstance(trial.simulator, Narrates):
            reply = trial.simulator.observation()
        else:
            reply = perception.reply(self.perception, outcome, self.view)
        shown = written or action_text(self.spelled(trial.actions[-1], self.view))
        return self._with(Turn(shown, outcome, reply), perception)

    def restarted(self) -> "Play":
        return Play(self.instance, self.settings, self.view, self.wording)

    def _with(self, turn: Turn, perception: Perception) -> "Play":
        following = object.__new__(Play)  # `copy` would go through `__getstate__`
        following.__dict__.update(self.__dict__, turns=(*self.turns, turn), perception=perception)
        return following

    def spelled(self, action: NativeAction, view: View) -> NativeAction:
        return self.perception.names.shortened(action) if view.compact and not self.is_text_game else action

    def legal_actions(self, view: View) -> list[NativeAction]:
        actions = legal_actions(self.instance, self.run.simulator)
        if self.is_text_game:
            return actions
        if view.partial:
            actions = [action for action in actions if not self.perception.unseen_in(action)]
        if isinstance(world := self.instance.world, NumbersActions):  # each is a choice for the same next step
            actions = [world.with_unused_ids([action], self.run.actions)[0] for action in actions]
        return [self.spelled(action, view) for action in actions] if view.compact else actions

    def continued(self, plan: Sequence[NativeAction]) -> list[NativeAction]:
        """The steps so far and then the plan's, as one program."""
        taken, world = self.run.actions, self.instance.world
        return [*taken, *(world.with_unused_ids(plan, taken) if isinstance(world, NumbersActions) else plan)]

    def observation(self, view: View) -> str:
        if self._opening is None:
            return self.perception.text(view)
        return self.turns[-1].reply if self.turns else self._opening

    @property
    def instruction(self) -> str | None:
        """In English if the task has that, and else in the goal language."""
        instruction, goal = self.wording
        if not (instruction or goal) and self.instance.goal is not None:
            goal = show(self.instance.goal)
        if not self.view.compact:
            return instruction or goal
        names = self.perception.names
        return names.shortened_ids(instruction) if instruction else names.shortened_text(goal or "") or None

    def prompt(self, wanted: Literal["program", "step", "turns"]) -> str:
        """What a model is asked, by the kind of answer that is wanted."""
        values = {
            "world": self.instance.world.name,
            "forms": action_forms(self.instance),
            "mention": self._example_of_mention(),
            "partial": self.view.partial,
            "is_text_game": self.is_text_game,
            "observation": self._opening or self.perception.text(self.view),
            "instruction": self.instruction,
            "goal": self.wording.goal,
            "per_step": wanted == "step",
            "multi_turn": wanted == "turns",
            "turns": self.turns,
            "history": [turn.action for turn in self.turns if turn.outcome.ok],
            "done": DONE,
        }
        return render_template("chat-prompt.txt.j2", values, self.settings.templates).strip()

    def _example_of_mention(self) -> tuple[str, str] | None:
        """An object as observations show it and as actions spell it, if the two differ."""
        if self.view.compact or self.is_text_game:
            return None
        scene = self.instance.scene
        known = self.perception.memory.about if self.view.partial else scene.objects
        name = next((name for name in known if name != AGENT), None)
        if name is None or (mention := self.instance.world.mention(name, scene)) == name:
            return None
        return show_name(name), mention

    def __getstate__(self) -> tuple[Any, ...]:
        """A scene's facts are computed on demand and a simulator may be a process, so the steps stand for them."""
        instance, world = self.instance, self.instance.world
        start = type(world), world.options, instance.scene.state, instance.goal, instance.key
        return start, (self.settings, self.view, self.wording), self.run.actions, self.turns

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        (world_class, options, state, goal, key), arguments, actions, turns = stored
        world = world_class(options)
        Play.__init__(self, Instance(world, world.scene(state), goal, key), *arguments)
        self.turns, self.perception = turns, self.perception.of_later(self.run.fork().play(actions))
