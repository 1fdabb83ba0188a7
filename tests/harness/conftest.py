import pytest

from groundplan import demos
from tests.support import APARTMENT


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A data set that tests share, and must not change."""
    folder = tmp_path_factory.mktemp("demos") / "data"
    demos.generate(APARTMENT, folder, count=60, seed=1, near_misses=1)
    return folder
