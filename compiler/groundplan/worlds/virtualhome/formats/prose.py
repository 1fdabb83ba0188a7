"""Tells the steps of a text from the title and prose around them.

To pass over a line that was meant as a step would give a program a success that it has not earned. So a line is prose
only if that is plain, from its form or from where it stands. Every other line is a step, and fails if it is malformed.
"""

import re
from collections.abc import Sequence

from groundplan.worlds.virtualhome.sim.steps import LONGEST_STEP, verb_of
from groundplan.worlds.virtualhome.sim.words import VERBS

_FENCE = re.compile(r"(?:```|~~~)[\w ]*")
_RULE = re.compile(r"[-=*_]{3,}")
# What a chat reply puts before a step: a bullet, a number or `Step 3:`, and Markdown marks.
_DECORATION = re.compile(r"^(?:[-*+>\u2022]\s+)?\**(?:(?:step\s*)?[0-9]+\s*[.:)-]?\**\s*)?[`\"'*]*", re.IGNORECASE)
_LIST_MARK = re.compile(r"[-*+\u2022]\s|\**(?:step\s*[0-9]|\(?[0-9]+\s*[.:)-](?![0-9]))", re.IGNORECASE)
# `<char0>`, a `[Verb]` that is not a Markdown link, or the bar after an idle character.
_STEP_START = re.compile(r"<\s*char\s*[0-9]+\s*>|\[[^\W\d][\w -]*\](?!\(http)|(?:None\s*)?\|\s*[\[<]", re.IGNORECASE)
_OBJECT = re.compile(r">\s*\(\s*[0-9]")
# Steps in other notations: `grab(cup)`, `Grab <cup>`, `Grab] cup`.
_CODE = re.compile(r"[\w.]+\(|\w+\s*[<\]]|\[")
_BRACKETED = re.compile(r"\[([\w ]+)\]")
_FIRST_WORD = re.compile(r"(?:(?:and|then|next|now|first|finally),?\s+)*(\w+)", re.IGNORECASE)
_ORDER_WORDS = {verb.partition("_")[0] for verb in VERBS} | {"go", "pick", "take", "get", "place", "use", "bring"}


def is_layout(line: str) -> bool:
    """Whether the line says nothing: it is blank, a Markdown fence or a rule."""
    return not line or bool(_FENCE.fullmatch(line) or _RULE.fullmatch(line))


def is_comment(line: str) -> bool:
    return line.startswith(("#", "//"))


def undecorated(line: str) -> str:
    return _DECORATION.sub("", line, count=1).rstrip("`\"'*,; \t")


def has_step_form(line: str) -> bool:
    """Whether the line is in VirtualHome's notation, well formed or not."""
    bare = undecorated(line)[:LONGEST_STEP]
    return not is_comment(line) and bool(_STEP_START.match(bare) or _OBJECT.search(bare))


def find_steps(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines that may be meant as steps. Empty if none has the form of one."""
    certain = {index for index, line in enumerate(lines) if has_step_form(line)}
    if not certain:
        return set()
    # The body runs from the first step to the end of the last one's paragraph. Its lead is the rest of the first one's.
    first, last = min(certain), max(certain)
    start = next((index + 1 for index in range(first, -1, -1) if is_layout(lines[index])), 0)
    end = next((index for index in range(last, len(lines)) if is_layout(lines[index])), len(lines))
    title = next(index for index, line in enumerate(lines) if line)
    fenced = _fenced(lines)
    is_delimited = certain <= fenced

    def might_be_step(index: int, line: str) -> bool:
        if is_layout(line) or is_comment(line) or _is_caption(lines, index):
            return False
        if is_delimited and index not in fenced:  # the writer has marked where the program is
            return False
        if first < index < end or _LIST_MARK.match(line) or _is_code(line):
            return True
        # A title or a description may read as an order, such as "Watch TV". Nowhere else is an order prose.
        is_header = index == title or index < start
        return not is_header and _is_order(line)

    return certain | {index for index, line in enumerate(lines) if might_be_step(index, line)}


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


def _is_code(line: str) -> bool:
    bare = undecorated(line)[:LONGEST_STEP]
    return bool(_CODE.match(bare)) or any(verb_of(word) for word in _BRACKETED.findall(bare))


def _is_order(line: str) -> bool:
    found = _FIRST_WORD.match(undecorated(line)[:LONGEST_STEP])
    return found is not None and (found[1].lower() in _ORDER_WORDS or verb_of(found[1]) is not None)
