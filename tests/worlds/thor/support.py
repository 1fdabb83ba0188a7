"""Short ways to load a scene, name its objects and judge a goal."""

from functools import cache

from groundplan.goals.progress import Progress
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.worlds.thor.formats.scene import read_scenes
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.steps import format_step
from groundplan.worlds.thor.sim.words import VERB_OF
from tests.shared_data import shared_path


def load(source):
    is_data = isinstance(source, dict | list)
    (entry,) = read_scenes(Document.of(source, "scene") if is_data else Document.read(source))
    return entry.read()


def shared_files(folder, pattern="*.json"):
    return sorted(shared_path("thor", folder).glob(pattern))


@cache
def own_scene(name):
    return load(SCENES / "thor" / f"{name}.json")


def step_for(event, api, force):
    """As a plan has it, or without `forceAction`."""
    step = format_step(event, api)
    if not force:
        del step["forceAction"]
    return step


def record(name, **keys):
    """The metadata of an object whose id begins with its type."""
    return {"objectId": name, "objectType": name.split("|")[0], **keys}


def script(result):
    """A plan as text, such as `open Fridge; put Pan`."""
    assert result.status == "solved", result.reason

    def kind(name):
        parts = name.split("|")
        return parts[4].partition("_")[0] if len(parts) > 4 else parts[0]

    targets = [step.get("receptacleObjectId") or step.get("objectId", "") for step in result.actions]
    verbs = [VERB_OF[step["action"]] for step in result.actions]
    return "; ".join(f"{verb} {kind(target)}".strip() for verb, target in zip(verbs, targets, strict=True))


def is_met(goal, holds):
    return Progress(goal, holds).is_met()


class Play:
    """Drives a simulator with text such as `put Mug Fridge`. `Cabinet:1` is the second cabinet."""

    def __init__(self, state):
        self.state = own_scene(state) if isinstance(state, str) else state
        self.simulator = ThorSimulator(self.state)

    def id(self, word):
        kind, _, index = word.partition(":")
        names = [name for name, thing in self.state.things.items() if thing.type == kind]
        return names[int(index or 0)] if names else word

    def fact(self, text):
        word, *names = text.split()
        return (word, *map(self.id, names))

    def steps(self, script, force=True):
        return [step_for(self.fact(text), self.state.api, force) for text in script.split(";")]

    def attempt(self, text, force=False):
        return self.simulator.step(self.steps(text, force)[0])

    def do(self, script, force=False):
        for text in script.split(";"):
            outcome = self.attempt(text, force)
            assert outcome.ok, f"{text}: {outcome.reason}"
        return self

    def holds(self, text):
        return self.simulator.holds(self.fact(text))

    def wrong(self, claims):
        """Those of claims such as `hot Mug; not cold Mug` that are false."""
        texts = [text.strip() for text in claims.split(";")]
        return [text for text in texts if self.holds(text.removeprefix("not ")) == text.startswith("not ")]
