"""What each of THOR's object actions changes, once `preconditions` has accepted it."""

from groundplan.model.facts import Fact
from groundplan.worlds.thor.sim import interactions
from groundplan.worlds.thor.sim.mutable_state import MutableState
from groundplan.worlds.thor.sim.steps import Step, openness

# The flag that each of these verbs sets, and to what.
_DIRECT_CHANGES = {
    "cook": ("cooked", True),
    "dirty": ("dirty", True),
    "empty": ("filled", False),
    "use_up": ("used_up", True),
}


def apply(state: MutableState, event: Fact, step: Step) -> None:
    verb, name, *others = event
    match verb:
        case "pick_up":
            state.take(name)
        case "put":
            state.move(name, (others[0],))
            interactions.after_change(state, name)
        case "drop" | "throw":
            state.drop(name)
        case "push" | "pull":
            pass  # where the object slides to is physics, so it is taken to keep its receptacle
        case "open":
            state.set_flag(name, "open", openness(step) > 0)
        case "close":
            state.set_flag(name, "open", False)
            interactions.after_closing(state, name)
        case "switch_on":
            state.set_flag(name, "switched_on", True)
            interactions.after_switching_on(state, name)
            interactions.after_change(state, name)
        case "switch_off":
            state.set_flag(name, "switched_on", False)
        case "slice" | "break":
            state.destroy(name, "sliced" if verb == "slice" else "broken")
            for changed in list(state.before):  # the object, its pieces and what it held
                interactions.after_change(state, changed)
        case "clean":
            state.set_flag(name, "dirty", False)
        case "fill":
            state.fill(name, others[0])
        case _:
            state.set_flag(name, *_DIRECT_CHANGES[verb])
            interactions.after_change(state, name)
