"""The planners that are compared, each known by the name that the user gave, such as `pyperplan:bfs@whole`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.options import Settings, several, split_off_dialect

_WHOLE = "@whole"
_QUOTATION_OR_PUNCTUATION = re.compile(r"""'[^']*'?|"[^"]*"?|[()\[\],]""")


class PlannerConfig(Struct, frozen=True):
    name: str

    @property
    def is_pipeline(self) -> bool:
        """Whether this is `auto`, which is measured as the whole of groundplan and not as one search."""
        return re.split("[:@]", self.name)[0] == "auto"

    @property
    def label(self) -> str:
        return f"{self.name} (whole pipeline)" if self.is_pipeline else self.name

    @property
    def chooses_text(self) -> bool:
        """Whether the name asks for a dialect, or for the whole scene."""
        return _WHOLE in self.name or split_off_dialect(self.name)[1] is not None

    def settings(self, common: Settings) -> Settings:
        whole_scene = common.whole_scene or _WHOLE in self.name
        planner = self.name.replace(_WHOLE, "")
        settings = replace(common, planner=planner, whole_scene=whole_scene)
        if own_dialect := split_off_dialect(planner)[1]:  # it comes before the common one
            return replace(settings, dialect=None, prune=common.prune and own_dialect != "strips")
        return settings


def read_configs(names: str | Sequence[str]) -> list[PlannerConfig]:
    """Each text may name several planners. One that is named twice runs once."""
    found = [name.strip() for text in several(names) for name in _split_at_commas(text)]
    if not any(found):
        raise InputError("name at least one planner; `groundplan planners` lists them")
    return [PlannerConfig(name) for name in dict.fromkeys(found) if name]


def _split_at_commas(text: str) -> Iterator[str]:
    """A comma within brackets or quotes belongs to a planner's own options."""
    depth = start = 0
    for token in _QUOTATION_OR_PUNCTUATION.finditer(text):
        if token[0] in ("(", "["):
            depth += 1
        elif token[0] in (")", "]"):
            depth -= 1
        elif token[0] == "," and depth <= 0:
            yield text[start : token.start()]
            start = token.end()
    yield text[start:]
