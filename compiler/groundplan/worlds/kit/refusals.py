"""How a simulator says no."""

from groundplan.model.facts import Fact
from groundplan.model.program import Outcome
from groundplan.worlds.kit.changes import Delta


class Refusal(Exception):
    """A step cannot run. Raise it from any depth, before the step changes anything, and catch it in `step`.

    `unmet` lists the facts at fault, each with the truth value that the step needed. From those, groundplan finds
    the earlier step that is to blame. `status` is the simulator's own word for the failure.
    """

    def __init__(self, reason: str, *unmet: tuple[Fact, bool], status: str = "failed") -> None:
        super().__init__(reason)
        self.reason, self.unmet, self.status = reason, unmet, status

    def outcome(self, intent: Fact | None = None, changes: Delta = ((), ())) -> Outcome:
        """`intent` is the event that the step would have been. `changes` is for worlds where time passes anyway."""
        return Outcome(False, self.status, self.reason, (), *changes, self.unmet, intent)
