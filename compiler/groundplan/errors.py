"""What groundplan raises, and the wording that its messages share."""

import logging
from collections.abc import Iterable

logger = logging.getLogger("groundplan")
"""Warnings go here, such as what a reader had to mend."""

SUGGESTION = "; nearest: "


class GroundplanError(Exception):
    """The base of every error that groundplan raises on purpose."""


class InputError(GroundplanError):
    """A scene, goal, program, rule file or option cannot be used. The message names the place and cause."""


class ArgumentError(InputError, TypeError):
    """A function was given an unknown keyword, or a value that the keyword does not take."""


class WriteError(InputError):
    """A file cannot be written, as when the disk is full. This ends a whole batch, since it is no one task's fault."""


class FaultError(GroundplanError):
    """groundplan itself is wrong: a simulator rejected a plan that the bundled rules allow."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a sentence that offers the known words nearest to `word`."""
    from difflib import get_close_matches

    by_folded = {name.lower(): name for name in sorted(known)}
    if not by_folded:
        return ""
    folded = word.lower()[:100]
    nearest = get_close_matches(folded, by_folded, n=3, cutoff=0.6)
    nearest += [name for name in by_folded if len(folded) > 2 and folded in name and name not in nearest]
    nearest = nearest[:4] or get_close_matches(folded, by_folded, n=4, cutoff=0)
    return SUGGESTION + ", ".join(by_folded[name] for name in nearest)
