"""Finds the steps in a program file: plain text, a chat reply, or any of the JSON forms.

This module only finds lines, and `sim.steps` parses them. In text, a line that looks meant as a step is kept even if
it is malformed, so that it is reported and not dropped. Titles and remarks are passed over. In JSON, every string is a
step.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from groundplan.errors import InputError
from groundplan.io.documents import Document, json_cause
from groundplan.worlds.virtualhome.sim.steps import LONGEST_STEP, verb_of

Line: TypeAlias = tuple[str, str]
"""A place for error messages, and the text there."""

_PROGRAM_KEYS = ("actions", "program", "script", "steps")
_DEEPEST_WRAPPING = 6

_NEWLINE = re.compile(r"\r\n?|\n")
# JSON and a step can both begin with `[`. In a step, a word follows it.
_JSON_START = re.compile(r"""\s*(?:\{|\[\s*["'{\[\]\u201c]|\[\s*$)""")
_FENCED = re.compile(r"^[ \t]*```[\w ]*\r?\n(.*?)(?:^[ \t]*```|\Z)", re.MULTILINE | re.DOTALL)
# What a chat reply puts before a step: a bullet, a number or `Step 3:`, and Markdown marks.
_DECORATION = re.compile(r"^(?:[-*+>\u2022]\s+)?\**(?:(?:step\s*)?[0-9]+\s*[.:)-]?\**\s*)?[`\"'*]*", re.IGNORECASE)
# `<char0>`, a `[Verb]` that is not a Markdown link, or the bar after an idle character.
_STEP_START = re.compile(r"<\s*char\s*[0-9]+\s*>|\[[^\W\d][\w -]*\](?!\(http)|(?:None\s*)?\|\s*[\[<]", re.IGNORECASE)
_OBJECT = re.compile(r">\s*\(\s*[0-9]")
_BRACKETED = re.compile(r"\[([\w ]+)\]")
# A comma or semicolon between two steps on one line.
_BETWEEN_STEPS = re.compile(r"(?<=[)\]])\s*[,;]\s*(?=\[[^\W\d]|<char[0-9]+>\s*\[)")


class _Fields(list[tuple[str, Any]]):
    """A JSON object whose keys may repeat."""


def step_lines(source: Document | list[Any]) -> list[Line]:
    if not isinstance(source, Document):
        return _steps(_json_lines(source, "program", 0), "program", allow_remarks=False)
    text, skipped = source.text, 0
    fenced = _FENCED.search(text)
    if fenced and _JSON_START.match(fenced[1]):
        text, skipped = fenced[1], text.count("\n", 0, fenced.start(1))
    if _JSON_START.match(text):
        lines = _json_lines(_decode(text, source.place, skipped), source.place, 0)
        return _steps(lines, source.place, allow_remarks=False)
    numbered = enumerate(_NEWLINE.split(text), 1)
    lines = ((f"{source.place}, line {number}", line) for number, line in numbered)
    return _steps(lines, source.place, allow_remarks=True)


def _steps(lines: Iterable[Line], file: str, allow_remarks: bool) -> list[Line]:
    """The lines that are meant as steps, well formed or not. In text, titles and remarks are passed over."""
    steps: list[Line] = []
    prose = None
    for place, line in lines:
        line = line.strip().strip("\ufeff\x1a")
        if not line or line.startswith(("#", "//", "~~~")) or re.fullmatch(r"```[\w ]*", line):
            continue
        bare = _DECORATION.sub("", line, count=1).rstrip("`\"'*,; \t")
        if not allow_remarks or _is_step(bare, follows_steps=bool(steps)):
            steps += [(place, step) for step in _BETWEEN_STEPS.split(bare)]
        elif prose is None:
            prose = line
    if prose is not None and not steps:
        raise InputError(f"{file}: no step such as [Walk] <sofa> (352) here; it begins {prose[:60]!r}")
    return steps


def _is_step(line: str, follows_steps: bool) -> bool:
    line = line[:LONGEST_STEP]
    if _STEP_START.match(line) or _OBJECT.search(line):
        return True
    # Among the steps, a verb that has lost its brackets or its objects is a mistake and not a remark.
    words = re.split(r"[\s(<]", line, maxsplit=1)[:1] + _BRACKETED.findall(line)
    return follows_steps and any(verb_of(word) for word in words)


def _decode(text: str, file: str, skipped_lines: int) -> Any:
    try:
        return json.loads(text.rstrip("\x1a"), object_pairs_hook=_Fields)
    except json.JSONDecodeError as error:
        is_several = error.msg == "Extra data" and _JSON_START.match(text, error.pos)
        cause = "a second program begins here; give one at a time" if is_several else json_cause(error)
        raise InputError(f"{file}, line {error.lineno + skipped_lines}, column {error.colno}: {cause}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{file}: the JSON is nested too deeply, or a number is too long") from None


def _json_lines(value: Any, place: str, depth: int) -> Iterator[Line]:
    if depth > _DEEPEST_WRAPPING:
        raise InputError(f"{place}: nested too deeply for a program")
    if isinstance(value, dict):
        value = _Fields((str(key), item) for key, item in value.items())
    if isinstance(value, str):
        yield from ((place, line) for line in _NEWLINE.split(value))
    elif isinstance(value, _Fields):
        yield from _object_lines(value, place, depth)
    elif isinstance(value, list | tuple):
        if sum(map(_is_program, value)) > 1:
            raise InputError(f"{place}: holds {len(value)} programs; give one at a time")
        for number, item in enumerate(value, 1):
            yield from _json_lines(item, f"{place}, step {number}", depth + 1)
    else:
        found = "null" if value is None else repr(value)[:60]
        raise InputError(f"{place}: expected a step such as [Walk] <sofa> (352), found {found}")


def _object_lines(fields: _Fields, place: str, depth: int) -> Iterator[Line]:
    """An object holds a program under a known key or under a title, or else its keys are the verbs."""
    for key, value in fields:
        if key.lower() in _PROGRAM_KEYS:
            if value is None:
                raise InputError(f'{place}: "{key}" is null: there is no program here')
            yield from _json_lines(value, place, depth + 1)
            return
    if len(fields) == 1:
        title, content = fields[0]
        if not verb_of(title) and (isinstance(content, dict | _Fields) or _is_program(content)):
            yield from _json_lines(content, place, depth + 1)
            return
    for number, (verb, arguments) in enumerate(fields, 1):
        here = place if depth and len(fields) == 1 else f"{place}, step {number}"
        is_flat = isinstance(arguments, list | tuple) and all(isinstance(a, str | int) for a in arguments)
        if not is_flat or len(arguments) % 2:
            raise InputError(
                f'{here}: expected "actions", or a verb with a name and an id for each object, '
                f'such as "WALK": ["sink", "42"]; found {verb[:60]!r} with something else'
            )
        objects = zip(arguments[::2], arguments[1::2], strict=True)
        yield here, f"[{verb}]" + "".join(f" <{name}> ({node})" for name, node in objects)


def _is_program(value: Any) -> bool:
    """Whether a JSON value holds a whole program rather than one step or its objects."""
    if isinstance(value, dict | _Fields):
        fields = value.items() if isinstance(value, dict) else value
        return any(str(key).lower() in _PROGRAM_KEYS or isinstance(item, dict | _Fields) for key, item in fields)
    return isinstance(value, list) and any(isinstance(item, str) and "[" in item for item in value)
