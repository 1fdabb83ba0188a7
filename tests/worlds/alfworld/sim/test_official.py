"""Tests that play need the Python that `make alfworld` builds. Elsewhere, recorded transcripts stand in for it."""

import json
import os
import pickle
import sys

import pytest

import groundplan
from groundplan import demos
from groundplan.runtime.servers import Server
from groundplan.worlds.alfworld.sim.official import PYTHON_VARIABLE
from tests.support import read_rows
from tests.worlds.alfworld.games import KITCHEN, game_file, instance_of
from tests.worlds.alfworld.recording import TRANSCRIPTS

needs_alfworld = pytest.mark.skipif(not os.environ.get(PYTHON_VARIABLE), reason=f"{PYTHON_VARIABLE} is not set")


@pytest.mark.parametrize(
    ("python", "message"),
    [(None, "needs a Python that has ALFWorld"), ("no/such/python", "cannot be run"), (sys.executable, "is no Python")],
)
def test_a_missing_environment_is_reported_with_the_way_to_get_one(python, message, monkeypatch):
    monkeypatch.delenv(PYTHON_VARIABLE, raising=False)
    with pytest.raises(groundplan.InputError, match=f"{message}.*make alfworld"):
        groundplan.plan(KITCHEN, simulator="official", alfworld_python=python)


def test_the_old_dialect_needs_a_real_file():
    with pytest.raises(groundplan.InputError, match="old dialect only from a file"):
        groundplan.plan(game_file(dialect="old"), simulator="official", alfworld_python=sys.executable)


def test_the_interpreter_is_neither_stored_with_data_nor_taken_from_it(tmp_path, monkeypatch):
    monkeypatch.delenv(PYTHON_VARIABLE, raising=False)
    groundplan.compile(KITCHEN, out=tmp_path / "task", alfworld_python=sys.executable)
    assert json.loads((tmp_path / "task" / "way-back.json").read_text())["world_options"] == {}
    demos.generate(KITCHEN, tmp_path / "data", own_goals=True, alfworld_python=sys.executable)
    manifest = json.loads((path := tmp_path / "data" / "manifest.json").read_text())
    assert manifest["world_options"] == {}
    path.write_text(json.dumps(manifest | {"world_options": {"alfworld_python": sys.executable}}))
    with pytest.raises(groundplan.InputError, match="needs a Python that has ALFWorld"):
        demos.export(tmp_path / "data", "chat", tmp_path / "chat", simulator="official")


@needs_alfworld
def test_an_episode_loads_its_game_once_and_a_copy_goes_its_own_way(monkeypatch):
    requests, ask = [], Server.ask
    monkeypatch.setattr(Server, "ask", lambda server, request: requests.append(request) or ask(server, request))
    transcript = read_rows(TRANSCRIPTS)[0]
    episode = groundplan.Episode(transcript["game"], simulator="official")
    twin = episode.copy()
    for step in transcript["steps"]:
        assert episode.step(step["command"]).observation == step["observation"]
    assert sum("game" in request for request in requests) <= 1
    assert twin.step("inventory").observation == "You are not carrying anything."
    assert pickle.loads(pickle.dumps(episode)).step("inventory").observation == "You are carrying: a egg 2."
    assert episode.expert().validated_by == "official"


@needs_alfworld
def test_it_plays_from_an_edited_start():
    instance = instance_of(changes=["holding(egg_1)", "hot(egg_1)", "near(diningtable_1)", "open(fridge_1)"])
    ours, official = instance.simulator("builtin"), instance.simulator("official")
    assert (ours.observation(), ours.snapshot()) == (official.observation(), official.snapshot())
    assert not official.won
    assert official.step("move egg 1 to diningtable 1").ok and official.won
