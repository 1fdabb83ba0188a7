"""`check-world`: tells a world's author whether it keeps the promises that the core relies on.

It plans the scene's goal, and `did(verb)` for every verb, so that each rule that can be used in the scene meets the
simulator. It then goes through those programs a step at a time and checks the simulator and the world's methods
against each other. Passing is evidence for the scene given, not a proof for all scenes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, product

from groundplan.errors import InputError, WriteError
from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.model.facts import show_fact
from groundplan.model.formula import Did, Formula, Literal, show
from groundplan.model.program import NativeAction, Outcome, action_text
from groundplan.model.scene import AGENT
from groundplan.options import SHARED_OPTIONS, Settings
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.planning.policy import PERSISTENT, QUICK_SLICES, Policy
from groundplan.planning.solving import plan_instance
from groundplan.worlds.registry import installed_worlds

Problems = Iterator[str]

_FACTS_PER_WORD = 20_000


def check_conformance(instance: Instance, settings: Settings) -> list[str]:
    """One sentence for each problem. An exception from the world's code is a problem too."""
    instance.rules(settings)  # a broken rule file would fail every check alike
    goals = [instance.required_goal(), *(Did((verb,)) for verb in instance.world.vocabulary.verbs)]
    checks: dict[str, Callable[[], Problems]] = {
        "the spec": partial(_check_spec, instance),
        "the start": partial(_check_start, instance, settings),
        **{f"the goal {show(goal, most=2)}": partial(_check_goal, instance, goal, settings) for goal in goals},
    }
    places: dict[str, str] = {}
    for place, check in checks.items():
        try:
            for problem in check():
                places.setdefault(problem, place)
        except WriteError:
            raise
        except Exception as error:
            places.setdefault(f"{type(error).__name__}: {error}", place)
    return [f"{place}: {problem}" for problem, place in places.items()]


def _check_spec(instance: Instance) -> Problems:
    spec = instance.world.spec
    if not any(marker in _saved(instance).data for marker in spec.markers):
        yield "no marker is in what to_document writes, so a saved scene would not be recognised"
    for other in installed_worlds().values():
        for path in sorted((SCENES / other.name).glob("*.json")):
            claimed = [marker for marker in spec.markers if marker in path.read_bytes()]
            if claimed and other.name != spec.name and spec.priority >= other.priority:
                yield f"the marker {claimed[0]!r} would claim scenes of {other.name}"
    for name in sorted(SHARED_OPTIONS.intersection(option.name for option in spec.options)):
        yield f"the option {name!r} is one of groundplan's own"


def _check_start(instance: Instance, settings: Settings) -> Problems:
    world, scene, rules = instance.world, instance.scene, instance.rules(settings)
    facts = list(instance.simulator("builtin").facts())
    if list(instance.at(world.entries(_saved(instance))[0].read()).simulator("builtin").facts()) != facts:
        yield "a scene that to_document writes and entries reads back has other facts"
    if instance.simulator(settings.simulator).step("no such action").ok:
        yield "the simulator accepts a step that is no action"
    # Every goal word must mean the same to the rules and to the simulator. One object of each class is tried.
    initial, simulator = InitialStateIndex(rules, (), scene.facts, scene.objects), instance.simulator("builtin")
    samples = [names[0] for names in scene.by_class.values()]
    for word, arity in world.vocabulary.words.items():
        tried = [(word, *names) for names in islice(product(samples, repeat=arity), _FACTS_PER_WORD)]
        for fact in [*(fact for fact in facts if fact[0] == word), *tried]:
            is_other_word = fact[1:2] == (AGENT,) and world.vocabulary.word(word, arity - 1)  # as goals are read
            if not is_other_word and simulator.holds(fact) != initial.holds(rules.meaning(Literal(fact))):
                yield f"the simulator and the rules disagree on whether {show_fact(fact)} holds"
                break


def _check_goal(instance: Instance, goal: Formula, settings: Settings) -> Problems:
    """The gate raises if the simulator refuses a plan. Only the scene's own goal has to have one."""
    is_own = goal is instance.goal
    result = plan_instance(replace(instance, goal=goal), settings, PERSISTENT if is_own else Policy(QUICK_SLICES))
    if result.actions is not None:
        yield from _check_program(instance, result.actions)
    elif is_own:
        yield f"is not solved: {result.reason}"


def _check_program(instance: Instance, actions: Sequence[NativeAction]) -> Problems:
    text = instance.world.format_program(actions, instance.scene)
    if actions and list(instance.read_actions(text)) != actions:
        yield "read_program does not read back what format_program writes"
    simulator = instance.simulator("builtin")
    for action in actions:
        facts, twin, here = list(simulator.facts()), simulator.copy(), instance.at(simulator.snapshot())
        outcome = simulator.step(action)
        if list(twin.facts()) != facts or list(here.simulator("builtin").facts()) != facts:
            yield "a step changes a copy or a snapshot that was taken before it"
        elif here.simulator("builtin").step(action) != outcome:
            yield f"{action_text(action)} has another outcome in a simulator that starts from a snapshot"
        for fact in (*outcome.added, *outcome.removed):
            if (twin.holds(fact), simulator.holds(fact)) != (fact in outcome.removed, fact in outcome.added):
                yield f"{action_text(action)} does not change {show_fact(fact)} as its outcome says"
        yield from _check_edit(here, outcome)


def _check_edit(instance: Instance, outcome: Outcome) -> Problems:
    for fact in outcome.added[:1]:
        try:
            state = instance.world.edited(instance.scene.state, [fact], [])
        except InputError:  # a world may refuse an edit, but not ignore it
            continue
        if not instance.at(state).simulator("builtin").holds(fact):
            yield f"edited neither makes {show_fact(fact)} true nor raises InputError"


def _saved(instance: Instance) -> Document:
    return Document.of(instance.world.to_document(instance.scene.state), "the saved scene")
