"""The chat export: each demonstration as conversations for fine-tuning.

The texts are those of `closed_loop.play`, so a model that is trained on them meets the same ones in an `Episode`.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, fields
from pathlib import Path
from typing import IO

import msgspec

from groundplan.closed_loop.perception import View
from groundplan.closed_loop.play import DONE, Play, Wording
from groundplan.errors import InputError, logger
from groundplan.harness.demos.dataset import DemoRecord
from groundplan.io.outputs import replacing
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
    conversations = _per_step if form.per_step else _multi_turn if form.multi_turn else _whole_program
    view, guessing = View(form.partial, form.compact), 0
    with ExitStack() as files:
        streams: dict[str, IO[bytes]] = {}
        for record, finished in replays:
            if record.split not in streams:
                streams[record.split] = files.enter_context(replacing(out / f"{Path(record.split).name}.jsonl"))
            start = Play(finished.instance, settings, view, Wording(record.instruction, record.goal))
            plays = _before_each_step(record, start)
            guessing += form.partial and _acts_on_the_unseen(record, plays)
            for name, messages in conversations(record, plays):
                streams[record.split].write(msgspec.json.encode({"id": name, "messages": messages}) + b"\n")
    if guessing:
        logger.warning("%d demonstration(s) name an object before it is seen, as an oracle may", guessing)


def _before_each_step(record: DemoRecord, start: Play) -> list[Play]:
    """And last, the play after them all."""
    plays = [start]
    for action in record.actions:
        plays.append(plays[-1].after_step(action))
    return plays


def _acts_on_the_unseen(record: DemoRecord, plays: list[Play]) -> bool:
    steps = zip(record.actions, plays, strict=False)
    return not plays[0].is_text_game and any(play.perception.unseen_in(action) for action, play in steps)


def _whole_program(record: DemoRecord, plays: list[Play]) -> Iterator[Conversation]:
    start = plays[0]
    actions = [start.spelled(action, start.view) for action in record.actions]
    program = start.instance.world.format_program(actions, start.instance.scene)
    yield record.id, [_user(start.prompt("program")), _assistant(program.strip())]


def _per_step(record: DemoRecord, plays: list[Play]) -> Iterator[Conversation]:
    answers = [*(turn.action for turn in plays[-1].turns), DONE]
    for number, (play, answer) in enumerate(zip(plays, answers, strict=True), 1):
        yield f"{record.id}/{number}", [_user(play.prompt("step")), _assistant(answer)]


def _multi_turn(record: DemoRecord, plays: list[Play]) -> Iterator[Conversation]:
    messages = [_user(plays[0].prompt("turns"))]
    for turn in plays[-1].turns:
        messages += _assistant(turn.action), _user(turn.reply)
    yield record.id, [*messages, _assistant(DONE)]


def _user(text: str) -> Message:
    return {"role": "user", "content": text}


def _assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}
