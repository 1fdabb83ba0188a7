"""Reads programs: a command on each line, or a JSON list of commands."""

from typing import Any

from groundplan.io.documents import Document
from groundplan.model.program import action_text
from groundplan.worlds.alfworld.sim.commands import NEW, OLD, event_in_any_dialect
from groundplan.worlds.alfworld.sim.state import Game
from groundplan.worlds.kit import BadStep, Mistake, ProgramItem, listed_steps

_FIRST_WORDS = {template.split()[0] for dialect in (OLD, NEW) for template in dialect.commands.values()}


def read_program(source: Document | list[Any], game: Game) -> list[ProgramItem]:
    if isinstance(source, Document) and not source.text.lstrip().startswith(("[", "{")):
        lines = enumerate(source.text.splitlines(), 1)
        return [_checked(line.strip(), game, number) for number, line in lines if line.strip()]
    steps = listed_steps(source, "an ALFWorld program: a command on each line, or a list of commands", _unwrap)
    return [_checked(action_text(step).strip(), game) for _, step in steps]


def _unwrap(value: dict[str, Any], place: str) -> object:
    """A result has `actions`, and a newer game file a `walkthrough`."""
    return value.get("actions", value.get("walkthrough"))


def _checked(command: str, game: Game, line: int | None = None) -> ProgramItem:
    """A command of the other dialect is left as it is, to be refused as ALFWorld would refuse it."""
    event = event_in_any_dialect(command)
    if event is None:
        is_known = command.partition(" ")[0] in _FIRST_WORDS
        return BadStep(command, Mistake.MALFORMED if is_known else Mistake.UNKNOWN_VERB, line=line)
    return command if all(map(game.has, event[1:])) else BadStep(command, Mistake.ABSENT_OBJECT, line=line)
