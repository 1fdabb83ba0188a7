"""The words that a world's goals and rules may use."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from msgspec import Struct


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """The form in which `SwitchOn`, `switch_on` and `switch on` are one word."""
    return word.lower().replace("_", "").replace("-", "").replace(" ", "")


class Vocabulary(Struct, frozen=True, dict=True):
    words: Mapping[str, int]
    """What a simulator can be asked, and about how many objects."""
    verbs: Mapping[str, int]
    """What a simulator can do, and to how many objects."""
    synonyms: Mapping[tuple[str, int], str] = {}
    about_agent: tuple[str, ...] = ("holding", "near")
    """The words of one object that describe the agent rather than the object."""
    properties: tuple[str, ...] = ()
    """The rules' predicates that tell a user what can be done with an object."""

    def word(self, spelling: str, arity: int) -> str | None:
        return self._words.get((fold(spelling), arity))

    def verb(self, spelling: str) -> str | None:
        return self._verbs.get(fold(spelling))

    @cached_property
    def _words(self) -> dict[tuple[str, int], str]:
        spellings = {**self.synonyms, **{(word, arity): word for word, arity in self.words.items()}}
        return {(fold(spelling), arity): word for (spelling, arity), word in spellings.items() if word in self.words}

    @cached_property
    def _verbs(self) -> dict[str, str]:
        return {fold(verb): verb for verb in self.verbs}
