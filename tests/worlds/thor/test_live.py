from types import SimpleNamespace

import groundplan
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.live import run_live
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.steps import format_step
from tests.worlds.thor.support import Play

COFFEE = "open Cabinet; pick_up Mug; put Mug CoffeeMachine; switch_on CoffeeMachine"
POSE_KEYS = {"x", "y", "z", "rotation", "standing", "horizon"}


class FakeController:
    """The 5.0 client over the simulator. Poses lie 0.5, 1 and 1.5 m from their object.

    The first cannot be teleported to, and from the second a door hits the agent.
    """

    def __init__(self, state, stream_misses=False, unreachable=None):
        self.simulator, self.state = ThorSimulator(state), state
        self.stream_misses, self.unreachable = stream_misses, unreachable
        self.asked_about = self.facing = self.gap = None
        self._answer()

    def step(self, action):
        name, target = action["action"], action.get("objectId")
        if "receptacleObjectId" in action or "forceVisible" in action:
            raise ValueError("invalid argument")
        if name == "GetInteractablePoses":
            self.asked_about = target
            at = self.state.things[target].position
            poses = [
                {"x": at.x + gap, "y": 0.9, "z": at.z, "rotation": 270.0, "standing": True, "horizon": horizon}
                for gap in (1.5, 0.5, 1.0)
                for horizon in (0, 30)
            ]
            return self._answer(result=[] if target == self.unreachable else poses)
        if name == "TeleportFull":
            assert set(action) == POSE_KEYS | {"action"}
            gap = round(action["x"] - self.state.things[self.asked_about].position.x, 2)
            if gap == 0.5:
                return self._answer("the hand collides")
            self.facing, self.gap = self.asked_about, gap
        elif target and not action.get("forceAction"):
            if target != self.facing and not self.simulator.holds(("holding", target)):
                return self._answer("not visible")
            if name == "OpenObject" and self.gap == 1.0:
                return self._answer("the door hits the agent")
        if name == "ToggleObjectOn" and self.stream_misses:
            return self._answer()
        outcome = self.simulator.step(action)
        if outcome.status == "invalid":
            raise ValueError(outcome.reason)
        return self._answer(outcome.reason)

    def _answer(self, error=None, result=None):
        metadata = write_metadata(self.simulator.snapshot())
        del metadata["groundplan"]
        for record in metadata["objects"]:
            record["visible"] = record["objectId"] == self.facing
        metadata.update(lastActionSuccess=not error, errorMessage=error or "", actionReturn=result)
        self.last_event = SimpleNamespace(metadata=metadata)
        return self.last_event


def run(script, navigate=True, max_poses=30, **quirks):
    play = Play("kitchen")
    controller = FakeController(play.state, **quirks)
    play.simulator = controller.simulator
    program = play.steps(script) if isinstance(script, str) else script
    return play, run_live(controller, program, navigate=navigate, max_poses=max_poses)


def test_a_program_runs_unforced_by_trying_further_poses():
    play, result = run(COFFEE)
    assert result.ok and play.holds("filled_with Mug coffee")
    assert not any("forceAction" in step for step in result.sent)
    first_step = "GetInteractablePoses TeleportFull TeleportFull OpenObject TeleportFull OpenObject"
    assert " ".join(step["action"] for step in result.sent[:6]) == first_step
    assert [step["action"] for step in result.sent[-2:]] == ["PutObject", "ToggleObjectOn"]


def test_without_navigation_the_steps_are_sent_as_they_are():
    play, result = run(COFFEE, navigate=False)
    assert list(result.sent) == play.steps(COFFEE)


def test_the_failed_step_is_reported_and_ends_the_run():
    play, result = run("pick_up Apple; open Fridge; drop Apple", max_poses=2)
    assert (result.failed_step, result.reason) == (2, "OpenObject: the door hits the agent (tried 2 poses)")
    assert play.holds("holding Apple")


def test_an_object_with_no_pose_is_reported():
    _, result = run(COFFEE, unreachable=Play("kitchen").id("Mug"))
    assert result.failed_step == 2 and "no pose" in result.reason


def test_the_clients_value_error_is_reported():
    _, result = run(["Pass", "Fly"])
    assert result.failed_step == 2 and "Fly" in result.reason


def test_a_put_in_2_1_form_is_respelled_and_stays_forced_outside_the_table():
    kitchen = Play("kitchen")
    put = format_step(kitchen.fact("put Apple Drawer"), "2.1")
    play, result = run([*kitchen.steps("open Drawer; pick_up Apple"), put])
    assert result.ok and result.sent[-1]["forceAction"] and play.holds("inside Apple Drawer")


def test_what_the_stream_misses_is_cleaned_and_filled():
    script = "pick_up Plate; put Plate SinkBasin; pick_up Pot; put Pot SinkBasin; switch_on Faucet"
    play, result = run(script, stream_misses=True)
    assert result.ok and play.wrong("clean Plate; filled_with Pot water") == []
    _, result = run(f"{script}; clean Plate")
    assert result.ok and result.sent[-1] == {"action": "Pass"}


def test_a_plan_made_from_live_metadata_runs_on_the_controller():
    play = Play("kitchen")
    controller = FakeController(play.state)
    result = groundplan.plan(controller.last_event.metadata, "cooked(BreadSliced)")
    assert run_live(controller, result.actions).ok
    assert controller.simulator.holds(play.fact("cooked BreadSliced"))
