"""A stand-in for `ArenaOrchestrator` and the executable behind it.

Each action goes through Arena's own request builder, and only the raw command that comes out is played, in the built-in
simulator. Without ../shared, groundplan's own `raw_commands` takes the builder's place, and masks cannot be used.
"""

from groundplan.goals.progress import Progress
from groundplan.worlds.arena.commands import raw_commands
from groundplan.worlds.arena.formats.goals import GoalReader
from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from tests.worlds.arena import wrapper
from tests.worlds.arena.missions import load


def event_of(command):
    """The command's event, with the item that it says is held. None for one that only turns the robot."""
    match command:
        case {"commandType": "GoTo", "goToCommand": {"officeRoom": str(room)}}:
            return ("goto_room", room), None
        case {"commandType": "GoTo", "goToCommand": {"instanceIdOfObject": name}}:
            return ("goto", name), None
        case {"commandType": "LookAround"}:
            return ("look_around",), None
        case {"commandType": verb, "pickUpOrPlaceCommand": {"destinationObjectID": name}}:
            return (verb.lower(), name), None
        case {"interactCommand": {"verb": "FILL", "sourceObjectID": sink, "destinationObjectID": held}}:
            return ("fill", sink), held
        case {"interactCommand": {"verb": verb, "sourceObjectID": held, "destinationObjectID": name}}:
            return (verb.lower(), name), None if held == "TAM_1" else held
    assert command == {"commandType": "Rotate", "magnitude": 0}
    return None, None


class Orchestrator:
    def __init__(self, cdf, refusing=None, loading=0, hidden=()):
        """`cdf` is the truth, which may differ from the mission that groundplan is given.

        `refusing` has an error code for some events. The first `loading` calls fail. What is `hidden` shows in no
        frame but those of a Look Around.
        """
        mission = load(cdf)
        self.simulator = ArenaSimulator(mission)
        goals = GoalReader(cdf, mission.layout.objects, "cdf", strict=False).goals()
        self._progress = [Progress(goal, self.simulator.holds) for goal in goals]
        self._refusing, self._loading, self._hidden = refusing or {}, loading, hidden
        self._colors = {
            name: {"r": 1, "g": number // 200, "b": number % 200} for number, name in enumerate(mission.layout.objects)
        }
        self.response = self.segmentation_images = None
        self.events, self.calls = [], []

    def execute_action(self, actions, object_output_type, nlg_action):
        (action,) = actions
        self.calls.append(action)
        if self._loading:
            self._loading -= 1
            return False, "ArenaUnavailable"
        event, held = event_of(self._command(action, object_output_type))
        code = "ActionSuccessful"
        if event:
            self.events.append(event)
            code = self._refusing.get(event) or self.simulator.step(format_step(event, held=held)).status
            for progress in self._progress:
                progress.record(())
        self._respond(event, with_frames=object_output_type == "OBJECT_MASK")
        return code == "ActionSuccessful", code

    def get_goals_status(self):
        statuses = [int(progress.is_met()) for progress in self._progress]
        return [], all(statuses), statuses

    def _command(self, action, mode):
        state = self.simulator.snapshot()
        if mode is None and not wrapper.FOLDER.exists():
            return raw_commands([action], state)[0]
        names = {frozenset(color.items()): name for name, color in self._colors.items()}
        return wrapper.built(action, mode, state.working_state().held, self.segmentation_images, names)

    def _respond(self, event, with_frames):
        objects = [
            {
                "objectID": "TAM_1" if name == "agent" else name,
                "currentRoom": room,
                "instanceSegmentationColor": self._colors[name],
            }
            for name, room in self.simulator.snapshot().working_state().room.items()
        ]
        self.response = {"objects": objects}
        if with_frames:
            shown = self.simulator.in_view()
            if event != ("look_around",):
                shown = [name for name in shown if self.simulator.holds(("near", name)) and name not in self._hidden]
            self.segmentation_images = [self._frame(shown)]

    def _frame(self, names):
        """A row of pixels for each object."""
        import numpy

        frame = numpy.zeros((300, 300, 3), dtype="uint8")
        for row, name in enumerate(names):
            frame[row, 10:20] = list(self._colors[name].values())
        return frame
