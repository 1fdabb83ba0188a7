import pytest

import groundplan
from groundplan.worlds.virtualhome.encoding.two_places import with_loophole
from tests.support import APARTMENT, instance_of
from tests.worlds.virtualhome.homes import edges, node, small_home


def verbs(scene, goal):
    result = groundplan.plan(scene, goal)
    assert result.status == "solved"
    return [line.split()[0].strip("[]") for line in result.actions]


@pytest.mark.parametrize(
    "goal",
    [
        "sitting(sofa) and near(plate.31)",
        "sitting(chair.78) and near(kitchentable)",
        "inside(agent, kitchen) and near(fridge)",
        "near(fridge) and near(face)",
        "sitting(sofa) and near(sofa)",
    ],
)
def test_a_goal_that_a_person_could_meet_gets_no_loophole(goal):
    instance = instance_of(goal, APARTMENT)
    assert with_loophole(instance.goal, instance.scene) == instance.goal


def test_a_courier_leads_to_a_seat_in_another_room():
    goal = "inside(agent, kitchen) and sitting(bed)"
    assert verbs(APARTMENT, goal) == ["Walk", "Grab", "Walk", "PutBack", "Walk", "Sit"]


@pytest.mark.parametrize(
    "goal",
    [
        "sitting(sofa) and near(fridge)",
        "near(plate.31) and near(towelrack) and lying(bed)",
        "inside(agent, kitchen) and near(bookshelf) and sitting(bathtub) and inside(clothesshirt.147, dishwasher)",
        "on(facecream, nightstand) and near(facecream) and near(stove) and near(floor.85)",
    ],
)
def test_chairs_join_places_that_are_far_apart(goal):
    assert "[Walk] <character> (1)" in groundplan.plan(APARTMENT, goal).actions


def test_a_chair_is_brought_to_where_the_agent_is_to_sit():
    assert verbs(APARTMENT, "sitting(chair.78) and near(bench)") == ["Walk", "Grab", "Walk", "Drop", "Sit"]


def test_what_the_hands_cannot_take_is_left_at_the_place():
    goal = "near(bench) and near(peach) and near(pen) and holding(mug.23)"
    assert verbs(APARTMENT, goal)[-1] == "Find"


def test_a_chain_of_neighbours_is_found_link_by_link():
    home = small_home()
    home["nodes"] += [node(30, "piano"), node(31, "lamp"), node(32, "rug"), node(33, "easel")]
    home["edges"] += edges("30 INSIDE 2, 31 INSIDE 2, 32 INSIDE 2, 33 INSIDE 2, 30 CLOSE 31, 31 CLOSE 32, 32 CLOSE 33")
    assert verbs(home, "near(piano) and near(easel)") == ["Walk", "Find", "Find", "Find"]
