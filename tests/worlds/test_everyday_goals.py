import pytest

from groundplan.options import Settings
from tests.worlds.everyday_goals import FORMS, answers


@pytest.mark.parametrize("world", FORMS)
def test_everyday_conjunctions_end_in_a_plan_or_a_proof(world):
    statuses = {result.status for _, result, _ in answers(world, range(30), Settings())}
    assert statuses == {"solved", "unsolvable"}
