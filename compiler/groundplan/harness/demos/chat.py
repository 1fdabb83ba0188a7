"""The chat export: each demonstration as conversations for fine-tuning.

The texts are those of `closed_loop.play`, so a model that is trained on them meets the same ones in an `Episode`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, fields
from itertools import accumulate
from pathlib import Path
from typing import IO

import msgspec

from groundplan.closed_loop.perception import View
from groundplan.closed_loop.play import DONE, Play, Wording
from groundplan.errors import InputError, logger
from groundplan.harness.demos.dataset import DemoRecord
from groundplan.io.outputs import replacing
from groundplan.model.program import NativeAction
from groundplan.options import Settings
from groundplan.validation.replay import Run

Message = dict[str, str]
Conversation = tuple[str, list[Message]]
"""With its id."""


@dataclass(frozen=True)
class ChatForm:
    per_step: bool = False
    multi_turn: bool = False
    partial: bool = False
    compact: bool = False

    def __post_init__(self) -> None:
        if self.per_step and self.multi_turn:
            raise InputError("--per-step and --multi-turn are two forms of conversation; choose one")

    @property
    def flags(self) -> list[str]:
        """Those that were given."""
        return [f"--{field.name.replace('_', '-')}" for field in fields(self) if getattr(self, field.name)]


def write_chat(replays: Iterable[tuple[DemoRecord, Run]], out: Path, form: ChatForm, settings: Settings) -> None:
    view, guessing = View(form.partial, form.compact), 0
    with ExitStack() as files:
        streams: dict[str, IO[bytes]] = {}
        for record, finished in replays:
            if record.split not in streams:
                streams[record.split] = files.enter_context(replacing(out / f"{Path(record.split).name}.jsonl"))
            start = Play(finished.instance, settings, view, Wording(record.instruction, record.goal))
            plays = _played(start, record.actions)
            guessing += form.partial and _acts_on_the_unseen(record.actions, plays)
            for name, messages in _conversations(record, plays, form):
                streams[record.split].write(msgspec.json.encode({"id": name, "messages": messages}) + b"\n")
    if guessing:
        logger.warning("%d demonstration(s) name an object before it is seen, as an oracle may", guessing)


def _played(start: Play, actions: Sequence[NativeAction]) -> list[Play]:
    """The play before each action, and last the one after them all."""
    return list(accumulate(actions, Play.after_step, initial=start))


def _acts_on_the_unseen(actions: Sequence[NativeAction], plays: list[Play]) -> bool:
    steps = zip(actions, plays, strict=False)
    return not plays[0].is_text_game and any(play.perception.unseen_in(action) for action, play in steps)


def _conversations(record: DemoRecord, plays: list[Play], form: ChatForm) -> Iterator[Conversation]:
    """Those of the record's own program, of its alternatives and of its recoveries."""
    in_steps = _per_step if form.per_step else _multi_turn
    in_form = in_steps if form.per_step or form.multi_turn else _whole_program
    yield from in_form(record.id, plays)
    for number, alternative in enumerate(record.alternatives or (), 1):
        yield from in_form(f"{record.id}/alternative-{number}", _played(plays[0], alternative.actions))
    # A recovery begins after its slip. The prompt tells of the slip and the reason, so no trainer can teach it.
    for number, recovery in enumerate(record.recoveries or (), 1):
        slipped = plays[recovery.after].after_step(recovery.slip)
        yield from in_steps(f"{record.id}/recovery-{number}", _played(slipped, recovery.actions))


def _whole_program(name: str, plays: list[Play]) -> Iterator[Conversation]:
    start = plays[0]
    actions = [start.spelled(action, start.view) for action in plays[-1].run.actions]
    program = start.instance.world.format_program(actions, start.instance.scene)
    yield name, [_user(start.prompt("program")), _assistant(program.strip())]


def _per_step(name: str, plays: list[Play]) -> Iterator[Conversation]:
    answers = [*(play.turns[-1].action for play in plays[1:]), DONE]
    for number, (play, answer) in enumerate(zip(plays, answers, strict=True), 1):
        yield f"{name}/{number}", [_user(play.prompt("step")), _assistant(answer)]


def _multi_turn(name: str, plays: list[Play]) -> Iterator[Conversation]:
    messages = [_user(plays[0].prompt("turns"))]
    for turn in (play.turns[-1] for play in plays[1:]):
        messages += _assistant(turn.action), _user(turn.reply)
    yield name, [*messages, _assistant(DONE)]


def _user(text: str) -> Message:
    return {"role": "user", "content": text}


def _assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}
