import json

import pytest

import groundplan
from groundplan import demos
from groundplan.harness.demos.families import load_families
from groundplan.worlds.registry import spec_of
from tests.support import bare_fast_downward, needs_fast_downward, read_rows
from tests.worlds.alfworld.games import BEDROOM, KITCHEN, game_file, real_games


@pytest.mark.parametrize("game", [KITCHEN, BEDROOM])
def test_the_world_conforms(game):
    assert groundplan.check_world(game) == []


@pytest.mark.parametrize("place", ["drawer 1", "drawer 2"])
def test_of_receptacles_at_one_location_the_plan_goes_to_the_one_that_it_uses(place):
    assert groundplan.plan(BEDROOM, f'open("{place}")').actions == [f"go to {place}", f"open {place}"]


def test_a_plan_is_in_the_dialect_of_its_game():
    last_steps = [groundplan.plan(game_file(dialect=dialect)).actions[-1] for dialect in ("old", "new")]
    assert last_steps == ["put egg 2 in/on diningtable 1", "move egg 2 to diningtable 1"]


@pytest.mark.parametrize(
    "goal", ["hot(egg) and cold(egg)", "inside(knife, fridge)", "holding(egg) and holding(apple)", "hot(spoon)"]
)
def test_an_impossible_goal_is_proved(goal):
    assert groundplan.plan(KITCHEN, goal).status == "unsolvable"


def test_an_object_that_starts_in_two_places_can_end_in_two():
    assert groundplan.plan(KITCHEN, "inside(mug_2, fridge) and inside(mug_2, diningtable)").status == "solved"


def test_the_oracle_wins_real_games_that_count():
    results = [groundplan.plan(path) for path in real_games("new_dialect")]
    assert [(result.status, result.expert) for result in results] == [("solved", "oracle")] * 8


@needs_fast_downward
def test_an_outside_planner_solves_the_compiled_task(tmp_path):
    groundplan.compile(KITCHEN, out=tmp_path, dialect="derived")
    assert groundplan.translate(tmp_path, bare_fast_downward(tmp_path)).status == "solved"


def test_a_program_in_english_is_read_and_one_in_the_other_dialect_is_refused():
    english = ["Walk to the fridge", "Open the fridge", "Pick up the egg", "go to sinkbasin 1", "Put down the egg"]
    verdict = groundplan.validate(KITCHEN, english, "inside(egg, sinkbasin)")
    assert verdict.passed and verdict.steps[-1].read_as == "move egg 1 to sinkbasin 1"
    other = ["go to garbagecan 1", "take egg 2 from garbagecan 1", "put egg 2 in/on garbagecan 1"]
    assert groundplan.validate(KITCHEN, other).failed_step == 3
    assert groundplan.validate(KITCHEN, ["go to fridge 7"]).failure == "absent object"


def test_the_opening_text_states_the_goal_that_is_played():
    assert groundplan.Episode(KITCHEN, "holding(apple)").observe().endswith("Your task is to: holding(apple)")


def test_every_family_is_made_and_verifies(tmp_path):
    families = load_families(spec_of("alfworld")).families
    demos.generate([KITCHEN, BEDROOM], tmp_path, count=2 * len(families))
    records = [row for path in tmp_path.glob("*/*.jsonl") for row in read_rows(path)]
    assert {record["family"] for record in records} >= set(families)
    assert demos.verify(tmp_path).passed


@pytest.mark.parametrize(
    ("searcher", "expert", "first"), [(False, "oracle", "garbagecan"), (True, "searcher", "diningtable")]
)
def test_a_record_has_the_games_own_sentence_and_names_its_expert(searcher, expert, first, tmp_path):
    demos.generate(KITCHEN, tmp_path, own_goals=True, searcher=searcher)
    (record,) = [row for path in tmp_path.glob("*/*.jsonl") for row in read_rows(path)]
    assert (record["instruction"], record["expert"]) == ("heat some egg and put it in diningtable.", expert)
    assert first in record["actions"][0]


@pytest.mark.parametrize("dialect", ["old", "new"])
def test_prompts_are_written_in_either_dialect(tmp_path, dialect):
    game = game_file(dialect=dialect)
    episode = groundplan.Episode(game)
    assert episode.observe() in episode.prompt()

    demos.generate(game, tmp_path / "data", own_goals=True, splits=(1, 0, 0))
    demos.export(tmp_path / "data", "chat", tmp_path / "chat", multi_turn=True)
    assert len(read_rows(tmp_path / "chat" / "train.jsonl")) == 1


def test_a_folder_of_games_is_not_one_scene(tmp_path):
    with pytest.raises(groundplan.InputError, match="is a folder, and not one scene"):
        groundplan.plan(tmp_path)


def test_trials_without_a_game_are_passed_over_when_the_world_is_named(tmp_path):
    for trial in "with", "without":
        (tmp_path / "games" / trial).mkdir(parents=True)
        (tmp_path / "games" / trial / "traj_data.json").write_text("{}")
    (tmp_path / "games" / "with" / "game.tw-pddl").write_text(json.dumps(game_file()))
    results = groundplan.solve(tmp_path / "games", world="alfworld")
    assert [(result.id, result.status) for result in results] == [("with", "solved")]
