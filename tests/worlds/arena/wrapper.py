"""Arena's own request builder, imported from ../shared. It is under the LGPL, and is no part of this project."""

import copy
import sys
from functools import cache

import pytest

from tests.shared_data import WORLDS

FOLDER = WORLDS / "arena" / "wrapper"


@cache
def request_builder():
    if not FOLDER.exists():
        pytest.skip("needs third-party code that the project does not ship: arena/wrapper")
    pytest.importorskip("numpy")
    sys.path.append(str(FOLDER))
    wrote_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        from arena_wrapper.arena_request_builder import ArenaRequestBuilder
    finally:
        sys.dont_write_bytecode = wrote_bytecode
    return ArenaRequestBuilder()


def built(action, mode=None, held=None, frames=None, colors=None):
    """The command that Arena's builder makes of the action. It raises, or gives None, for one that it cannot take."""
    parameters = {
        "objectOutputType": mode,
        "rightHandHeldObject": held,
        "segmentationImages": frames,
        "segmentationColorToObjectIdMap": colors,
    }
    return request_builder().get_request_json(copy.deepcopy(action), parameters)
