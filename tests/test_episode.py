import json
import pickle
from pathlib import Path

import pytest

import groundplan
from groundplan import Episode, InputError, demos
from groundplan.model.program import action_text
from groundplan_warehouse import Warehouse
from tests.support import APARTMENT, ROOT, WAREHOUSE, read_rows


def test_a_step_reports_its_changes_and_the_progress():
    episode = Episode(APARTMENT, "open(closet) and switched_on(tv)")
    episode.step("[Walk] <closet> (140)")
    feedback = episode.step("<char0> [open] <closet> (140)")
    assert (feedback.ok, feedback.status, feedback.goal_met, feedback.progress) == (True, "ok", False, 0.5)
    assert (feedback.changes.added, feedback.changes.removed) == (("open(closet.140)",), ("closed(closet.140)",))
    assert feedback.unmet == ("switched_on(tv.98)",)


@pytest.mark.parametrize("action", ["[Open] <closet> (140)", "[Stir] <pot> (1)", "", "hello", None, 7, {"a": []}])
def test_a_bad_step_changes_nothing_and_does_not_raise(action):
    episode = Episode(APARTMENT)
    before, feedback = episode.observe(), episode.step(action)
    assert not feedback.ok and feedback.reason and not feedback.changes
    assert episode.observe() == before


def test_the_expert_keeps_what_history_has_earned():
    episode = Episode(APARTMENT, "did(drink, cup) then on(cup, bed)")
    for line in "[Walk] <cup> (165)", "[Grab] <cup> (165)", "[Drink] <cup> (165)":
        episode.step(line)
    assert episode.expert().actions == ["[Walk] <bed> (129)", "[PutBack] <cup> (165) <bed> (129)"]


def test_following_the_expert_a_step_at_a_time_reaches_the_goal():
    episode = Episode(APARTMENT, "count(3, inside(plate, fridge)) and closed(fridge) then sitting(sofa)")
    for _ in range(len(episode.expert().actions)):
        if not episode.goal_met:
            assert episode.step(episode.expert().actions[0]).ok
    assert episode.goal_met


def test_a_copy_goes_its_own_way():
    episode = Episode(APARTMENT, "did(walk, bed)")
    twin = episode.copy()
    twin.step("[Walk] <bed> (129)")
    assert twin.goal_met and not episode.goal_met
    assert twin.observe().startswith("agent: inside bedroom.126")
    assert episode.observe().startswith("agent: inside livingroom.84")


TASKS = [
    {"scene": "virtualhome/apartment", "goal": "inside(cup.165, closet) and closed(closet)"},
    {"scene": "thor/kitchen", "goal": "on(TomatoSliced, Plate)"},
    {"scene": "arena/clean_and_deliver"},
    {"scene": "mcs/ball_in_chest"},
    {"scene": str(WAREHOUSE), "world": Warehouse},
]
each_world = pytest.mark.parametrize("task", TASKS, ids=lambda task: Path(task["scene"]).stem)


def played_out(episode):
    answers = []
    while (answer := episode.expert_action()) != "done":
        feedback = episode.step(answer)
        assert feedback.ok, (answer, feedback.reason)
        answers.append(answer)
    return answers


@each_world
@pytest.mark.parametrize("compact", [False, True])
def test_the_experts_answers_are_text_that_step_takes(task, compact):
    episode = Episode(**task, compact=compact)
    assert len(played_out(episode)) == len(groundplan.plan(**task).actions)
    assert episode.goal_met and episode.progress == 1


@each_world
def test_the_experts_answers_are_among_the_legal_actions(task):
    episode = Episode(**task)
    episode.step(episode.legal_actions()[0])
    for _ in range(3):
        assert episode.expert_action() in map(action_text, episode.legal_actions())
        episode.step(episode.expert_action())


@each_world
def test_a_pickled_episode_goes_on_as_the_original_does(task):
    episode = Episode(**task, partial=True)
    episode.step(episode.expert_action())
    episode.step("nonsense")
    twin = pickle.loads(pickle.dumps(episode))
    assert (twin.prompt(), twin.state()) == (episode.prompt(), episode.state())
    assert played_out(twin) == played_out(episode)
    assert twin.goal_met and twin.reset() == episode.reset()


@each_world
def test_reset_forgets_the_steps_and_what_was_seen(task):
    episode = Episode(**task, partial=True)
    first = episode.observe(), episode.prompt()
    played_out(episode)
    assert (episode.reset(), episode.prompt()) == first
    assert not episode.goal_met


@each_world
def test_the_present_scene_starts_another_episode(task):
    episode = Episode(**task)
    played_out(episode)
    assert Episode(episode.scene(), world=task.get("world")).observe() == episode.observe()


def test_the_state_is_json_data():
    episode = Episode(APARTMENT)
    episode.step("[Walk] <cup> (165)")
    state = json.loads(json.dumps(episode.state()))
    objects = {entry["name"]: entry for entry in state["objects"]}
    assert state["agent"]["room"] == "bathroom.156"
    assert objects["cup.165"]["facts"] == ["clean(cup.165)", "on(cup.165, bathroomcounter.161)"]
    assert (objects["cup.165"]["short_name"], objects["cup.165"]["in_view"]) == ("cup 6", True)
    assert not objects["bed.129"]["in_view"]
    assert "bed.129" not in {entry["name"] for entry in episode.state(partial=True)["objects"]}


@pytest.mark.parametrize(
    "changes", [{"add": ["open(closet.140)"]}, ["open(closet.140)"], '{"add": ["open(closet.140)"], "remove": []}']
)
def test_changes_apply_before_the_start(changes):
    episode = Episode(APARTMENT, "closed(closet)", changes=changes)
    assert episode.expert().actions == ["[Walk] <closet> (140)", "[Close] <closet> (140)"]


@pytest.mark.parametrize("world", ["virtualhome", "arena", "thor", "mcs"])
def test_an_episode_starts_from_a_record_of_the_release(world):
    folder = ROOT / "tests" / "release" / "0.1.0" / f"demos-{world}"
    record = read_rows(folder / "train" / "00000.jsonl")[0]
    as_in_parquet = record | {"changes": json.dumps(record["changes"])}
    sources = [(f"{folder}#{record['id']}",), (record, folder), (record, folder / "train"), (as_in_parquet, folder)]
    for source in sources:
        episode = Episode.from_task(*source)
        assert episode.instruction == record["instruction"] and not episode.goal_met
        assert all(episode.step(action).ok for action in record["actions"])
        assert episode.goal_met


def test_an_episode_from_a_record_has_the_options_of_its_data_set(tmp_path):
    demos.generate(APARTMENT, tmp_path / "data", count=1, splits=(1, 0, 0), target="unity")
    assert Episode.from_task(f"{tmp_path / 'data'}#1").expert_action().startswith("<char0> ")


@pytest.mark.parametrize(
    ("start", "message"),
    [
        (lambda: Episode.from_task("virtualhome/tasks"), "pick one by id or number"),
        (lambda: Episode.from_task({"goal": "true"}), 'needs a "scene"'),
        (lambda: Episode.from_task(7), "task must be a path"),
        (lambda: Episode(TASKS[0]), "Episode.from_task takes one"),
        (lambda: Episode(APARTMENT, changes=3), "changes: expected"),
        (lambda: Episode(APARTMENT).observe(partial="yes"), "partial must be True or False"),
    ],
)
def test_bad_arguments_are_named(start, message):
    with pytest.raises(InputError, match=message):
        start()


def test_done_changes_nothing_and_is_no_failure():
    feedback = Episode(APARTMENT, "open(closet)").step("Done.")
    assert (feedback.ok, feedback.status, feedback.goal_met) == (True, "done", False)


def test_the_expert_plans_again_when_the_agent_leaves_its_plan():
    episode = Episode(APARTMENT, "open(closet)")
    episode.step(episode.expert_action())
    assert episode.expert_action() == "[Open] <closet> (140)"
    episode.step("[Walk] <sofa> (89)")
    assert episode.expert_action() == "[Walk] <closet> (140)"
    assert Episode(APARTMENT, "open(sofa)").expert_action() is None
