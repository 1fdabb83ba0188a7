"""Finds the steps in a program file: plain text, a chat reply, or any of the JSON forms.

This module only finds lines, and `sim.steps` parses them. Whatever may be meant as a step is kept, even if it is
malformed, so that it fails in its place. In text, `prose` decides which lines those are, and the others become remarks.
In JSON, every value but a comment is a step.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.io.documents import Document, json_cause
from groundplan.worlds.kit import BadStep, Mistake, Remark
from groundplan.worlds.virtualhome.formats import prose
from groundplan.worlds.virtualhome.sim.steps import verb_of

_PROGRAM_KEYS = ("actions", "program", "script", "steps")
_DEEPEST_WRAPPING = 6
_KEYED_STEP = 'a verb with a name and an id for each object, such as "WALK": ["sink", "42"]'

_NEWLINE = re.compile(r"\r\n?|\n")
# JSON and a step can both begin with `[`. In a step, a word follows it.
_JSON_START = re.compile(r"""\s*(?:\{|\[\s*["'{\[\]\u201c]|\[\s*$)""")
_FENCED = re.compile(r"^[ \t]*```[\w ]*\r?\n(.*?)(?:^[ \t]*```|\Z)", re.MULTILINE | re.DOTALL)
# A comma or semicolon between two steps on one line.
_BETWEEN_STEPS = re.compile(r"(?<=[)\]])\s*[,;]\s*(?=\[[^\W\d]|<char[0-9]+>\s*\[)")


class Line(Struct, frozen=True):
    """What is meant as one step, and in a text, the number of its line."""

    text: str
    number: int | None = None


class _Fields(list[tuple[str, Any]]):
    """A JSON object whose keys may repeat."""


def program_lines(source: Document | list[Any]) -> list[Line | BadStep | Remark]:
    if not isinstance(source, Document):
        return _json_program(source, "program")
    text, file = source.text, source.place
    fenced = _FENCED.search(text)
    if fenced and _JSON_START.match(fenced[1]):
        skipped = text.count("\n", 0, fenced.start(1))
        before = _remarks(text[: fenced.start()], 1, file)
        after = _remarks(text[fenced.end() :], 1 + text.count("\n", 0, fenced.end()), file)
        return [*before, *_json_program(_decode(fenced[1], file, skipped), file), *after]
    if _JSON_START.match(text):
        return _json_program(_decode(text, file, 0), file)
    return _text_program(_stripped_lines(text), file)


def _stripped_lines(text: str) -> list[str]:
    return [line.strip().strip("\ufeff\x1a") for line in _NEWLINE.split(text)]


def _steps_on(line: str, number: int | None = None) -> Iterable[Line]:
    return (Line(step, number) for step in _BETWEEN_STEPS.split(prose.undecorated(line) or line))


def _text_program(lines: list[str], file: str) -> list[Line | BadStep | Remark]:
    steps = prose.find_steps(lines)
    said = [line for line in lines if not prose.is_layout(line) and not prose.is_comment(line)]
    if said and not steps:
        raise InputError(f"{file}: no step such as [Walk] <sofa> (352) here; it begins {said[0][:60]!r}")
    program: list[Line | BadStep | Remark] = []
    for index, line in enumerate(lines):
        if index in steps:
            program += _steps_on(line, index + 1)
        elif not prose.is_layout(line):
            program.append(Remark(line, index + 1))
    return program


def _remarks(text: str, first_number: int, file: str) -> Iterator[Remark]:
    """The lines on one side of fenced JSON. They must not hold more of a program."""
    for number, line in enumerate(_stripped_lines(text), first_number):
        if prose.has_step_form(line) or _JSON_START.match(line):
            raise InputError(f"{file}, line {number}: there are steps outside the fenced JSON; give one program")
        if not prose.is_layout(line):
            yield Remark(line, number)


def _json_program(value: Any, place: str) -> list[Line | BadStep | Remark]:
    program: list[Line | BadStep | Remark] = []
    for text in _json_texts(value, place, 0):
        if isinstance(text, BadStep):
            program.append(text)
            continue
        # Half of a surrogate pair, as a cut-off emoji leaves, could not be written in a verdict.
        for line in _stripped_lines(text.encode(errors="replace").decode()):
            if prose.is_comment(line):
                program.append(Remark(line))
            elif not prose.is_layout(line):
                program += _steps_on(line)
    return program


def _decode(text: str, file: str, skipped_lines: int) -> Any:
    try:
        return json.loads(text.rstrip("\x1a"), object_pairs_hook=_Fields)
    except json.JSONDecodeError as error:
        is_several = error.msg == "Extra data" and _JSON_START.match(text, error.pos)
        cause = "a second program begins here; give one at a time" if is_several else json_cause(error)
        raise InputError(f"{file}, line {error.lineno + skipped_lines}, column {error.colno}: {cause}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{file}: the JSON is nested too deeply, or a number is too long") from None


def _json_texts(value: Any, place: str, depth: int) -> Iterator[str | BadStep]:
    """The text of each step. A value that is no step is given as it stands, to fail in its place."""
    if depth > _DEEPEST_WRAPPING:
        raise InputError(f"{place}: nested too deeply for a program")
    if isinstance(value, dict):
        value = _Fields((str(key), item) for key, item in value.items())
    if isinstance(value, _Fields):
        yield from _object_texts(value, place, depth)
    elif isinstance(value, list | tuple):
        if sum(map(_is_program, value)) > 1:
            raise InputError(f"{place}: holds {len(value)} programs; give one at a time")
        for number, item in enumerate(value, 1):
            yield from _json_texts(item, f"{place}, step {number}", depth + 1)
    else:
        yield "null" if value is None else str(value)


def _object_texts(fields: _Fields, place: str, depth: int) -> Iterator[str | BadStep]:
    """An object holds a program under a known key or under a title, or else its keys are the verbs."""
    keys = [key for key, _ in fields]
    for key, value in fields:
        if key.lower() in _PROGRAM_KEYS:
            if value is None:
                raise InputError(f'{place}: "{key}" is null: there is no program here')
            if keys.count(key) > 1 or any(verb_of(other) and isinstance(item, list) for other, item in fields):
                raise InputError(f'{place}: there are more steps beside those under "{key}"; give one program')
            yield from _json_texts(value, place, depth + 1)
            return
    if len(fields) == 1:
        title, content = fields[0]
        if not verb_of(title) and (isinstance(content, dict | _Fields) or _is_program(content)):
            yield from _json_texts(content, place, depth + 1)
            return
    odd = [key for key, arguments in fields if not _are_objects(arguments)]
    if odd and depth == 0 and not any(map(verb_of, keys)):
        raise InputError(f'{place}: expected "actions", or {_KEYED_STEP}; found {odd[0][:60]!r} with something else')
    if not fields and depth:
        yield "{}"
    for verb, arguments in fields:
        if _are_objects(arguments):
            objects = zip(arguments[::2], arguments[1::2], strict=True)
            yield f"[{verb}]" + "".join(f" <{name}> ({node})" for name, node in objects)
        else:
            written = f"{verb!r:.60}: {arguments!r:.200}"
            yield BadStep(written, Mistake.MALFORMED, f"expected {_KEYED_STEP}; found {written}")


def _are_objects(arguments: Any) -> bool:
    """Whether the value is a name and an id for each of some objects."""
    is_flat = isinstance(arguments, list | tuple) and all(isinstance(part, str | int) for part in arguments)
    return is_flat and len(arguments) % 2 == 0


def _is_program(value: Any) -> bool:
    """Whether a JSON value holds a whole program rather than one step or its objects."""
    if isinstance(value, dict | _Fields):
        fields = value.items() if isinstance(value, dict) else value
        return any(str(key).lower() in _PROGRAM_KEYS or isinstance(item, dict | _Fields) for key, item in fields)
    return isinstance(value, list) and any(isinstance(item, str) and "[" in item for item in value)
