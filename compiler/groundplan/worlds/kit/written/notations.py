"""Takes one line apart, into a wording of the phrasebook and the names in its slots. No scene is consulted.

A line has one notation, which its form tells. Only English can be taken apart in several ways: in "Put the basket in
the hall on the table", either preposition may be the sentence's own. `meanings` settles that by the scene's names.
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.model.program import Mistake
from groundplan.model.rule import Rule
from groundplan.worlds.kit.written.phrasebook import SLOT, Meaning, Phrasebook, Verbs, Wording, folded

LONGEST_STEP = 2000
_MOST_WORDS = 40

Rules: TypeAlias = Callable[[], Mapping[str, Rule]]
"""Gives the actions of the PDDL domain. It is called only for a step that may be one."""

_TAIL = r"\s*+[;,.]?\s*+(?:(?:#|//).*)?"
# `[walk] <tv>`, `<char0> [PutIn] <cup> (5) <fridge>` or `[walk] tv`, and perhaps a step number in brackets.
_BRACKETS = re.compile(rf"(?:<char0>\s*)?\[([\w -]+)\]([^\[\]#]*?)(?:\[[0-9]+\])?{_TAIL}", re.IGNORECASE)
_MENTION = re.compile(r"[\s,]*+<([^<>]+)>\s*+(?:\(\s*(?:[0-9]+\.)?([0-9]+)\s*\))?")
# `"WALK": ["tv"]`, as one line of an object that has lost its braces.
_KEYED = re.compile(rf"""["']?(\w+)["']?\s*:\s*\[([^\[\]]*)\]{_TAIL}""")
# `[walk, tv]`
_LISTED = re.compile(rf"""\[\s*["']?([^\W\d][\w ]*+)["']?\s*,([^\[\]]*)\]{_TAIL}""")
# `OpenObject Fridge`
_COMMAND = re.compile(r"((?:[A-Z][a-z]+){2,}) +(\S.*)")
# `walk('tv')`, `robot.walk(tv)` or `event = controller.step(...)`
_CALL = re.compile(rf"(?:\w+\s*=\s*)?(?:\w+\.)*+([^\W\d][\w-]*)\(([^#]*)\){_TAIL}")
_ARGUMENT = re.compile(r"""\s*(?:\w+\s*=\s*)?("[^"]*"|'[^']*'|[^,]+)\s*,?""")
# `(grab-right cup-5)`, and perhaps its cost or duration.
_PDDL = re.compile(r"\(\s*([^\W\d][\w-]*+)((?:\s+[\w.|+-]+)*+)\s*\)\s*+(?:\([0-9.]+\)|\[[0-9.]+\])?\s*+(?:;.*)?")
# What a compiled task adds to the domain, to keep track of a goal that has stages.
_GOAL_MONITOR = re.compile(r"note[-_]stage[-_][0-9]+", re.IGNORECASE)
_ASSERTION = re.compile(r"assert\b([^#]*)(?:#.*)?")
_CONNECTIVES = re.compile(r"^(?:(?:and|then|next|now|first|finally),?\s+)*", re.IGNORECASE)
# The keys under which an action that is written as a dict gives its objects.
_OBJECT_KEY = re.compile(r"obj|target|recep|arg|param|item|dest|location|place|liquid", re.IGNORECASE)


class Misreading(InputError):
    """A line has no reading."""

    def __init__(self, reason: str, mistake: Mistake = Mistake.MALFORMED) -> None:
        super().__init__(reason)
        self.mistake = mistake


class Parse(Struct, frozen=True):
    meanings: tuple[Meaning, ...]
    names: dict[str, str]
    """What the line has in each slot, such as `the tv` or `cup (5)`."""


def is_code(line: str) -> bool:
    """Whether the whole line is a call, an assertion, a PDDL step or a verb with a list."""
    forms = _CALL, _ASSERTION, _PDDL, _KEYED, _LISTED
    return len(line) <= LONGEST_STEP and any(form.fullmatch(line) for form in forms)


def without_connectives(line: str) -> str:
    return _CONNECTIVES.sub("", line)


def parse_step(line: str, book: Phrasebook, rules: Rules) -> list[Parse]:
    """Every way to take the line apart, of which there is at least one."""
    if len(line) > LONGEST_STEP:
        raise Misreading(f"the step is longer than the limit of {LONGEST_STEP} characters")
    # Brackets and keys are for the simulator's own verbs, which a model is given in its prompt.
    if found := _BRACKETS.fullmatch(line):
        return [_applied(found[1], _mentions(found[2]), book.verbs)]
    if found := _KEYED.fullmatch(line):
        return [_applied(found[1], _arguments(found[2]), book.verbs)]
    if found := _PDDL.fullmatch(line):
        return [_action(found[1], found[2].split(), book, rules)]
    if found := _CALL.fullmatch(line) or _LISTED.fullmatch(line):
        return [parse_call(found[1], _arguments(found[2]), book, rules)]
    if parses := parse_sentence(line, book.sentences):
        return parses
    if (found := _COMMAND.fullmatch(line)) and _folded_verb(found[1], book.functions) in book.functions:
        return [_applied(found[1], _arguments(found[2]), book.functions)]
    if 0 in book.functions.get(folded(line), ()):  # as `StandUp`
        return [_applied(line, [], book.functions)]
    raise Misreading(f"expected a step, such as a call or a sentence that this world knows; found {line[:60]!r}")


def parse_call(name: str, names: Sequence[str], book: Phrasebook, rules: Rules) -> Parse:
    if _folded_verb(name, book.functions) in book.functions:
        return _applied(name, names, book.functions)
    return _action(name, names, book, rules)


def parse_fields(fields: Mapping[str, Any], book: Phrasebook, rules: Rules) -> Parse:
    """A step such as `{"action": "walk", "object": "tv"}`."""
    if not isinstance(fields.get("action"), str):
        raise Misreading('expected the name of an action under "action"')
    values = [value for key, value in fields.items() if _OBJECT_KEY.search(key) and not isinstance(value, bool)]
    return parse_call(fields["action"], names_in(values), book, rules)


def parse_assertion(line: str, book: Phrasebook) -> tuple[list[Parse], bool] | None:
    """For `assert('cup' in 'hands')`: the fact, and the truth value that is asserted. None for any other line."""
    found = _ASSERTION.fullmatch(line)
    if found is None:
        return None
    words = re.sub(r"""[()'"]""", " ", found[1]).split()
    if parses := parse_sentence(" ".join(word for word in words if word != "not"), book.assertions):
        return parses, words.count("not") % 2 == 0
    raise Misreading(f"expected an assertion such as assert('fridge' is 'open'), found {line[:60]!r}")


def parse_sentence(line: str, wordings: Iterable[Wording]) -> list[Parse]:
    words = without_connectives(line).rstrip(".! ").split()
    if len(words) > _MOST_WORDS:
        return []
    return [Parse(wording.meanings, names) for wording in wordings for names in _fillings(wording.words, words)]


def _fillings(pattern: Sequence[str], words: Sequence[str]) -> Iterator[dict[str, str]]:
    """Each way to fill the pattern's slots, with a word or more each, so that it reads as the words do."""
    if not pattern or not words:
        if not pattern and not words:
            yield {}
    elif slot := SLOT.fullmatch(pattern[0]):
        for count in range(1, len(words) + 1):
            for rest in _fillings(pattern[1:], words[count:]):
                yield {slot[1]: " ".join(words[:count]), **rest}
    elif pattern[0] == words[0].lower():
        yield from _fillings(pattern[1:], words[1:])


def controller_fields(line: str) -> dict[str, Any] | None:
    """The arguments of `controller.step(...)` as one dict. None for any other line. Only literals are read."""
    found = _CALL.fullmatch(line) if len(line) <= LONGEST_STEP else None
    if found is None or found[1] != "step":
        return None
    try:
        fields = _literal(ast.parse(f"dict({found[2]})", mode="eval").body)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise Misreading(f"the arguments of step() must be plain values, since no code is run: {line[:80]!r}") from None
    return dict(fields)


def _literal(node: ast.expr) -> Any:
    """A literal that JSON could hold, or `dict(...)` of such. Text that is given with no keyword is the action."""
    match node:
        case ast.Call(ast.Name("dict"), arguments, keywords):
            fields: dict[str, Any] = {}
            for value in map(_literal, arguments):
                fields.update({"action": value} if isinstance(value, str) and not fields else value)
            for keyword in keywords:
                value = _literal(keyword.value)
                fields.update({keyword.arg: value} if keyword.arg else value)
            return fields
        case ast.Dict(keys, values):
            return {str(key and _literal(key)): _literal(value) for key, value in zip(keys, values, strict=True)}
        case ast.List(items) | ast.Tuple(items):
            return list(map(_literal, items))
    value = ast.literal_eval(node)
    if not isinstance(value, str | int | float | None):
        raise ValueError(value)
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def names_in(values: Iterable[Any]) -> list[str]:
    """The objects in a list such as `["cup", "5", "sink"]`, where a number belongs to the name before it."""
    names: list[str] = []
    for value in values:
        text = "" if value is None else str(value).strip()
        if isinstance(value, list | tuple):
            names += names_in(value)
        elif names and re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text) and not names[-1].endswith(")"):
            names[-1] += f" ({text})"
        elif text:
            names.append(text)
    return names


def _arguments(text: str) -> list[str]:
    return names_in(argument.strip().strip("\"'") for argument in _ARGUMENT.findall(text))


def _mentions(text: str) -> list[str]:
    if "<" not in text:
        return _arguments(text)
    if _MENTION.sub("", text).strip():
        raise Misreading(f"expected objects such as <sofa> or <sofa> (352), found {text.strip()[:60]!r}")
    return names_in(_MENTION.findall(text))


def _folded_verb(name: str, verbs: Verbs) -> str:
    """`ToggleObjectOn` is `toggle on`."""
    return folded(name) if folded(name) in verbs else folded(name).replace("object", "", 1)


def _applied(name: str, names: Sequence[str], verbs: Verbs) -> Parse:
    by_count = verbs.get(_folded_verb(name, verbs))
    if by_count is None:
        raise Misreading(f"unknown verb {name[:60]!r}{suggest(name.lower(), verbs)}", Mistake.UNKNOWN_VERB)
    if len(names) not in by_count:
        raise _wrong_count(name, by_count, names)
    wording = by_count[len(names)]
    return Parse(wording.meanings, dict(zip(wording.slots, names, strict=True)))


def _action(name: str, names: Sequence[str], book: Phrasebook, rules: Rules) -> Parse:
    """An action of the PDDL domain stands for the events that its rule emits. A verb may be written likewise."""
    if _GOAL_MONITOR.fullmatch(name):
        return Parse((Meaning(()),), {})
    by_name = {folded(rule.name): rule for rule in rules().values()}
    rule = by_name.get(folded(name)) or by_name.get(folded(name.lower().removeprefix("do-")))
    if rule and len(rule.parameters) == len(names):
        used = {term for event in rule.emits for term in event[1:]}
        # A term that is no parameter is a constant, and names itself.
        slots = {term: term for term in sorted(used)} | dict(zip(rule.parameters, names, strict=True))
        return Parse((Meaning(rule.emits),), {slot: text for slot, text in slots.items() if slot in used})
    if rule and len(names) not in book.functions.get(folded(name), ()):
        raise _wrong_count(name, [len(rule.parameters)], names)
    return _applied(name, names, book.functions)


def _wrong_count(verb: str, counts: Iterable[int], names: Sequence[str]) -> Misreading:
    wanted = " or ".join(map(str, sorted(counts)))
    return Misreading(f"{verb} takes {wanted} object(s), and this step gives {len(names)}", Mistake.WRONG_ARGUMENTS)
