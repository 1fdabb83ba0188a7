"""Where Unity would take a program's line otherwise than its author is likely to think."""

from collections.abc import Iterable

from msgspec.structs import replace

from groundplan.errors import logger
from groundplan.worlds.kit.written.lines import Found, Line
from groundplan.worlds.virtualhome.sim.unity import as_unity_reads

_SKIPPED = "step %d: Unity silently skips a line without <charN>; it is judged as if it had one"
_GOES_INSIDE = "step %d: Unity runs [PutBack] to a cabinet, dishwasher or fridge as [PutIn]; [Put] means on top"


def read_as_unity_does(found: Iterable[Found]) -> list[Found]:
    """The lines as Unity would run them, with a warning for the first surprise of each kind."""
    found = list(found)
    steps = list(enumerate([item.text for item in found if isinstance(item, Line)], 1))
    if bare := [number for number, text in steps if text.startswith("[")]:
        logger.warning(_SKIPPED, bare[0])
    if changed := [number for number, text in steps if as_unity_reads(text) != text]:
        logger.warning(_GOES_INSIDE, changed[0])
    return [replace(item, text=as_unity_reads(item.text)) if isinstance(item, Line) else item for item in found]
