"""What the core asks of every world. `capabilities` has what only some worlds can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from msgspec import Struct

from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, conjuncts
from groundplan.model.program import NativeAction, Outcome, ProgramItem
from groundplan.model.scene import Scene, State
from groundplan.model.vocabulary import Vocabulary
from groundplan.worlds.simulator import Simulator
from groundplan.worlds.spec import WorldSpec

if TYPE_CHECKING:
    from groundplan.worlds.kit.written.phrasebook import Phrasebook


class Entry(Struct, Generic[State], frozen=True):
    """One scene of a file. It is read only if it is picked."""

    read: Callable[[], State]
    key: str | None = None
    """The id that the file gives the scene."""
    goal: Callable[[State], object] | None = None
    """The scene's own goal: goal text, a formula, or one in the world's own format. It may return None."""


class Demonstration(Struct, Generic[State], frozen=True):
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


class InfeasibleError(Exception):
    """Translation found that an event of the plan cannot be carried out. The core plans again without it."""

    def __init__(self, event: Fact, reason: str, effort: float = 0.0) -> None:
        super().__init__(reason)
        self.event, self.effort = event, effort
        """The translator's own count of the work it did. The core stops trying when one goal's efforts add up to 1."""


@cache
def _rule_file_in(folder: Path) -> Path:
    """A world is opened for each scene, and its rules are found by this path. A new one is slow to hash."""
    return folder / "rules.yaml"


class World(ABC, Generic[State]):
    """Joins one simulator to the core. `State` is the world's own immutable form of a whole scene."""

    spec: ClassVar[WorldSpec]
    vocabulary: ClassVar[Vocabulary]
    simulators: Mapping[str, Callable[[Any], Simulator[Any]]]
    """By the name that `--simulator` takes. Each starts from a state, and one is called `builtin`."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = options
        """The values that the user gave to the options of the spec."""
        self.rule_files = [_rule_file_in(self.spec.folder)]

    @property
    def name(self) -> str:
        return self.spec.name

    @abstractmethod
    def entries(self, document: Document) -> Sequence[Entry[State]]:
        """The scenes in a file. Raises InputError if it is not this world's."""

    @abstractmethod
    def to_document(self, state: State) -> Any:
        """The state as JSON that `entries` reads back."""

    @abstractmethod
    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
        """The state with these facts made true and false. Raises InputError for an edit that cannot be made."""

    @abstractmethod
    def scene(self, state: State) -> Scene[State]:
        """The state's objects, and its facts in the predicates of the rules."""

    @abstractmethod
    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> Sequence[Sequence[NativeAction]]:
        """For the events of each step of a plan, the native actions. May raise InfeasibleError."""

    @abstractmethod
    def read_program(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> Sequence[ProgramItem]:
        """The actions of a file or a list. Where a program leaves a choice open, it is made in the goal's favour.

        A step with a mistake is a `BadStep` in its place, and a line that is passed over is a `Remark`. InputError is
        for what is no program at all.
        """

    @abstractmethod
    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        """The text that the simulator's own tools read."""

    @classmethod
    @cache
    def phrasebook(cls) -> "Phrasebook":
        """For reading programs that are not in the world's own format."""
        from groundplan.worlds.kit.written.phrasebook import Phrasebook

        return Phrasebook(cls.spec.folder, cls.vocabulary)

    def objects_named(self, name: str, scene: Scene[State]) -> Sequence[str]:
        """The objects that a program may mean by this name, besides those whose class, alias or noun it is."""
        return ()

    def actions_for(self, event: Fact, scene: Scene[State]) -> Sequence[NativeAction]:
        """What a program's step for this event is in native actions. Raises InputError if there are none.

        A world whose `translate` adds steps of its own, such as travel, overrides this: a program is judged as it is.
        """
        return self.translate([[event]], scene)[0]

    def form_of(self, event: Fact, scene: Scene[State]) -> Sequence[NativeAction]:
        """How a model is told to write this event, which is as plans write it. Empty if the verb can never run."""
        return self.actions_for(event, scene)

    def mention(self, name: str, scene: Scene[State]) -> str:
        """How a native action spells the object. An agent may write a short name in its place."""
        return name

    def other_actions(self, scene: Scene[State]) -> Sequence[NativeAction]:
        """An example of each kind of action that is no verb's, such as a step forward. A model is told of them."""
        return ()

    def absent(self, scene: Scene[State]) -> Iterable[str]:
        """The objects that goals can name though they are not there, such as slices yet to be cut."""
        return ()

    def unsupported(self, scene: Scene[State], goal: Formula) -> str | None:
        """Why no plan is to be attempted, where that is known in advance. The answer is then `gave_up`."""
        return None

    def goal_conditions(self, scene: Scene[State], goal: Formula) -> Sequence[Formula]:
        """What partial credit counts. They all hold just when the goal does."""
        return conjuncts(goal)

    def goal_variants(self, scene: Scene[State], goal: Formula) -> Sequence[Formula]:
        """The goals to try in turn, nearest first to what a person means. Each implies `goal`.

        The last one must mean the same as `goal` in the simulator, since a proof against it is the answer.
        """
        return [goal]
