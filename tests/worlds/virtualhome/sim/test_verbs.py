"""Each verb's rules. Every case is put to both judges, so the expectations are the official simulator's."""

import pytest

from groundplan.worlds.virtualhome.refinement.translator import format_step
from groundplan.worlds.virtualhome.sim.official import OfficialSimulator
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from groundplan.worlds.virtualhome.sim.words import VERBS
from tests.worlds.virtualhome.homes import needs_official, read_value, small_home

HOME = read_value(small_home())
NAME = {node.class_name: HOME.names[node.id] for node in HOME.nodes.values()} | {"agent": "agent"}
FULL_HANDS = "walk table, grab cup, grab knife"

both_judges = pytest.mark.parametrize("judge", [GraphSimulator, pytest.param(OfficialSimulator, marks=needs_official)])

# Steps, and facts that hold after them.
RUNS = [
    ("walk tv", "inside agent bedroom, not inside agent kitchen, near tv, near face, next_to tv agent"),
    ("run fridge", "near apple"),
    ("walk apple", "near fridge"),
    ("walk cup", "near table, not near knife"),
    ("walk cup, turn_to tv, walk kitchen", "not near cup, not near face, not facing tv"),
    ("walk cup, grab cup, walk tv", "near cup, inside cup kitchen, not inside cup bedroom"),
    ("find tv", "inside agent bedroom, near tv"),
    ("walk table, turn_to tv, find chair", "near table, near chair, not facing tv"),
    ("turn_to cup, turn_to tv, look_at tv, point_at painting", "facing tv, not facing cup"),
    ("walk bedroom, turn_to tv, watch tv, watch painting", "facing tv"),
    ("walk sofa, sit sofa, watch tv, sleep, wake_up", "seated, sitting sofa, facing tv, not lying sofa"),
    ("walk sofa, lie sofa", "lying_down, lying sofa, not seated, not facing tv"),
    ("walk sofa, sit sofa, stand_up", "not seated, not sitting sofa, on agent sofa"),
    ("walk sofa, lie sofa, sit sofa", "seated, not lying_down"),
    (FULL_HANDS, "holding_right cup, holding_left knife, holding knife, not on cup table"),
    ("walk plate, grab plate", "not on pie plate, near table"),
    ("walk fridge, open fridge, grab apple", "open fridge, not closed fridge, not inside apple fridge"),
    ("walk fridge, open fridge, close fridge", "closed fridge, not open fridge"),
    ("walk window, open window", "open window"),
    ("walk cup, grab cup, walk fridge, put_back cup fridge", "on cup fridge, not holding cup"),
    (
        "walk cup, grab cup, walk fridge, open fridge, put_in cup fridge",
        "inside cup fridge, next_to cup fridge",
    ),
    ("walk cup, grab cup, put_in cup table", "inside cup table"),
    ("walk cup, grab cup, put_obj_back cup", "on cup table, not holding cup"),
    ("walk cup, grab cup, walk tv, put_obj_back cup", "holding cup, not on cup table"),
    ("walk cup, grab cup, walk tv, drop cup", "not holding cup, inside cup bedroom, inside cup kitchen"),
    ("walk cup, grab cup, release cup, grab cup", "holding cup"),
    ("walk water, grab water, drink water, walk cup, pour water cup", "inside water cup, not holding water"),
    ("walk cup, grab cup, drink cup, pour cup face", "inside cup face, holding cup"),
    ("walk shirt, grab shirt, put_on shirt", "wearing shirt, on shirt agent, not holding shirt"),
    ("walk shirt, grab shirt, put_on shirt, put_off shirt", "not wearing shirt, not holding shirt"),
    (f"{FULL_HANDS}, walk tv, switch_on tv", "switched_on tv, not switched_off tv"),
    ("walk tv, switch_on tv, switch_off tv", "switched_off tv"),
    ("walk lamp, plug_in lamp, switch_on lamp, plug_out lamp", "plugged_out lamp, switched_on lamp"),
    ("walk cup, grab cup, wipe table", "clean table, not dirty table"),
    ("walk cup, wash cup, rinse table, scrub knife", "clean cup, clean table, clean knife"),
    ("walk table, touch chair, push table, pull cup, move chair", "on cup table"),
    ("walk towel, squeeze towel, walk shirt, squeeze shirt", "near shirt"),
    ("walk keyboard, type keyboard, walk tv, type tv", "switched_off tv"),
    ("walk pie, eat pie, eat plate", "on pie plate"),
    ("walk knife, grab knife, walk apple, cut apple", "inside apple fridge"),
    ("walk book, grab book, read book, greet man", "holding book"),
]

# Steps of which only the last fails, part of the reason, and the facts that it needed.
FAILURES = [
    ("sit sofa", "the agent is not close to sofa.20", "near sofa"),
    ("walk table, touch pie", "not close to pie.13", "near pie"),
    ("walk sofa, sit sofa, walk tv", "must stand up", "not seated"),
    ("walk sofa, lie sofa, run tv", "must stand up", "not lying_down"),
    ("walk sofa, sit sofa, find cup", "not close", "near cup"),
    ("find face", "not close", "near face"),
    ("look_at tv", "not facing tv.21", "facing tv"),
    ("point_at tv", "not facing", "facing tv"),
    ("turn_to tv, watch tv", "is in bedroom.3", "inside agent bedroom"),
    ("turn_to cup, watch cup", "LOOKABLE", ""),
    ("walk sofa, sit sofa, watch painting", "from its seat", "facing painting"),
    ("walk sofa, sit sofa, sit sofa", "already seated", "not seated"),
    ("walk chair, sit chair, stand_up, sit chair", "no room on chair.11", "not on agent chair"),
    ("walk sofa, sit sofa, lie sofa", "no room", "not on agent sofa, not on book sofa"),
    ("walk chair, lie chair", "LIEABLE", ""),
    ("walk table, sit table", "SITTABLE", ""),
    *((verb, "neither seated nor lying", "seated") for verb in ("stand_up", "sleep", "wake_up")),
    ("walk table, grab table", "GRABBABLE", ""),
    ("walk apple, grab apple", "inside fridge.6, which is closed", "not closed fridge"),
    (f"{FULL_HANDS}, grab plate", "no free hand", "not holding cup, not holding knife"),
    ("walk cup, grab cup, grab cup", "grabbed before", "not holding cup"),
    ("walk water, grab water, walk cup, pour water cup, grab water", "grabbed before", ""),
    ("walk cup, put_back cup table", "not holding cup.5", "holding cup"),
    ("walk cup, grab cup, put_back cup sofa", "not close", "near sofa"),
    ("walk cup, grab cup, walk fridge, put_in cup fridge", "closed, not open", "open fridge"),
    ("put_obj_back cup", "not been grabbed", "holding cup"),
    *((f"{verb} cup", "not holding", "holding cup") for verb in ("drop", "release", "drink")),
    ("walk cup, grab cup, pour cup table", "RECIPIENT", ""),
    (f"{FULL_HANDS}, pour knife cup", "POURABLE or DRINKABLE", ""),
    ("walk cup, grab cup, put_on cup", "CLOTHES", ""),
    ("put_off shirt", "not wearing", "wearing shirt"),
    ("walk table, open table", "CAN_OPEN", ""),
    ("walk fridge, close fridge", "closed, not open", "open fridge"),
    ("walk microwave, switch_on microwave, open microwave", "is switched on", "not switched_on microwave"),
    (f"{FULL_HANDS}, walk fridge, open fridge", "no free hand", "not holding cup, not holding knife"),
    ("walk lamp, switch_on lamp", "plugged out", "not plugged_out lamp"),
    ("walk tv, switch_off tv", "switched off, not switched on", "switched_on tv"),
    ("walk tv, plug_in tv", "HAS_PLUG", ""),
    ("walk lamp, plug_out lamp", "not plugged in", "plugged_in lamp"),
    ("walk table, wipe table", "nothing to wipe with", ""),
    *((f"{verb} cup", "not close", "near cup") for verb in ("wash", "rinse", "scrub")),
    *((f"walk apple, {verb} apple", "is closed", "not closed fridge") for verb in ("touch", "push")),
    *((f"walk table, {verb} table", "MOVABLE", "") for verb in ("pull", "move")),
    ("walk cup, squeeze cup", "CLOTHES", ""),
    ("walk cup, type cup", "HAS_SWITCH", ""),
    ("walk table, eat table", "EATABLE", ""),
    ("walk apple, cut apple", "knife", ""),
    ("walk knife, grab knife, walk pie, cut pie", "CUTTABLE", ""),
    ("walk book, read book", "not holding", "holding book"),
    ("greet tv", "PERSON", ""),
]


def literals(text):
    """(fact, truth) pairs from text such as "on cup table, not seated"."""
    for part in filter(None, text.split(", ")):
        word, *classes = part.removeprefix("not ").split()
        yield (word, *(NAME[name] for name in classes)), not part.startswith("not ")


def lines(steps):
    return [format_step(event, HOME) for event, _ in literals(steps)]


@both_judges
@pytest.mark.parametrize(("steps", "facts"), RUNS)
def test_steps_run_and_have_their_effects(judge, steps, facts):
    simulator = judge(HOME)
    for line in lines(steps):
        assert simulator.step(line).reason is None
    assert [(fact, simulator.holds(fact)) for fact, _ in literals(facts)] == list(literals(facts))


@both_judges
@pytest.mark.parametrize(("steps", "reason", "unmet"), FAILURES)
def test_a_step_fails_and_changes_nothing(judge, steps, reason, unmet):
    simulator, (*earlier, last) = judge(HOME), lines(steps)
    assert all(simulator.step(line).ok for line in earlier)
    before = simulator.facts()
    outcome = simulator.step(last)
    assert (outcome.ok, outcome.status, simulator.facts()) == (False, "failed", before)
    assert outcome.reason
    if judge is GraphSimulator:
        assert reason in outcome.reason
        assert list(outcome.unmet) == list(literals(unmet))


def test_every_verb_is_seen_to_run_and_all_but_turn_to_to_fail():
    assert len(VERBS) == 42
    assert {event[0] for steps, _ in RUNS for event, _ in literals(steps)} == set(VERBS)
    assert {steps.split(", ")[-1].split()[0] for steps, *_ in FAILURES} == set(VERBS) - {"turn_to"}
