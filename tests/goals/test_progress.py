from random import Random

import pytest

from groundplan.goals.progress import Progress, is_met
from groundplan.model.formula import TRUE, AtLeast, Did, Literal, Then, all_of, any_of, in_order, negate, once

A, B, C = (Literal((name,)) for name in "abc")
JUMP = Did(("jump",))


def after(goal, *moments):
    """Each moment lists its true facts. A `!` says that the step into it was a jump."""
    now = set(moments[0])
    progress = Progress(goal, lambda fact: fact[0] in now)
    for moment in moments[1:]:
        now.clear()
        now.update(moment)
        progress.record([("jump", "high")] if "!" in moment else [])
    return progress


@pytest.mark.parametrize(
    ("goal", "moments", "met"),
    [
        (A, ["a", ""], False),
        (once(A), ["a", ""], True),
        (once(all_of([A, B])), ["a", "b"], False),
        (all_of([once(A), once(B)]), ["b", "a", ""], True),
        (Then(A, B), ["", "a", "b"], True),
        (Then(A, B), ["", "a", "b", ""], False),
        (in_order([A, B, C]), ["b", "a", "c"], False),
        (in_order([A, B, C]), ["b", "a", "b", "c"], True),
        (Then(JUMP, JUMP), ["", "!"], False),
        (Then(JUMP, JUMP), ["", "!", "!"], True),
        (Then(A, JUMP), ["", "!", "a"], False),
        (Then(A, JUMP), ["", "a!"], False),
        (Then(A, JUMP), ["a", "!"], True),
        (Did(("jump", "low")), ["", "!"], False),
        (Then(A, Did(("jump",), positive=False)), ["", "!", "a"], False),
        (AtLeast(2, (A, B, C)), ["ac"], True),
        (AtLeast(2, (A, B, C)), ["a", "c"], False),
        (AtLeast(4, (A, B, C)), ["abc"], False),
    ],
)
def test_goals_are_judged_on_the_whole_run(goal, moments, met):
    assert after(goal, *moments).is_met() == met


def test_what_remains_leaves_out_only_what_history_has_earned():
    goal = all_of([in_order([JUMP, A, JUMP]), once(B), C])
    assert after(goal, "c").remaining() == goal
    assert after(goal, "b", "!").remaining() == all_of([Then(A, JUMP), C])
    assert after(goal, "b", "!", "a", "!").remaining() == C
    assert after(once(A), "a").remaining() == TRUE


def test_the_share_counts_stages_and_conjuncts():
    assert after(all_of([Then(A, B), C, JUMP]), "a", "c").share() == 0.5


def test_with_no_step_taken_a_goal_is_judged_as_a_run_would_judge_it():
    rng = Random(0)

    def drawn(depth):
        if depth == 0:
            return rng.choice([A, B, C, negate(A), JUMP, negate(JUMP)])
        parts = [drawn(rng.randrange(depth)) for _ in range(3)]
        return rng.choice([all_of(parts), any_of(parts), AtLeast(2, tuple(parts)), in_order(parts), once(parts[0])])

    goals = [drawn(3) for _ in range(300)]
    verdicts = [is_met(goal, lambda fact: fact[0] in "ab") for goal in goals]
    assert verdicts == [after(goal, "ab").is_met() for goal in goals]
    assert set(verdicts) == {True, False}
