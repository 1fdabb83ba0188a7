import json
import pickle
import warnings

import pytest

from groundplan import InputError, demos
from tests.worlds.thor.rooms import FAR_APPLE, act, write_room

gymnasium = pytest.importorskip("gymnasium")

NAME = "groundplan.gym:Groundplan-v0"
CLOSET = {"id": "closet", "scene": "virtualhome/apartment", "goal": "open(closet) and switched_on(tv)"}
TASKS = [
    CLOSET,
    {"id": "tomato", "scene": "thor/kitchen", "goal": "sliced(Tomato)", "instruction": "Slice the tomato \u2014 thin."},
    {"id": "toggle", "scene": "arena/toggle"},
    {"id": "ball", "scene": "mcs/playroom"},
]


def rollout(env, **reset):
    _, info = env.reset(**reset)
    rewards, is_over = [], False
    while not is_over:
        _, reward, terminated, truncated, info = env.step(info["expert_action"])
        rewards.append(reward)
        is_over = terminated or truncated
    return rewards, terminated, info


@pytest.mark.parametrize("options", [{}, {"partial": True, "compact": True, "legal_actions": True, "expert": True}])
def test_it_passes_gymnasiums_check(options):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        check_env(gymnasium.make(NAME, tasks=TASKS[:3], **options).unwrapped)


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task["id"])
def test_the_expert_is_rewarded_once_at_the_end(task):
    env = gymnasium.make(NAME, tasks=TASKS, expert=True, compact=True, max_episode_steps=100)
    rewards, terminated, info = rollout(env, options={"task": task["id"]})
    assert terminated and info["goal_met"] and info["task"] == task["id"]
    assert rewards == [0] * (len(rewards) - 1) + [1]


def test_progress_is_rewarded_as_it_comes_and_taken_back():
    env = gymnasium.make(NAME, tasks=[CLOSET], reward="progress")
    env.reset()
    assert [env.step(f"{verb}(closet)")[1] for verb in ("walk", "open", "close")] == [0, 0.5, -0.5]


def test_thor_is_strict_unless_told_otherwise():
    def reply(**options):
        env = gymnasium.make(NAME, tasks=[{"scene": "thor/kitchen", "goal": "holding(Egg)"}], **options)
        env.reset()
        return env.step("pick_up(Egg)")

    observation, reward, *_ = reply()
    assert "which is closed" in observation and reward == 0
    assert reply(strict=False)[1] == 1


def test_an_alfred_trial_needs_no_pose_unless_told_otherwise(tmp_path):
    tasks = [{"scene": str(write_room(tmp_path)), "goal": f'holding("{FAR_APPLE}")'}]
    for options, reward in ({}, 1), ({"navigation": "steps"}, 0):
        env = gymnasium.make(NAME, tasks=tasks, **options)
        env.reset()
        assert env.step(json.dumps(act("PickupObject", FAR_APPLE)))[1] == reward


def test_done_ends_the_episode_and_may_be_waited_for():
    env = gymnasium.make(NAME, tasks=[CLOSET], expert=True, wait_for_done=True)
    assert rollout(env)[0] == [0, 0, 0, 0, 1]
    env.reset()
    assert env.step("done")[1:3] == (0, True)


def test_the_step_limit_counts_failed_steps():
    env = gymnasium.make(NAME, tasks=[CLOSET], max_episode_steps=2)
    env.reset()
    assert [env.step("dance")[2:4] for _ in range(2)] == [(False, False), (False, True)]


def test_the_seed_decides_the_tasks():
    env = gymnasium.make(NAME, tasks=TASKS)

    def drawn(seed):
        return [env.reset(seed=seed)[1]["task"], *(env.reset()[1]["task"] for _ in range(15))]

    assert drawn(1) == drawn(1) != drawn(2)
    assert set(drawn(1)) == {task["id"] for task in TASKS}


def test_an_observation_is_the_reply_with_or_without_the_scene():
    observations = []
    for observation in "reply", "scene":
        env = gymnasium.make(NAME, tasks=[CLOSET], observation=observation)
        assert env.reset()[0].endswith(f"\nTask: {CLOSET['goal']}")
        observations.append(env.step("walk(closet)")[0])
    reply, with_scene = observations
    assert reply.startswith("OK.\nNow true: inside(agent, bedroom.126)")
    assert with_scene.startswith(f"{reply}\n\nagent: inside bedroom.126")


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_of_environments_gives_what_each_one_would(mode):
    options = {"tasks": TASKS[:2], "expert": True, "legal_actions": True}
    singles = [gymnasium.make(NAME, **options) for _ in range(3)]
    vector = gymnasium.make_vec(NAME, num_envs=3, vectorization_mode=mode, **options)
    try:
        observations, info = vector.reset(seed=4)
        assert observations == tuple(env.reset(seed=4 + number)[0] for number, env in enumerate(singles))
        assert len(set(observations)) == 2
        actions = tuple(info["expert_action"])
        observations, *_, info = vector.step(actions)
        assert observations == tuple(env.step(action)[0] for env, action in zip(singles, actions, strict=True))
        assert all(info["ok"]) and tuple(info["legal_actions"][0]) == singles[0].unwrapped.legal_actions()
    finally:
        vector.close()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tasks": []}, "no tasks"),
        ({"tasks": [{"goal": "true"}]}, 'needs a "scene"'),
        ({"reward": "dense"}, "one of sparse, progress"),
        ({"agents": 2, "tasks": TASKS[1:2]}, "has no effect on thor"),
        ({"tasks": [{"scene": "thor/kitchen"}]}, "has no goal"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(NAME, **{"tasks": TASKS} | options).reset()


def test_a_pickled_environment_goes_on_by_itself():
    env = gymnasium.make(NAME, tasks=TASKS[:2], expert=True)
    _, info = env.reset(seed=0)
    twin = pickle.loads(pickle.dumps(env))
    assert twin.step(info["expert_action"]) == env.step(info["expert_action"])
    assert twin.reset() == env.reset()


def test_the_tasks_may_be_a_list_of_game_files():
    env = gymnasium.make(NAME, tasks=["alfworld/kitchen", "alfworld/bedroom"])
    assert env.unwrapped.task_ids == ["kitchen", "bedroom"]


def test_splits_in_a_list_keep_their_data_sets_world_options(tmp_path):
    demos.generate("virtualhome/apartment", tmp_path, count=1, splits=(1, 0, 0), target="unity")
    _, info = gymnasium.make(NAME, tasks=[tmp_path / "train"], expert=True).reset()
    assert info["expert_action"].startswith("<char0> ")
