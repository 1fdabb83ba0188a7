"""Recognises the domain and the grammar of a game file.

A game file carries its own rules and texts, and the official environment plays whatever it finds there. The built-in
simulator models two versions. Each is known by a digest of its tokens, so layout and comments make no difference, and
any other change does.
"""

import json
import re
from functools import lru_cache
from hashlib import sha256

from groundplan.errors import InputError
from groundplan.worlds.alfworld.formats.problem import tokens
from groundplan.worlds.alfworld.sim.commands import NEW, OLD, Dialect

_DOMAINS = {"9414112f87af57ea2928d41106031315": OLD, "54cdcf444a8bc4a86b305748d5696ca6": NEW}
_GRAMMARS = {"c7a86fad9d846aad60f5e9a04480bad0": OLD, "e2f4c7080c66c597de09a9be0222dd21": NEW}
_MODELLED = "those of ALFWorld's json_2.1.1 files and of the package alfworld 0.4.2"

_TASK = re.compile(r'"Your task is to: ((?:[^"\\\n]|\\.)*)"')
# White space counts within a string. Triple quotes enclose JSON, which has strings of its own.
_GRAMMAR_TOKEN = re.compile(r'(?:#[^\n]*)|("""|"(?:[^"\\]++|\\.)*+"|\w+|::|\S)')
_GRAMMAR_SIGNS = re.compile(r"[#\[\]{}|;\\\n]")


def read_logic(domain: str, grammar: str) -> tuple[Dialect, str]:
    """The dialect and the task sentence. Raises InputError for a domain or a grammar that is not modelled."""
    dialect = _DOMAINS.get(domain_digest(domain))
    if dialect is None:
        raise InputError(f"its pddl_domain is not one that groundplan models, which are {_MODELLED}")
    of_grammar = _GRAMMARS.get(grammar_digest(_TASK.sub("TASK", grammar, count=1)))
    if of_grammar is None or not (task := _TASK.search(grammar)):
        raise InputError(f"its grammar is not one that groundplan models, which are {_MODELLED}")
    if of_grammar is not dialect:
        raise InputError(f"its pddl_domain is of the {dialect.name} dialect, and its grammar of the {of_grammar.name}")
    try:
        return dialect, plain_task(json.loads(f'"{task[1]}"'))
    except ValueError:
        raise InputError("the task sentence in its grammar is no JSON string") from None


def plain_task(sentence: str) -> str:
    if sign := _GRAMMAR_SIGNS.search(sentence):
        raise InputError(f"its task sentence has a {sign[0]!r}, which is not plain text in ALFWorld's grammar")
    return sentence


@lru_cache(maxsize=4)
def domain_digest(domain: str) -> str:
    return _digest(tokens(domain))


@lru_cache(maxsize=4)
def grammar_digest(grammar: str) -> str:
    return _digest([token for token in _GRAMMAR_TOKEN.findall(grammar) if token])


def _digest(words: list[str]) -> str:
    return sha256("\0".join(words).encode(errors="replace")).hexdigest()[:32]
