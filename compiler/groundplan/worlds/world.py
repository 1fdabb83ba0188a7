"""What the core asks of a world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeAlias

from groundplan.files import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, Outcome, Step
from groundplan.model.results import Result
from groundplan.model.scene import Scene, State
from groundplan.model.vocabulary import Vocabulary
from groundplan.resources import DOMAINS
from groundplan.worlds.connection import Connection
from groundplan.worlds.simulator import Simulator

SubPlanner: TypeAlias = Callable[["World[Any]", Scene[Any], Formula], Result]
"""Plans for the one agent of a scene, within the time that the whole mission has left."""


@dataclass(frozen=True)
class Entry(Generic[State]):
    """One scene of a file."""

    read: Callable[[], State]
    key: str | None = None
    """The id that the file gives the scene."""
    goal: Callable[[State], object] | None = None
    """The scene's own goal: a formula, or whatever `World.read_goal` takes. None, or returns None, if it has none."""


@dataclass(frozen=True)
class Demonstration(Generic[State]):
    """A record of a data set, replayed, for a world to export."""

    id: str
    split: str
    scene_name: str
    family: str
    instruction: str
    goal: Formula
    start: State
    actions: Sequence[NativeAction]
    sentences: Sequence[str]
    outcomes: Sequence[Outcome]
    end: State


@dataclass(frozen=True)
class Shape:
    """An outline on the floor, in the world's units, with x to the right and y upward."""

    points: Sequence[tuple[float, float]]
    kind: Literal["floor", "wall", "platform", "hole", "lava", "object"]
    name: str | None = None


@dataclass(frozen=True)
class FloorPlan:
    shapes: Sequence[Shape]
    agent: tuple[float, float, float]
    """Its x and y, and its heading in degrees clockwise from up."""


class InfeasibleError(Exception):
    """Translation found that an event of the plan cannot be carried out. The core plans again without it."""

    def __init__(self, event: Fact, reason: str, effort: float = 0.0) -> None:
        super().__init__(reason)
        self.event, self.effort = event, effort
        """What finding that out cost, as a share of all that one goal is worth. At 1 in all, the core gives up."""


class World(ABC, Generic[State]):
    name: ClassVar[str]
    vocabulary: ClassVar[Vocabulary]
    simulators: Mapping[str, Callable[[Any], Simulator[Any]]]
    """By the name that `--simulator` takes. Each starts from a state."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = options
        """The values that the user gave to the options that the world's package declares."""

    def rule_files(self) -> list[Path]:
        return [DOMAINS / self.name / "rules.yaml"]

    @abstractmethod
    def entries(self, document: Document) -> Sequence[Entry[State]]: ...

    @abstractmethod
    def scene(self, state: State) -> Scene[State]: ...

    @abstractmethod
    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State: ...

    @abstractmethod
    def to_document(self, state: State) -> Any:
        """The state as JSON that `entries` reads back."""

    @abstractmethod
    def read_goal(self, goal: Any, scene: Scene[State], place: str) -> tuple[Scene[State], Formula]:
        """A goal in one of the world's own formats, with the scene, which the goal may have amended."""

    @abstractmethod
    def read_program(self, program: Document | list[Any], scene: Scene[State]) -> Sequence[NativeAction]: ...

    def read_attempt(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> Sequence[NativeAction]:
        """As `read_program`, for a world whose programs leave choices open that are best made in the goal's favour."""
        return self.read_program(program, scene)

    @abstractmethod
    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> Sequence[Sequence[NativeAction]]:
        """For each step's events, the native actions. May raise InfeasibleError."""

    @abstractmethod
    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        """The text that the simulator's own tools read."""

    def set_apart(self, new: Sequence[NativeAction], given: Sequence[NativeAction]) -> Sequence[NativeAction]:
        """The new actions as they can stand in one program with the given ones, where each needs an id of its own."""
        return new

    def remarks(self, state: State) -> Iterable[Fact]:
        """What `inspect` and `observe` show besides the simulator's facts, though no goal can say it."""
        return ()

    def absent(self, scene: Scene[State]) -> Iterable[str]:
        """The objects that goals can name though they are not there, such as slices yet to be cut."""
        return ()

    def api(self, scene: Scene[State]) -> str | None:
        """The version of the simulator that programs for this scene are written for, where versions differ."""
        return None

    def floor_plan(self, state: State) -> FloorPlan | None:
        """The view from above, in a world where plans are paths."""
        return None

    def shortened(
        self, steps: Sequence[Step], scene: Scene[State], works: Callable[[Sequence[Step]], bool]
    ) -> Sequence[Step]:
        """A variant of the plan that `works` and needs fewer of the actions that translation adds."""
        return steps

    def coordinate(self, scene: Scene[State], goal: Formula, plan: SubPlanner) -> Result | None:
        """A result that the world puts together from plans for other missions, or None to have this one planned.

        The core validates its program.
        """
        return None

    def lead_up(self, scene: Scene[State], action: NativeAction, plan: SubPlanner) -> list[NativeAction]:
        """For `repair`: steps that may let a failed action run, where it has no `intent` for the core to plan."""
        return []

    def connect(self, client: object, arguments: Mapping[str, Any]) -> "tuple[World[State], Connection[State]] | None":
        """If this is a client of the world's real simulator: the world as it is there, and the way to drive it."""
        return None

    def refusal(self, scene: Scene[State], goal: Formula) -> str | None:
        """Why no plan is to be attempted, where that is known in advance."""
        return None

    def readings(self, scene: Scene[State], goal: Formula) -> Sequence[Formula]:
        """The goals to try in turn. Each implies `goal`, and the last is `goal` itself."""
        return [goal]
