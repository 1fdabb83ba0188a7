import pytest

import groundplan
from groundplan.model.formula import show
from tests.worlds.alfworld.games import BEDROOM, KITCHEN, game_file, instance_of

TWO_EGGS = """(exists (?r - receptacle) (exists (?a - object) (and (objectType ?a EggType)
    (receptacleType ?r CabinetType) (inReceptacle ?a ?r)
    (exists (?b - object) (and (not (= ?a ?b)) (objectType ?b {}Type) (inReceptacle ?b ?r))))))"""


def goal_of(pddl):
    return show(instance_of(game_file(KITCHEN, goal=pddl)).goal).replace('"', "")


@pytest.mark.parametrize(
    ("pddl", "text"),
    [
        ("(and (opened Fridge_bar_a) (not (isHot Egg_bar_a)))", "open(fridge 1) and not hot(egg 2)"),
        ("(exists (?o ?unused - object) (and (isSliced ?o) (objectType ?o PotatoType)))", "sliced(potato 1)"),
        ("(exists (?o - object) (and (isHot ?o) (heatable ?o) (objectType ?o SpoonType)))", "false"),
        ("(exists (?o - object) (and (isHot ?o) (objectType ?o ButterKnifeType)))", "false"),
        ("(exists (?o ?in - object) (and (inReceptacleObject ?in ?o) (isClean ?o)))", "clean(bowl 1)"),
        (
            TWO_EGGS.format("Potato").replace("(receptacleType ?r CabinetType)", "(= ?r Fridge_bar_a)"),
            "(inside(egg 1, fridge 1) and inside(potato 1, fridge 1)) or "
            "(inside(egg 2, fridge 1) and inside(potato 1, fridge 1))",
        ),
        (
            TWO_EGGS.format("Egg"),
            "(inside(egg 1, cabinet 1) and inside(egg 2, cabinet 1)) or "
            "(inside(egg 1, cabinet 2) and inside(egg 2, cabinet 2))",
        ),
    ],
)
def test_a_query_is_ground(pddl, text):
    assert goal_of(pddl) == text


def test_objects_that_need_only_differ_are_counted():
    pddl = "(exists (?a ?b - object) (and (isSliced ?a) (sliceable ?a) (not (= ?b ?a)) (sliceable ?b) (isSliced ?b)))"
    assert goal_of(pddl) == "at_least(2, sliced(potato 1), sliced(apple 1), sliced(apple 2))"


def test_the_goal_does_not_say_where_the_lamp_is():
    assert show(instance_of(BEDROOM).goal) == 'holding("cd 1") and switched_on("desklamp 1") and near("desklamp 1")'


@pytest.mark.parametrize(
    ("pddl", "message"),
    [
        ("(forall (?o - object) (isHot ?o))", r"does not model \(forall"),
        ("(isHot ?o)", r"\?o is not declared"),
        ("(objectAtLocation Egg_bar_a loc_bar_a)", "locations"),
        ("(exists (?t - otype) (objectType Egg_bar_a ?t))", "a type must be named"),
    ],
)
def test_a_goal_that_is_not_modelled_is_refused_and_another_may_be_given(pddl, message):
    game = game_file(KITCHEN, goal=pddl)
    with pytest.raises(groundplan.InputError, match=f"pddl_problem, goal: .*{message}"):
        groundplan.plan(game)
    assert groundplan.plan(game, "near(fridge)").actions == ["go to fridge 1"]
