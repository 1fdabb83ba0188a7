"""The worlds, one package for each simulator, and the public names that a world is built from.

docs/worlds.md builds a world step by step. `groundplan.worlds.kit` has the parts that most simulators need.
"""

from groundplan.io.documents import Document
from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import AGENT, Scene
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.spec import Option, WorldSpec
from groundplan.worlds.world import Demonstration, Entry, InfeasibleError, World

__all__ = [
    "AGENT",
    "Demonstration",
    "Document",
    "Entry",
    "Fact",
    "Facts",
    "Formula",
    "InfeasibleError",
    "NativeAction",
    "Option",
    "Outcome",
    "Scene",
    "Simulator",
    "Vocabulary",
    "World",
    "WorldSpec",
]
