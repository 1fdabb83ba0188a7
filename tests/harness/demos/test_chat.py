import pytest

from groundplan import Episode, InputError, demos
from tests.support import ROOT, read_rows

RELEASE = ROOT / "tests" / "release" / "0.1.0"
each_data_set = pytest.mark.parametrize("folder", sorted(RELEASE.glob("demos-*")), ids=lambda path: path.name)
VIEWS = [{}, {"partial": True, "compact": True}]


def exported(folder, tmp_path, **form):
    demos.export(folder, "chat", tmp_path / "chat", **form)
    rows = read_rows(tmp_path / "chat" / "train.jsonl")
    return {row["id"]: [message["content"] for message in row["messages"]] for row in rows}


def test_the_answer_to_a_whole_task_is_its_program(tmp_path):
    record = read_rows(RELEASE / "demos-virtualhome" / "train" / "00000.jsonl")[0]
    prompt, answer = exported(RELEASE / "demos-virtualhome", tmp_path)[record["id"]]
    assert answer.splitlines() == record["actions"]
    assert record["instruction"] in prompt and "[Walk] X" in prompt


@each_data_set
@pytest.mark.parametrize("view", VIEWS, ids=["native", "partial-compact"])
def test_an_episode_asks_what_each_step_teaches_and_takes_its_answer(folder, view, tmp_path):
    conversations = exported(folder, tmp_path, per_step=True, **view)
    name = next(iter(conversations)).rpartition("/")[0]
    episode = Episode.from_task(f"{folder}#{name}", **view)
    for prompt, answer in (messages for key, messages in conversations.items() if key.startswith(f"{name}/")):
        assert prompt == episode.prompt()
        feedback = episode.step(answer)
        assert feedback.ok
    assert feedback.status == "done" and feedback.goal_met


@each_data_set
@pytest.mark.parametrize("view", VIEWS, ids=["native", "partial-compact"])
def test_an_episode_replies_as_a_multi_turn_conversation_does(folder, view, tmp_path):
    for name, (prompt, *turns, last) in exported(folder, tmp_path, multi_turn=True, **view).items():
        episode = Episode.from_task(f"{folder}#{name}", **view)
        assert prompt == episode.prompt(multi_turn=True)
        assert [episode.step(answer).observation for answer in turns[::2]] == turns[1::2]
        assert last == "done" and episode.goal_met


def test_a_partial_export_warns_of_steps_that_only_an_oracle_could_take(tmp_path, caplog):
    exported(RELEASE / "demos-virtualhome", tmp_path, multi_turn=True, partial=True)
    assert "name an object before it is seen" in caplog.text


@pytest.mark.parametrize(
    ("to", "form", "message"),
    [
        ("parquet", {"compact": True}, "--compact is for the chat format"),
        ("chat", {"per_step": True, "multi_turn": True}, "choose one"),
    ],
)
def test_a_form_that_would_have_no_effect_is_refused(to, form, message, tmp_path):
    with pytest.raises(InputError, match=message):
        demos.export(RELEASE / "demos-thor", to, tmp_path, **form)
