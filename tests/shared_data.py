"""Other people's data, read from ../shared where it is present."""

from pathlib import Path

import pytest

WORLDS = Path(__file__).parents[2] / "shared" / "worlds"


def shared_path(world, relative=""):
    path = WORLDS / world / "data" / relative
    if not path.exists():
        pytest.skip(f"needs third-party data that the project does not ship: {world}/data/{relative}")
    return path
