"""Optional protocols. The core uses each one only with a world that has its methods."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeGuard, TypeVar, cast, runtime_checkable

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, Step
from groundplan.model.scene import Scene, State
from groundplan.worlds.team import Team
from groundplan.worlds.world import World

Capability = TypeVar("Capability")


def can(world: object, capability: Callable[..., Capability]) -> TypeGuard[Capability]:
    """`isinstance`, for what every plan asks. Python remembers its answer for a class, but not for an object."""
    return issubclass(type(world), cast(type, capability))


@runtime_checkable
class ReadsGoals(Protocol[State]):
    """The simulator or its benchmarks have goal formats of their own."""

    def read_goal(self, goal: Any, scene: Scene[State], place: str) -> tuple[Scene[State], Formula]:
        """The goal that this JSON value states, with the scene, which the goal may have amended."""


@runtime_checkable
class MultiAgent(Protocol[State]):
    """A scene may have several agents. `planning.agents` shares the work among them."""

    def team(self, state: State) -> Team[State]: ...


@runtime_checkable
class HasLaxerTarget(Protocol):
    """Programs may be meant for a simulator that refuses more than another one of the same world does."""

    def laxer(self) -> World[Any] | None:
        """This world with the laxer simulator as its target, unless that is the target already."""

    def only_in_laxer(self, scene: Scene[Any], goal: Formula, actions: Sequence[NativeAction], proof: str) -> str:
        """The reason to give for a goal that is unsolvable here, and that these actions reach in the laxer world."""


@runtime_checkable
class DoubtsProofs(Protocol):
    """Some of the world's tasks may have a solution whatever its rules say, as a game's own missions do."""

    def doubt_of_proof(self, scene: Scene[Any], goal: Formula) -> str | None:
        """Why this is such a task, if it is. A proof against it is then reported as `gave_up`."""


@runtime_checkable
class NumbersActions(Protocol):
    """Each action of a program needs an id of its own."""

    def with_unused_ids(self, new: Sequence[NativeAction], given: Sequence[NativeAction]) -> Sequence[NativeAction]:
        """The new actions, renumbered so that they can stand in one program with the given ones."""

    def with_next_id(self, choices: Sequence[NativeAction], given: Sequence[NativeAction]) -> Sequence[NativeAction]:
        """The choices, each numbered as the one action that follows the given ones."""


@runtime_checkable
class DescribesGoals(Protocol):
    """A scene's file may say in words what its own goal is."""

    def goal_text(self, state: Any) -> str | None:
        """Those words, which head the plan page."""


@runtime_checkable
class StatesTask(DescribesGoals, Protocol):
    """The simulator is a text game that tells its player the task. `goal_text` is that sentence."""

    def with_task(self, state: Any, sentence: str) -> Any:
        """The state in which it tells this one instead, for a goal that is not the scene's own."""


class Shape(Struct, frozen=True):
    """An outline on the floor, in metres, with x to the right and y upward. What has no known size is one point."""

    points: Sequence[tuple[float, float]]
    kind: Literal["floor", "wall", "platform", "hole", "lava", "object", "portable"]
    """A `portable` shape is not drawn. It says where the object starts, in case a step handles it."""
    name: str | None = None


class FloorPlan(Struct, frozen=True):
    shapes: Sequence[Shape]
    agent: tuple[float, float, float] | None = None
    """Its x and y, and its heading in degrees clockwise from up.

    None says that steps do not change positions. The page then estimates where the agents and what they move are.
    """


@runtime_checkable
class HasFloorPlan(Protocol):
    def floor_plan(self, state: Any) -> FloorPlan | None:
        """The view from above, for the plan page. None for a scene without positions."""


@runtime_checkable
class KnowsFloorPlans(Protocol):
    """Different files may show one floor plan, with its objects arranged differently."""

    def floor_plan_marks(self, state: Any) -> Iterable[str]:
        """Names for the scene's floor plan. Scenes that share one are held out of a data set together."""


@runtime_checkable
class HasGeometry(HasFloorPlan, Protocol):
    """The simulator keeps track of positions, which no goal can state but a reader wants to see."""

    def positions(self, state: Any) -> Iterable[Fact]:
        """What `inspect` and `observe` show besides the simulator's facts."""


@runtime_checkable
class RoutesPlans(Protocol):
    """A world whose agent travels although its rules leave that out, and that needs the goal to plan the route."""

    def routed(self, plan: Sequence[Step], scene: Scene[Any], goal: Formula, may_change: bool) -> Sequence[Step]:
        """The plan, with any last way that the goal needs. With `may_change`, it may be a shorter one."""


class Report(Struct, frozen=True):
    """What came of one native action in a running simulator. An action may have several events."""

    done: tuple[Fact, ...]
    failed: tuple[Fact, ...] = ()
    reason: str | None = None
    is_explained: bool = False
    """Whether the connection has corrected its state to account for the failure. The events may then be tried again."""


class Connection(Protocol):
    @property
    def state(self) -> Any:
        """The scene after the last action, as far as the simulator tells."""

    def perform(self, action: NativeAction) -> Report: ...


@runtime_checkable
class DrivesSimulator(Protocol):
    """`groundplan.execute` can run programs in the real simulator, through its own client."""

    def connect(self, client: object, arguments: Mapping[str, Any]) -> tuple[World[Any], Connection] | None:
        """If this is the simulator's client: the world as it is there, and the way to drive it."""


class TaskConnection(Connection, Protocol):
    """A connection that also says how far the goal is met."""

    def is_met(self) -> bool: ...

    def remaining(self) -> Formula:
        """The goal that a plan starting now has to reach."""

    def parts(self) -> list[tuple[Formula, bool]]:
        """Each part of the goal, and whether it is met."""


@runtime_checkable
class DrivesTasks(Protocol):
    """Like `DrivesSimulator`, where the simulator is started from a file that has both the scene and the goal."""

    def is_client(self, client: object) -> bool: ...

    def connect_to_task(
        self, client: Any, start: Any, arguments: Mapping[str, Any]
    ) -> tuple[World[Any], TaskConnection]:
        """The world as it is there, and the way to drive it. The simulator has just loaded the scene `start`."""
