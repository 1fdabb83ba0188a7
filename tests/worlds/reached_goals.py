"""Goals that a program is known to reach, in every form of the goal language, with its unused verbs banned."""

import random
from collections import Counter

from groundplan.model.formula import Did, Literal, all_of, any_of, at_least, in_order, show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.validation.replay import Run

FORMS = ("facts", "not", "or", "count", "then", "did")


def reached_goal(instance, program, seed, bannable=None):
    """The instance with a goal that the program meets, or None if the program changes nothing.

    Every verb of `bannable` that the program does not use is banned. By default those are all the world's verbs.
    """
    chance, run, start = random.Random(seed), Run(instance, "builtin"), instance.simulator("builtin")
    half = len(program) // 2
    midway = _changes(run.play(program[:half]), start, True)
    run.play(program[half:])
    gained, lost = _changes(run, start, True), _changes(run, start, False)
    events = [event for outcome in run.outcomes for event in outcome.events]
    if not gained:
        return None
    parts = chance.sample(gained, min(len(gained), chance.randint(1, 3)))
    form = FORMS[seed % len(FORMS)]
    if form == "not" and lost:
        parts.append(chance.choice(lost))
    elif form == "or":
        parts[0] = any_of(chance.sample([parts[0], _of_another_object(parts[0], instance, chance)], 2))
    elif form == "count":
        parts[0] = _counted(parts[0], run)
    elif form == "then" and midway:
        parts = [in_order([chance.choice(midway), all_of(parts)])]
    elif form == "did" and events:
        parts.append(Did(chance.choice(events)))
    verbs = instance.world.vocabulary.verbs if bannable is None else bannable
    bans = [Did((verb,), positive=False) for verb in verbs if verb not in {event[0] for event in events}]
    instance = instance.with_goal(all_of([*parts, *bans]))
    assert Run(instance, "builtin").play(program).verdict().passed
    return instance


def _changes(run, start, value):
    """Literals for the facts that a goal can say, that have this value now and had the other at the start."""
    words, objects = run.instance.world.vocabulary.words, run.instance.scene.objects
    touched = {fact for outcome in run.outcomes for fact in (*outcome.added, *outcome.removed)}
    sayable = [fact for fact in sorted(touched) if fact[0] in words and all(name in objects for name in fact[1:])]
    return [Literal(fact, value) for fact in sayable if run.simulator.holds(fact) == value != start.holds(fact)]


def _of_another_object(literal, instance, chance):
    word, *names = literal.fact
    return Literal((word, chance.choice(sorted(instance.scene.objects)), *names[1:])) if names else literal


def _counted(literal, run):
    """As many of the first object's class as are like it at the end."""
    word, *names = literal.fact
    if not names:
        return literal
    scene = run.instance.scene
    facts = [(word, other, *names[1:]) for other in scene.by_class[scene.objects[names[0]]]]
    return at_least(sum(map(run.simulator.holds, facts)), map(Literal, facts))


def report_statuses(labelled_instances):
    """Plans each, and prints those that are not solved, and then the counts."""
    statuses = Counter()
    for label, instance in labelled_instances:
        result = plan_instance(instance, Settings())
        statuses[result.status] += 1
        if result.status != "solved":
            print(f"{label}: {result.status}: {result.reason}\n  {show(instance.goal)}", flush=True)
    print(dict(statuses))
