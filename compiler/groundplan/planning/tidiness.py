"""Tidy plans, which leave doors and switches as they found them. Demonstrations and `--tidy` are made of these.

A world's families.yaml lists under `restore` the goal words, such as `closed`, that are to be put back. Slicing adds to
the goal that those facts hold again at the end, and `reordering` moves those steps to where a person would take them.
The rest is here:

- `one_job_at_a_time` keeps a plan from interleaving jobs that have nothing to do with each other;
- `left_undone` tells from a run what is still to be put back, so that a plan from the middle of an episode knows that
  the open fridge began closed.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.formula import (
    TRUE,
    Did,
    Formula,
    all_of,
    conjuncts,
    has_history,
    in_order,
    is_ban,
    literals,
    nodes,
    subjects,
    terms,
)
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.validation.replay import Run


def words_of_section(folder: Path, section: str) -> tuple[str, ...]:
    """From the families.yaml in a world's folder."""
    return _word_lists(folder).get(section, ())


@cache
def _word_lists(folder: Path) -> dict[str, tuple[str, ...]]:
    """The sections that tidiness reads. The file is large, so it is parsed once for both."""
    from groundplan.io.yaml import Item

    if not (path := folder / "families.yaml").is_file():
        return {}
    return {
        key.text(): tuple(word for member in value.items() for word in member.text().replace(",", " ").split())
        for key, value in Item.read(Document.read(path)).pairs()
        if key.text() in ("restore", "controls")
    }


def left_to_the_goal(instance: Instance, words: Sequence[str]) -> frozenset[str]:
    """The controls of the machines whose state the goal sets, and the other way round. They are not to be put back.

    A burner cannot be lit with its knob off. The world names the relations that may join a control to its machine, and
    a pair counts if the two begin in the same state.
    """
    if not (controls := words_of_section(instance.world.spec.folder, "controls")):
        return frozenset()
    wishes = (leaf for leaf in literals(instance.goal or TRUE) if not (leaf.positive and leaf.fact[0] in words))
    changed = {leaf.fact[1] for leaf in wishes if len(leaf.fact) == 2}
    holds, joined = instance.simulator("builtin").holds, set[str]()
    for relation in controls if changed else ():
        for _, *pair in instance.scene.facts.all(relation):
            if changed.intersection(pair) and any(all(holds((word, name)) for name in pair) for word in words):
                joined.update(pair)
    return frozenset(joined - changed)


def one_job_at_a_time(goal: Formula, about_agent: Collection[str]) -> Formula:
    """A stricter goal, with a stage for each job in the order of mention, and last the goal itself.

    A job is a run of conjuncts that are linked by their objects. A fact about a thing that the goal also places may
    begin one. Any other state goes with the job before it, since it may be that job's doing: the emptied jug, the
    microwave that has run. What is asked of the agent itself is left for last, since the next job would undo it.
    """
    bans = [part for part in conjuncts(goal) if is_ban(part)]
    parts = [part for part in conjuncts(goal) if not is_ban(part)]
    if len(parts) < 2 or has_history(all_of(parts)):
        return goal
    jobs: list[list[Formula]] = []
    placed = {leaf.fact[1] for leaf in literals(goal) if len(leaf.fact) > 2}
    for part in parts:
        words = {leaf.fact[0] for leaf in literals(part)}
        if AGENT in terms(part) or not words.isdisjoint(about_agent):
            continue
        related = [index for index, job in enumerate(jobs) if set(terms(all_of(job))).intersection(terms(part))]
        if jobs and placed.isdisjoint(subjects(part)):
            related.append(len(jobs) - 1)
        first = min(related, default=len(jobs))
        jobs[first:] = [[*chain(*jobs[first:]), part]]
    return all_of([in_order([*map(all_of, jobs[:-1]), all_of(parts)]), *bans]) if len(jobs) > 1 else goal


def left_undone(start: Instance, outcomes: Sequence[Outcome], words: Sequence[str]) -> list[Fact]:
    """The facts with these words that held at the start, and that these steps made false without being asked to."""
    held = start.simulator("builtin").holds
    undone: dict[Fact, None] = {}
    for outcome in outcomes:
        for fact in outcome.added:
            undone.pop(fact, None)
        lost = [fact for fact in outcome.removed if fact[0] in words and held(fact)]
        if lost and not _was_asked(start.goal or TRUE, outcome, lost):
            undone.update(dict.fromkeys(lost))
    return list(undone)


def _was_asked(goal: Formula, outcome: Outcome, lost: Sequence[Fact]) -> bool:
    """Whether the goal names this step, or the change that it made to the objects of the facts that it lost.

    Its other effects do not count. A tap that is turned on to rinse a cup is still to be turned off.
    """
    objects = {fact[1:] for fact in lost}
    deeds = [node for node in nodes(goal) if isinstance(node, Did) and node.positive]
    wishes = [leaf for leaf in literals(goal) if leaf.fact[1:] in objects]
    is_deed_asked = any(deed.is_among(outcome.events) for deed in deeds)
    return is_deed_asked or any(wish.fact in (outcome.added if wish.positive else outcome.removed) for wish in wishes)


def rest_of_program(instance: Instance, actions: Sequence[NativeAction]) -> list[NativeAction] | None:
    """What is left of a program for the start of the instance's past. None if the steps taken have departed from it.

    Steps are compared by their events, since one action may have several spellings.
    """
    past = instance.past
    if past is None or len(past.actions) > len(actions):
        return None
    run = Run(past.start, "builtin")
    for taken, outcome, planned in zip(past.actions, past.outcomes, actions, strict=False):
        if run.step(planned).events != outcome.events or (not outcome.events and taken != planned):
            return None
    rest = list(actions[len(past.actions) :])
    return rest if Run(instance, "builtin").play(rest).verdict().passed else None
