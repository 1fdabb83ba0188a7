"""Tells the steps of a text from the title and prose around them.

To pass over a line that was meant as a step would give a program a success that it has not earned. So a line is prose
only if that is plain, from its form or from where it stands. Every other line is a step, and fails if it is malformed.
"""

import re
from collections.abc import Callable, Sequence

from groundplan.worlds.kit.written import notations
from groundplan.worlds.kit.written.notations import LONGEST_STEP
from groundplan.worlds.kit.written.phrasebook import Phrasebook, folded

_FENCE = re.compile(r"(?:```|~~~)[\w ]*")
_RULE = re.compile(r"[-=*_]{3,}")
# What comes before a step: a speaker, a bullet, a number or `Step 3:`, a planner's `0.001:`, and Markdown marks.
_DECORATION = re.compile(
    r"^(?:\w+:\s*(?=1\.\s))?(?:[-*+>\u2022]\s+)?\**(?:(?:step\s*)?[0-9]+(?:\.[0-9]+(?=:))?\s*[.:)-]?\**\s*)?[`\"'*]*",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"[-*+\u2022]\s|\**(?:step\s*[0-9]|\(?[0-9]+\s*[.:)-](?![0-9]))", re.IGNORECASE)
# `<char0>`, a `[Verb]` that is not a Markdown link, or the bar after an idle character.
_STEP_START = re.compile(r"<\s*char\s*[0-9]+\s*>|\[[^\W\d][\w -]*\](?!\(http)|(?:None\s*)?\|\s*[\[<]", re.IGNORECASE)
_OBJECT = re.compile(r">\s*\(\s*[0-9]")
# Steps in other notations: `grab(cup)`, `Grab <cup>`, `Grab] cup`.
_CODE = re.compile(r"[\w.]+\(|\w+\s*[<\]]|\[")
# Python that decides which steps run. It ends in a colon, but is no caption.
_CONTROL = re.compile(r"(?:if|elif|else|for|while|try|except|with|assert)\b")
_FUNCTION = re.compile(r"def \w+\(")
# What parts two steps on one line.
_BETWEEN_STEPS = re.compile(
    r"""(?<=[)\]>])\s*[,;]\s*(?=\[[^\W\d]|<char[0-9]+>\s*\[)  # before a verb in brackets
      | (?<=\))\s*[,;]\s*(?=[\w.]+\()                         # between calls
      | (?<=\])\s*,\s*(?=["']?\w+["']?\s*:\s*\[)              # between keys
      | (?<=\))\s*+,?\s*+(?=\([^\W\d][\w-]*[\s)])             # between PDDL steps
      | [,;]\s+[0-9]+[.)]\s+                                  # before the next number of a list
      | (?<=\S)\s++(?=else\s*:)""",
    re.VERBOSE,
)
_ACTION_NAME = re.compile(r"\(\s*\w+[-_]")
_BRACKETED = re.compile(r"\[([\w ]+)\]")
_FIRST_WORD = re.compile(r"\w+")
_ORDER_WORDS = {"go", "pick", "take", "get", "place", "use", "bring"}


def is_layout(line: str) -> bool:
    """Whether the line says nothing: it is blank, a Markdown fence or a rule."""
    return not line or bool(_FENCE.fullmatch(line) or _RULE.fullmatch(line))


def is_comment(line: str) -> bool:
    return line.startswith(("#", "//", ";", '"""'))


def undecorated(line: str) -> str:
    return _DECORATION.sub("", line, count=1).rstrip("`\"'*,; \t")


def parts_of(line: str) -> list[str]:
    """The steps on a line, without its decoration."""
    return _BETWEEN_STEPS.split(undecorated(line) or line)


def has_step_form(line: str) -> bool:
    """Whether the line is in the notation `[Verb] <object> (id)`, well formed or not."""
    bare = undecorated(line)[:LONGEST_STEP]
    return not is_comment(line) and bool(_STEP_START.match(bare) or _OBJECT.search(bare))


def is_sentence(line: str, book: Phrasebook) -> bool:
    """Whether the line is one of the world's sentences for a step, whatever it has for objects."""
    return bool(notations.parse_sentence(line, book.sentences)) or folded(line) in book.moves


def _is_plainly_code(line: str, book: Phrasebook) -> bool:
    """`(see below)` and `Objects: [tv]` have the forms of code too, but they begin with no verb or action."""
    first_word = _FIRST_WORD.search(line)
    if first_word is None or not notations.is_code(line):
        return False
    is_python = _CODE.match(line) or _CONTROL.match(line) or "=" in line
    return bool(is_python or _ACTION_NAME.match(line)) or book.is_verb(first_word[0])


def _certain_steps(lines: Sequence[str], book: Phrasebook) -> set[int]:
    """The lines that are in the text's most formal notation. Beside those, "Watch TV" may be a title."""
    said = {index: line for index, line in enumerate(lines) if not is_layout(line) and not is_comment(line)}

    def reads_as_english(line: str) -> bool:
        return not line.rstrip("*").endswith(":") and is_sentence(parts_of(line)[0], book)

    tests: list[Callable[[str], object]] = [
        has_step_form,
        lambda line: _is_plainly_code(parts_of(line)[0], book),
        lambda line: _LIST_MARK.match(line) and reads_as_english(line),
        reads_as_english,
    ]
    for test in tests:
        if certain := {index for index, line in said.items() if test(line)}:
            return certain
    return set()


def find_steps(lines: Sequence[str], book: Phrasebook, is_native: Callable[[str], bool]) -> set[int]:
    """The indexes of the lines that may be meant as steps. Empty if none has the form of one."""
    certain = _certain_steps(lines, book)
    certain |= {index for index, line in enumerate(lines) if line and index not in certain and is_native(line)}
    if not certain:
        return set()
    # The body runs from the first step to the end of the last one's paragraph. Its lead is the rest of the first one's.
    first, last = min(certain), max(certain)
    start = next((index + 1 for index in range(first, -1, -1) if is_layout(lines[index])), 0)
    end = next((index for index in range(last, len(lines)) if is_layout(lines[index])), len(lines))
    title = next(index for index, line in enumerate(lines) if line)
    fenced = _fenced(lines)
    is_delimited = certain <= fenced
    is_in_code = notations.is_code(parts_of(lines[first])[0])

    def might_be_step(index: int, line: str) -> bool:
        if is_layout(line) or is_comment(line):
            return False
        if is_delimited and index not in fenced:  # the writer has marked where the program is
            return False
        if (_CONTROL.match(line) and ":" in line) or (_FUNCTION.match(line) and index > first):
            return True
        if _is_caption(lines, index):
            return False
        if first < index < end or _LIST_MARK.match(line) or _is_code(line, book):
            return True
        if is_in_code and notations.is_code(undecorated(line)):
            return True
        # A title or a description may read as an order, such as "Watch TV". Nowhere else is an order prose.
        is_header = index == title or index < start
        return not is_header and _is_order(line, book)

    return certain | {index for index, line in enumerate(lines) if index not in certain and might_be_step(index, line)}


def _fenced(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines inside Markdown fences."""
    inside, is_open = set(), False
    for index, line in enumerate(lines):
        if _FENCE.fullmatch(line):
            is_open = not is_open
        elif is_open:
            inside.add(index)
    return inside


def _is_caption(lines: Sequence[str], index: int) -> bool:
    """Whether the line ends in a colon and introduces the next, as against being the item before it in one list."""
    if not lines[index].rstrip("*").endswith(":"):
        return False
    following = next((lines[later] for later in range(index + 1, len(lines)) if not is_layout(lines[later])), None)
    return following is not None and not (_LIST_MARK.match(lines[index]) and _LIST_MARK.match(following))


def _is_code(line: str, book: Phrasebook) -> bool:
    bare = undecorated(line)[:LONGEST_STEP]
    return bool(_CODE.match(bare)) or _is_plainly_code(bare, book) or any(map(book.is_verb, _BRACKETED.findall(bare)))


def _is_order(line: str, book: Phrasebook) -> bool:
    found = _FIRST_WORD.match(notations.without_connectives(undecorated(line)[:LONGEST_STEP]))
    return found is not None and (found[0].lower() in {*_ORDER_WORDS, *book.first_words} or book.is_verb(found[0]))
