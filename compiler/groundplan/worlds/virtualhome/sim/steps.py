"""One program step: its syntax in each of VirtualHome's spellings, and the acts that it stands for.

A step is one line. It has a command for each character that acts, with bars between them:
`<char0> [Walk] <sofa> (352)|<char1> [StandUp]`.
"""

import re
from functools import lru_cache

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact
from groundplan.model.program import Mistake, NativeAction
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.classes import fold
from groundplan.worlds.virtualhome.sim.view import Node, View
from groundplan.worlds.virtualhome.sim.words import VERBS

LONGEST_STEP = 2000
MOST_AGENTS = 6
"""There is a limit because a step is judged in every order of its parts."""

SPELLING = {verb: verb.title().replace("_", "") for verb in VERBS}
_VERB_OF = {fold(verb): verb for verb in VERBS} | {"put": "put_back", "lookatmedium": "look_at"}

LONGEST_NAME = 200

# `<char0> [Walk]`, of which the character is optional.
_HEAD = re.compile(r"\s*(?:<\s*char\s*([0-9]{1,6})\s*>\s*)?\[([^\[\]]*)\]", re.IGNORECASE)
_NUMBER = r"\(\s*(?:([0-9]{1,18})\.)?(-?[0-9]{1,30})\s*\)"
# A name may hold any character, but does not run on into a second `<name>` or step.
_MENTION = re.compile(rf"[\s,]*<((?:(?!>\s*[(<|]).)+)>\s*{_NUMBER}")
# What may follow a command: a step number in brackets, punctuation, a comment.
_TAIL = re.compile(r"\s*(?:\[[0-9]+\])?[\s,;.]*(?:(?:#|//).*)?")
# The part of a character that does nothing: empty, or `None`.
_IDLE = re.compile(r"\s*(?:None\s*)?(?=\||$)")
_UNSAFE = re.compile(r"[^\w .-]")


class StepError(InputError):
    """A step cannot be read, or names what the scene lacks."""

    def __init__(self, reason: str, mistake: Mistake = Mistake.MALFORMED) -> None:
        super().__init__(reason)
        self.mistake = mistake


class Mention(Struct, frozen=True):
    """An object as a program writes it: `<sofa> (352)`, or `<sofa> (1.352)` with a label before the id."""

    name: str
    number: int
    label: int | None = None


class Command(Struct, frozen=True):
    """One character's part of a step."""

    character: int
    verb: str
    mentions: tuple[Mention, ...]


def verb_of(written: str) -> str | None:
    return _VERB_OF.get(fold(written))


@lru_cache(maxsize=4096)
def parse_step(line: str) -> tuple[Command, ...]:
    """The commands of a line. Without `<charN>`, the parts between bars belong to the characters in turn."""
    if len(line) > LONGEST_STEP:
        raise StepError(f"the step is longer than the limit of {LONGEST_STEP} characters")
    commands, position, turn = [], 0, 0
    while True:
        if idle := _IDLE.match(line, position):
            position = idle.end()
        else:
            command, position = _parse_command(line, position, turn)
            commands.append(command)
        if position >= len(line.rstrip()):
            break
        position, turn = position + 1, turn + 1
    if not commands:
        raise StepError("the step is empty")
    if len(commands) > MOST_AGENTS:
        raise StepError(f"the step has more parts than the limit of {MOST_AGENTS}")
    return tuple(commands)


def _parse_command(line: str, start: int, turn: int) -> tuple[Command, int]:
    head = _HEAD.match(line, start)
    if head is None:
        raise StepError(f"expected a step such as [Walk] <sofa> (352), found {line[start:].strip()[:60]!r}")
    verb = verb_of(head[2])
    if verb is None:
        raise StepError(f"unknown verb [{head[2][:60]}]{suggest(head[2], SPELLING.values())}", Mistake.UNKNOWN_VERB)
    mentions, position = [], head.end()
    while found := _MENTION.match(line, position):
        mentions.append(Mention(found[1].strip(), int(found[3]), int(found[2]) if found[2] else None))
        position = found.end()
    if tail := _TAIL.match(line, position):
        position = tail.end()
    if line[position : position + 1] not in ("", "|"):
        raise StepError(f"expected an object such as <sofa> (352), found {line[position:].strip()[:60]!r}")
    if len(mentions) != VERBS[verb]:
        wanted = ("no object", "one object", "two objects")[VERBS[verb]]
        reason = f"[{SPELLING[verb]}] takes {wanted}, and this step gives {len(mentions)}"
        raise StepError(reason, Mistake.WRONG_ARGUMENTS)
    return Command(int(head[1]) if head[1] else turn, verb, tuple(mentions)), position


def check_character(command: Command, graph: View) -> None:
    count = len(graph.characters)
    if command.character >= count:
        has = "one character, <char0>" if count == 1 else f"{count} characters"
        reason = f"the step is for <char{command.character}>, and the scene has only {has}; --agents adds more"
        raise StepError(reason, Mistake.ABSENT_OBJECT)


def write_command(verb: str, node_ids: list[int], graph: View) -> str:
    """As `[Walk] <sofa> (352)`."""
    return f"[{SPELLING[verb]}]" + "".join([write_mention(graph.nodes[node]) for node in node_ids])


def write_mention(node: Node) -> str:
    """As ` <sofa> (352)`, with the space that parts it from what comes before."""
    return f" <{_safe_name(node.class_name)}> ({node.id})"


@lru_cache(maxsize=4096)
def _safe_name(class_name: str) -> str:
    """The simulator reads only the id, so the name is made safe for its parser."""
    return _UNSAFE.sub("_", class_name[:LONGEST_NAME])


def acts_of(action: NativeAction, graph: View) -> list[Act]:
    """The acts of a line whose numbers are node ids. Raises StepError if it cannot be read."""
    if not isinstance(action, str):
        raise StepError(f"expected a line such as [Walk] <sofa> (352), found a {type(action).__name__}")
    acts = []
    for command in parse_step(action):
        check_character(command, graph)
        nodes = [mention.number for mention in command.mentions]  # the simulator ignores the names
        for node in nodes:
            if node not in graph.nodes:
                raise StepError(f"the scene has no node {node}", Mistake.ABSENT_OBJECT)
        acts.append(Act(command.character, command.verb, nodes))
    return acts


def event_of(act: Act, graph: View) -> Fact:
    return (act.verb, *[graph.names[node] for node in act.objects])
