"""What an agent may answer: the actions that are legal now, the form of each kind, and how an answer is read."""

import re
from contextlib import suppress
from itertools import product
from typing import Any

from groundplan.closed_loop.names import ShortNames
from groundplan.errors import InputError
from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.model.program import BadStep, Mistake, NativeAction, action_text, steps_in
from groundplan.model.vocabulary import fold
from groundplan.worlds.simulator import ListsActions, Simulator

_SLOTS = "XYZUVW"


def legal_actions(instance: Instance, simulator: Simulator[Any]) -> list[NativeAction]:
    """The simulator's own list, or else that of the builtin one in the same state, or else what brute force finds."""
    if isinstance(simulator, ListsActions):
        return list(simulator.legal_actions())
    here = instance.at(simulator.snapshot())
    builtin = here.simulator("builtin")
    return list(builtin.legal_actions()) if isinstance(builtin, ListsActions) else legal_by_trial(here)


def legal_by_trial(instance: Instance) -> list[NativeAction]:
    """Tries every verb on every object, or pair of objects."""
    world, scene, simulator = instance.world, instance.scene, instance.simulator("builtin")
    tried: dict[str, NativeAction] = {}
    for verb, count in world.vocabulary.verbs.items():
        for names in product(scene.objects, repeat=count):
            with suppress(InputError):  # the world has no action for this event
                tried |= {action_text(action): action for action in world.actions_for((verb, *names), scene)[:1]}
    return [action for action in tried.values() if simulator.copy().step(action).ok]


def action_forms(instance: Instance) -> list[str]:
    """A line for each kind of action, with X and Y for its objects. They are written as plans write them."""
    world, scene = instance.world, instance.scene
    samples = sorted(scene.objects, key=len, reverse=True)  # long names, which no other part of an action has
    forms = []
    for verb, count in world.vocabulary.verbs.items():
        slots = dict(zip(samples, _SLOTS[:count], strict=False))
        form = ""
        with suppress(InputError):  # the world has no action for this verb
            form = "; ".join(map(action_text, world.form_of((verb, *slots), scene)))
        if not form:
            continue
        for name, slot in slots.items():
            form = form.replace(world.mention(name, scene), slot)
        # Say what it means, unless it says so itself. THOR's newer `PutObject`, for one, leaves out what is put.
        is_plain = fold(verb) in fold(form) and all(re.search(rf"\b{slot}\b", form) for slot in slots.values())
        forms.append(form if is_plain else f"{form} means {verb}({', '.join(slots.values())})")
    return [*forms, *map(action_text, world.other_actions(scene))]


def read_step(answer: object, here: Instance, names: ShortNames) -> NativeAction | BadStep:
    """The one action that an agent's answer means in the present state: native, in any written notation, or as JSON."""
    text = answer_text(answer)
    source: object = [names.expanded(text if isinstance(answer, str) else answer)]
    if isinstance(answer, str) and ("{" in text or "```" in text or text.lstrip().startswith('["')):
        source = names.expanded(text)  # a chat reply, in which the reader of programs finds the step
        with suppress(InputError):
            data = names.expanded(Document("the step", text.encode()).without_fence().json)
            source = [data] if isinstance(data, dict) else data
    try:
        steps = steps_in(here.read_actions(source))
    except InputError as error:
        return BadStep(text, Mistake.MALFORMED, str(error))
    if len(steps) != 1:
        return BadStep(text, Mistake.MALFORMED, f"expected one action, found {len(steps)}")
    return steps[0]


def answer_text(answer: Any) -> str:
    """Half of a surrogate pair, as a cut-off emoji leaves, becomes a question mark."""
    with suppress(TypeError, ValueError, RecursionError):
        return action_text(answer).encode(errors="replace").decode()
    return ascii(answer)
