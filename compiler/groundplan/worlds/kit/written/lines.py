"""Finds the steps in a program: plain text, a chat reply, a function, or any of the JSON forms.

This module only finds lines. Whatever may be meant as a step is kept, even if it is malformed, so that it fails in its
place. In text, `prose` decides which lines those are, and the others become remarks. In JSON, every value is a step
but for comments and headings.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.program import BadStep, Mistake, Remark
from groundplan.worlds.kit.written import notations, prose
from groundplan.worlds.kit.written.loose_json import Break, Fields, LooseJson, plain
from groundplan.worlds.kit.written.phrasebook import Phrasebook, folded

_PROGRAM_KEYS = ("actions", "program", "script", "steps")
_DEEPEST_WRAPPING = 8
_MOST_LINES_OF_A_CALL = 30
_KEYED_STEP = 'a verb with a list of its objects, such as "WALK": ["sink", "42"]'

_NEWLINE = re.compile(r"\r\n?|\n")
# JSON and a step can both begin with `[`. In a step, a word follows it.
_OPENING = r"""\{|\[\s*+["'{(\[\]\u201c\u2018]|\[\s*\Z"""
_JSON_START = re.compile(_OPENING)
_FENCED_JSON = re.compile(rf"^[ \t]*```[\w ]*+\s*+(?={_OPENING})", re.MULTILINE)
_JSON_AFTER_PROSE = re.compile(rf"""(?:^|\r)[ \t\ufeff]*+(?={_OPENING})|:[ \t`]*+(?=\[?\{{\s*["'])""", re.MULTILINE)
_BETWEEN_SENTENCES = re.compile(r"[,;.]\s+")
_ELSE = re.compile(r"else\s*:\s*")
_CALL_START = re.compile(r"(?:\w+\s*=\s*)?[\w.]+\(")


class Line(Struct, frozen=True):
    """What is meant as one step, and in a text, the number of its line."""

    text: str
    number: int | None = None
    fields: dict[str, Any] | None = None
    """For a step that is a JSON object."""
    is_recovery: bool = False
    """Whether it stands under the `else` of an assertion."""


Found: TypeAlias = Line | BadStep | Remark


def program_lines(
    source: Document | list[Any], book: Phrasebook, is_native: Callable[[str], bool] = lambda line: False
) -> list[Found]:
    """`is_native` tells the lines of a text that are in a notation of the world's own."""
    if not isinstance(source, Document):
        return list(_JsonProgram(book).steps(source, "program", 0))
    text, file = source.text, source.place
    if fenced := _FENCED_JSON.search(text):
        return _around_json(text, fenced.end(), file, book)
    if (bare := _JSON_AFTER_PROSE.search(text)) and _is_the_program(text, bare.end()):
        return _around_json(text, bare.end(), file, book)
    return _text_program(_NEWLINE.split(text), file, book, is_native)


def _is_the_program(text: str, start: int) -> bool:
    """Whether the JSON that begins here is the program, as against part of a call, or of the prose above some steps."""
    if not _stripped(text[:start]):
        return True
    around = f"{text[:start]}\n{text[LooseJson(text, start).end :]}"
    return not any(
        prose.has_step_form(line) or _CALL_START.match(line) for line in map(_stripped, _NEWLINE.split(around))
    )


def _stripped(line: str) -> str:
    return line.strip().strip("\ufeff\x1a")


def _steps_on(line: str, book: Phrasebook, number: int | None = None) -> Iterator[Line]:
    for part in prose.parts_of(line):
        if recovery := _ELSE.match(part):
            yield Line(part[recovery.end() :], number, is_recovery=True)
            continue
        # Punctuation parts sentences only if each of them is a step.
        sentences = _BETWEEN_SENTENCES.split(part)
        are_several = len(sentences) > 1 and all(prose.is_sentence(each, book) for each in sentences)
        yield from (Line(text, number) for text in (sentences if are_several else [part]))


def _text_program(
    indented: Sequence[str], file: str, book: Phrasebook, is_native: Callable[[str], bool]
) -> list[Found]:
    lines = _with_calls_joined(list(map(_stripped, indented)))
    steps = prose.find_steps(lines, book, is_native)
    said = [line for line in lines if not prose.is_layout(line) and not prose.is_comment(line)]
    if said and not steps:
        raise InputError(f"{file}: no step such as [Walk] <sofa> (352) here; it begins {said[0][:60]!r}")
    program: list[Found] = []
    else_indent = None  # of the `else:` whose block goes on
    for index, line in enumerate(lines):
        if index not in steps:
            program += [] if prose.is_layout(line) else [Remark(line, index + 1)]
            continue
        indent = len(indented[index].expandtabs()) - len(indented[index].expandtabs().lstrip())
        if else_indent is not None and indent <= else_indent:
            else_indent = None
        for step in _steps_on(line, book, index + 1):
            if step.is_recovery and not step.text:
                else_indent = indent
            else:
                program.append(step if else_indent is None else replace(step, is_recovery=True))
    return program


def _with_calls_joined(lines: list[str]) -> list[str]:
    """A call that runs over several lines is put on its first, and the others are left blank."""
    for start, line in enumerate(lines):
        if not _CALL_START.match(line) or line.count("(") <= line.count(")") or not line.endswith(("(", ",", "{")):
            continue
        for end in range(start + 2, min(start + _MOST_LINES_OF_A_CALL, len(lines)) + 1):
            joined = " ".join(part.partition(" #")[0] for part in lines[start:end])
            if joined.count("(") == joined.count(")"):
                lines[start:end] = [joined] + [""] * (end - start - 1)
                break
    return lines


def _around_json(text: str, start: int, file: str, book: Phrasebook) -> list[Found]:
    """The program in the JSON that begins at `start`, and the remarks in and around it."""

    def line_at(offset: int) -> int:
        return len(_NEWLINE.findall(text, 0, offset)) + 1

    decoded = LooseJson(text, start)
    program: list[Found] = list(_remarks(text[:start], 1, file))
    program += _JsonProgram(book, line_at).steps(decoded.value, file, 0)
    program += [Remark(comment, line_at(offset)) for offset, comment in decoded.comments]
    if decoded.is_unclosed:
        program.append(Remark("(the JSON ends without its closing bracket)", line_at(decoded.end)))
    return [*program, *_remarks(text[decoded.end :], line_at(decoded.end), file)]


def _remarks(text: str, first_number: int, file: str) -> Iterator[Remark]:
    """The lines on one side of the JSON. They must not hold more of a program."""
    for number, line in enumerate(map(_stripped, _NEWLINE.split(text)), first_number):
        if prose.has_step_form(line) or _JSON_START.match(line):
            raise InputError(f"{file}, line {number}: there are steps outside the JSON; give one program")
        if not prose.is_layout(line):
            yield Remark(line, number)


class _JsonProgram:
    """Walks a JSON value, in the order in which it is written."""

    def __init__(self, book: Phrasebook, line_at: Callable[[int], int | None] = lambda offset: None) -> None:
        self._book, self._line_at = book, line_at

    def steps(self, value: Any, place: str, depth: int) -> Iterator[Found]:
        """A value that is no step is given as it stands, to fail in its place."""
        if depth > _DEEPEST_WRAPPING:
            raise InputError(f"{place}: nested too deeply for a program")
        if isinstance(value, dict):
            value = Fields((str(key), item) for key, item in value.items())
        if isinstance(value, Break):
            yield BadStep(value.text, Mistake.MALFORMED, value.cause, self._line_at(value.offset))
        elif isinstance(value, Fields):
            yield from self._object(value, place, depth)
        elif isinstance(value, list | tuple):
            yield from self._list(value, place, depth)
        else:
            # Half of a surrogate pair, as a cut-off emoji leaves, could not be written in a verdict.
            text = "null" if value is None else str(value).encode(errors="replace").decode()
            for line in map(_stripped, _NEWLINE.split(text)):
                if prose.is_comment(line):
                    yield Remark(line)
                elif not prose.is_layout(line):
                    yield from _steps_on(line, self._book)

    def _list(self, items: Sequence[Any], place: str, depth: int) -> Iterator[Found]:
        if sum(map(_is_program, items)) > 1:
            raise InputError(f"{place}: holds {len(items)} programs; give one at a time")
        for number, item in enumerate(items, 1):
            if not self._is_verb_and_objects(item):
                yield from self.steps(item, f"{place}, step {number}", depth + 1)
            elif (cut := _break_in(item)) is not None:
                yield from self.steps(cut, place, depth)
            else:
                yield Line(json.dumps(list(item), default=str), fields={"action": item[0], "objects": item[1:]})

    def _is_verb_and_objects(self, value: Any) -> bool:
        """Whether it is a list such as `["walk", "tv"]`, as against a group of steps."""
        if isinstance(value, Fields) or not (isinstance(value, list | tuple) and value and isinstance(value[0], str)):
            return False
        if self._is_step(value[0]):
            return False
        return folded(value[0]) in self._book.functions or not self._holds_steps(value)

    def _object(self, fields: Fields, place: str, depth: int) -> Iterator[Found]:
        """An object holds a program under a known key, or is one action, or has headings and verbs for its keys."""
        keys, is_verb = [key for key, _ in fields], self._book.is_verb
        for key, value in fields:
            if key.lower() in _PROGRAM_KEYS:
                if value is None:
                    raise InputError(f'{place}: "{key}" is null: there is no program here')
                if keys.count(key) > 1 or any(is_verb(other) and isinstance(item, list) for other, item in fields):
                    raise InputError(f'{place}: there are more steps beside those under "{key}"; give one program')
                yield from self.steps(value, place, depth + 1)
                if (cut := _break_in(fields)) is not None and _break_in(value) is None:
                    yield from self.steps(cut, place, depth)
                return
        if any(key in ("action", "type") and isinstance(value, str) for key, value in fields):
            action = plain(fields)
            step = Line(json.dumps(action, default=str), fields=action)
            yield from self.steps(cut, place, depth) if (cut := _break_in(fields)) else [step]
            return
        found = [step for key, value in fields for step in self._member(key, value, place, depth)]
        has_steps = any(map(is_verb, keys)) or _break_in(fields) or any(isinstance(each, Remark) for each in found)
        if depth == 0 and not has_steps and any(isinstance(each, BadStep) for each in found):
            raise InputError(
                f'{place}: expected "actions", or {_KEYED_STEP}; found {keys[0][:60]!r} with something else'
            )
        yield from found if fields or depth == 0 else [Line("{}")]

    def _member(self, key: str, value: Any, place: str, depth: int) -> Iterator[Found]:
        """A heading with its steps, or a verb with its objects."""
        is_verb = self._book.is_verb(key)
        if isinstance(value, dict | Fields) or _is_program(value) or (not is_verb and self._holds_steps(value)):
            yield Remark(key)
            # Under a heading, `["walk", "tv"]` is one step.
            yield from self.steps([value] if self._is_verb_and_objects(value) else value, place, depth + 1)
        elif (cut := _break_in(value)) is not None:
            yield from self.steps(cut, place, depth)
        elif _are_names(value) and (is_verb or isinstance(value, list | tuple)):
            objects = [
                re.sub(r"(.*?)( \([0-9.]+\))?$", r" <\1>\2", name, count=1) for name in notations.names_in([value])
            ]
            yield Line(f"[{key}]{''.join(objects)}")
        else:
            written = f"{key!r:.60}: {plain(value)!r:.200}"
            yield BadStep(written, Mistake.MALFORMED, f"expected {_KEYED_STEP}; found {written}")

    def _is_step(self, text: str) -> bool:
        bare = prose.undecorated(text)
        return prose.has_step_form(text) or notations.is_code(bare) or prose.is_sentence(bare, self._book)

    def _holds_steps(self, value: Any) -> bool:
        if isinstance(value, dict | Fields):
            items = value.items() if isinstance(value, dict) else value
            return any(key == "action" or self._book.is_verb(str(key)) for key, _ in items)
        if isinstance(value, list | tuple):
            begins_with_verb = len(value) > 1 and isinstance(value[0], str) and self._book.is_verb(value[0])
            return begins_with_verb or any(map(self._holds_steps, value))
        return isinstance(value, str) and self._is_step(value)


def _are_names(value: Any) -> bool:
    if isinstance(value, list | tuple) and not isinstance(value, Fields):
        return all(map(_are_names, value))
    return isinstance(value, str | int | None)


def _break_in(value: Any) -> Break | None:
    while isinstance(value, list | tuple) and value:
        value = value[-1]
    return value if isinstance(value, Break) else None


def _is_program(value: Any) -> bool:
    """Whether a JSON value holds a whole program rather than one step or its objects."""
    if isinstance(value, dict | Fields):
        fields = dict(value)
        has_parts = any(
            str(key).lower() in _PROGRAM_KEYS or isinstance(item, dict | Fields) for key, item in fields.items()
        )
        return has_parts and not fields.keys() & {"action", "type"}
    return isinstance(value, list) and any(isinstance(item, str) and "[" in item for item in value)
