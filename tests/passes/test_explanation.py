"""A reason names the property or rule nearest to what the user wanted, and the goal that they probably meant."""

import re

import pytest

import groundplan


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("cooked(Bread)", "cook needs cookable(Bread), which is not so; did you mean cooked(BreadSliced)?"),
        ("cooked(Egg)", "cook needs cookable(Egg), which is not so; did you mean cooked(EggCracked)?"),
        ("on(Potato, StoveBurner)", "put needs fits(Potato, StoveBurner), which is not so (it holds for Pan, Pot)"),
        ("on(Faucet, DiningTable)", "put needs pickupable(Faucet), which is not so"),
        ("filled(SinkBasin)", "fill needs fillable(SinkSinkBasin), which is not so"),
        ("inside(Fork, Sink)", "put needs receptacle(Sink), which is not so; did you mean inside(Fork, SinkBasin)?"),
        ("clean(Apple)", "it needs dirtyable(Apple), which is not so"),
        ("cold(CounterTop)", "needs pickupable(CounterTop), which is not so"),
    ],
)
def test_a_reason_blames_what_the_user_can_act_on(goal, reason):
    result = groundplan.plan("thor/kitchen", goal)
    assert result.status == "unsolvable"
    assert re.sub(r'"|\|[-+.\d|]+', "", result.reason).endswith(reason)
