"""The text of commands, in ALFWorld's two dialects."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from groundplan.errors import InputError
from groundplan.model.facts import Fact

_SHARED = {
    "go": "go to {}",
    "open": "open {}",
    "close": "close {}",
    "take": "take {} from {}",
    "clean": "clean {} with {}",
    "heat": "heat {} with {}",
    "cool": "cool {} with {}",
    "use": "use {}",
    "slice": "slice {} with {}",
    "examine": "examine {}",
    "inventory": "inventory",
    "look": "look",
}
_NAME = r"(\S+ [0-9]+)"


@dataclass(frozen=True)
class Dialect:
    """All that differs between the game files of ALFWorld's releases."""

    name: str
    commands: Mapping[str, str]
    """The template of each verb's command."""
    put_answer: str
    arrives_at_receptacle: bool
    """Whether the answer to `go to` names the receptacle, and not its location."""
    sinks: tuple[str, ...]
    """The classes of receptacle at which things can be cleaned."""

    def command(self, event: Fact) -> str:
        if event[0] not in self.commands:
            raise InputError(f"the {self.name} dialect has no command {event[0]}")
        return self.commands[event[0]].format(*event[1:])

    def event(self, command: str) -> Fact | None:
        """The verb and the names in a command, or None if it is not spelled exactly as one."""
        verb, pattern = self._by_first_word.get(command.partition(" ")[0], ("", None))
        match = pattern and pattern.fullmatch(command)
        return (verb, *match.groups()) if match else None

    @cached_property
    def _by_first_word(self) -> dict[str, tuple[str, re.Pattern[str]]]:
        return {text.split()[0]: (verb, re.compile(text.replace("{}", _NAME))) for verb, text in self.commands.items()}


OLD = Dialect(
    "old",
    commands=_SHARED | {"put": "put {} in/on {}"},
    put_answer="You put the {} in/on the {}.",
    arrives_at_receptacle=False,
    sinks=("sinkbasin", "sink"),
)
NEW = Dialect(
    "new",
    commands=_SHARED | {"put": "move {} to {}", "help": "help"},
    put_answer="You move the {} to the {}.",
    arrives_at_receptacle=True,
    sinks=("sinkbasin",),
)
DIALECTS = {dialect.name: dialect for dialect in (OLD, NEW)}


def event_in_any_dialect(command: str) -> Fact | None:
    return OLD.event(command) or NEW.event(command)
