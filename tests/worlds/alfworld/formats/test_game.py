import json
import re
import shutil
from random import Random

import pytest

import groundplan
from groundplan.io.resources import SCENES
from groundplan.worlds.alfworld.formats.logic import domain_digest, grammar_digest
from tests.shared_data import shared_path
from tests.support import read_rows
from tests.worlds.alfworld.games import KITCHEN, game_file, instance_of, real_games
from tests.worlds.alfworld.walks import random_play


def test_ids_are_numbered_from_the_last_in_their_escaped_spelling():
    game = game_file()
    for old, new in ("Egg_bar_b", "Egg_bar__minus_1"), ("Egg_bar_a", "Egg_bar__plus_1"):
        game["pddl_problem"] = game["pddl_problem"].replace(old, new)
    assert instance_of(game).simulator("builtin").holds(("inside", "egg 2", "fridge 1"))


def test_an_object_that_is_only_declared_takes_no_number():
    game = game_file(KITCHEN, ("agent1 - agent", "agent1 - agent Egg_bar_z - object"))
    assert instance_of(game).scene.by_class["egg"] == ["egg 1", "egg 2"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(:domain alfred)", "(:domain blocks)", r"expected \(:domain alfred\)"),
        ("(:init", "((:init", "never closed"),
        ("(:init", "(:inti", "no section"),
        ("(openable Fridge_bar_a)", "(opennable Fridge_bar_a)", "no predicate opennable; nearest: openable"),
        ("(openable Fridge_bar_a)", "(openable Fridge_bar_q)", "fridge_bar_q is not declared"),
        ("(openable Fridge_bar_a)", "(openable Egg_bar_a)", "openable takes: receptacle"),
        ("(openable Fridge_bar_a)", "(not (openable Fridge_bar_a))", "expected a fact"),
        ("(openable Fridge_bar_a)", "(opened Fridge_bar_a)", "opened and not openable"),
        ("(openable Fridge_bar_a)", "(isHot Apple_bar_a)", "apple 2 is both hot and cool"),
        ("(openable Fridge_bar_a)", "(holds agent1 Egg_bar_a)", "holdsAny"),
        ("(openable Fridge_bar_a)", "(receptacleAtLocation Fridge_bar_a loc_bar_a)", "two facts"),
        ("(atLocation agent1 loc_bar_a)", "", "expected one agent"),
    ],
)
def test_a_bad_problem_is_refused_with_its_cause(old, new, message):
    with pytest.raises(groundplan.InputError, match=f"scene, pddl_problem: .*{message}"):
        instance_of(game_file(KITCHEN, (old, new)))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pddl_domain": "(define (domain alfred))", "grammar": ""}, "pddl_domain is not one that groundplan models"),
        ({"pddl_domain": "(define (domain alfred))"}, "needs a pddl_domain and a grammar"),
        ({"pddl_problem": 7}, "not an ALFWorld game"),
        ({"groundplan": {"version": 2}}, "reads version 1"),
        ({"groundplan": {"version": 1, "dialect": "new", "task": "#intro#"}}, "not plain text"),
    ],
)
def test_a_file_that_is_not_modelled_is_refused(keys, message):
    with pytest.raises(groundplan.InputError, match=message):
        instance_of({"pddl_problem": game_file()["pddl_problem"], **keys})


def test_layout_and_comments_do_not_change_a_digest_and_meaning_does():
    domain = domain_digest("(:action Go :precondition (at ?x))")
    assert domain_digest("; a (comment\r\n( :action go\t:precondition(AT ?x) ) ;end") == domain
    assert domain_digest("(:action Go :precondition (at ?y))") != domain
    grammar = grammar_digest('action Go { template :: "go to #1"; }')
    assert grammar_digest('# a comment\r\naction Go{\r\n  template::"go to #1" ;\r\n}') == grammar
    assert grammar not in map(
        grammar_digest, [f'action Go {{ template :: "{it}"; }}' for it in ("go  to #1", "go to #2")]
    )


@pytest.mark.parametrize(("folder", "dialect"), [("valid_seen", "old"), ("new_dialect", "new")])
def test_a_real_file_is_known_in_any_layout_and_refused_after_any_change(folder, dialect):
    game = json.loads(real_games(folder)[0].read_text())
    texts = {key: re.sub(r"\n *", "\r\n\t", text) for key, text in game.items() if key != "solvable"}
    assert instance_of(game | texts).scene.state.game.dialect.name == dialect
    for key, old, new in ("pddl_domain", "(not (isCool ?o))", ""), ("grammar", "You open the", "You open  the"):
        with pytest.raises(groundplan.InputError, match=f"its {key} is not one that groundplan models"):
            instance_of(game | {key: game[key].replace(old, new)})


def test_a_written_state_is_read_back_with_its_names_and_its_memory():
    instance = instance_of()
    simulator, rng = instance.simulator("builtin"), Random(2)
    for _ in range(10):
        random_play(simulator, rng, 7)
        assert instance_of(instance.world.to_document(simulator.snapshot())).scene.state == simulator.snapshot()


def test_an_unchanged_real_game_is_written_as_it_was():
    instance = instance_of(path := real_games()[0])
    assert instance.world.to_document(instance.scene.state) == json.loads(path.read_text())


def test_a_folder_is_read_at_any_depth_and_the_world_picks_among_main_files(tmp_path):
    (trial := tmp_path / "task" / "trial").mkdir(parents=True)
    shutil.copy(SCENES / f"{KITCHEN}.json", trial / "game.tw-pddl")
    shutil.copy(SCENES / f"{KITCHEN}.json", tmp_path / "loose.tw-pddl")
    expected = [("loose", "solved"), ("task/trial", "solved")]
    assert [(result.id, result.status) for result in groundplan.solve(tmp_path)] == expected
    shutil.copy(SCENES / "thor" / "kitchen.json", trial / "traj_data.json")
    assert groundplan.inspect(trial)["world"] == "thor"
    assert groundplan.inspect(trial, world="alfworld")["world"] == "alfworld"
    assert [(result.id, result.status) for result in groundplan.solve(tmp_path, world="alfworld")] == expected


def test_fetch_lists_the_games_that_count(tmp_path):
    tasks = read_rows(groundplan.fetch("alfworld", tmp_path, source=shared_path("alfworld", "valid_seen")))
    assert (len(tasks), len(read_rows(tmp_path / "left-out.jsonl"))) == (140, 47)
    assert sum(task["family"] == "pick_two_obj_and_place" for task in tasks) == 24


@pytest.mark.parametrize(
    ("task", "is_solvable", "cause"),
    [("a-AppleSliced", True, "sliced object"), ("with_movable_recep", True, "movable"), ("a", False, "solvable")],
)
def test_a_game_that_does_not_count_says_why(task, is_solvable, cause, tmp_path):
    (trial := tmp_path / task / "trial").mkdir(parents=True)
    (trial / "game.tw-pddl").write_text(json.dumps(json.loads(real_games()[0].read_text()) | {"solvable": is_solvable}))
    (note,) = groundplan.inspect(trial)["notes"]
    assert "does not count" in note and cause in note


def test_fetch_accounts_for_a_game_that_cannot_be_read(tmp_path):
    for name, text in ("good", json.dumps(game_file())), ("bad", "{"):
        (tmp_path / "games" / name).mkdir(parents=True)
        (tmp_path / "games" / name / "game.tw-pddl").write_text(text)
    tasks = groundplan.fetch("alfworld", tmp_path / "out", source=tmp_path / "games")
    assert [result.id for result in groundplan.solve(tasks)] == ["good"]
    assert [row["id"] for row in read_rows(tasks.with_name("left-out.jsonl"))] == ["bad"]
