import groundplan
from tests.worlds.thor.support import script
from tests.worlds.thor.trials import write_trial

KITCHEN = "thor/kitchen"


def test_a_slice_that_may_not_appear_is_used_last_and_reported():
    assert groundplan.plan(KITCHEN, "count(2, on(BreadSliced, plate))").assumptions == []
    assert "may not appear" in groundplan.plan(KITCHEN, "count(3, did(pick_up, BreadSliced))").assumptions[0]


def test_a_pot_is_meant_although_a_potato_would_pass(tmp_path):
    trial = write_trial(tmp_path, "pick_and_place_simple", object_target="Pot")
    assert script(groundplan.plan(trial)) == "pick_up Pot; put CounterTop"
    assert script(groundplan.plan(trial, avoid=["pick_up(Pot)"])) == "pick_up Potato; put CounterTop"
