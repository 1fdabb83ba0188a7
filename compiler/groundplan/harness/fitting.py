"""Options in a list of mixed worlds: each goes to the tasks that it fits, and one that fits no task is refused."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from groundplan.errors import InputError, suggest
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.options import Settings
from groundplan.worlds.registry import check_options_fit
from groundplan.worlds.world import World


def fitted(settings: Settings, world: World[Any]) -> Settings:
    """Without a simulator that the world lacks, a ban on a verb that it lacks, or another world's rule file."""
    if settings.simulator in world.simulators and not (settings.avoid or settings.rules):
        return settings
    return replace(
        settings,
        simulator=settings.simulator if settings.simulator in world.simulators else "builtin",
        avoid=tuple(text for text in settings.avoid if world.vocabulary.verb(text.partition("(")[0].strip())),
        rules=tuple(document for document in settings.rules if _world_of_rules(document) in (None, world.name)),
    )


@lru_cache(maxsize=16)
def _world_of_rules(document: Document) -> str | None:
    from groundplan.io.yaml import Item

    return next((value.text() for key, value in Item.read(document).pairs() if key.text() == "world"), None)


def one_of_each_world(tasks: Sequence[TaskLine], settings: Settings) -> Iterator[Instance]:
    reader, worlds = InstanceReader(settings), set()
    by_scene = {task.scene if isinstance(task.scene, str) else number: task for number, task in enumerate(tasks)}
    for task in by_scene.values():
        if not task.error:
            with suppress(InputError):  # the task will say so in its turn
                instance = reader.scene(task)
                if instance.world.name not in worlds:
                    worlds.add(instance.world.name)
                    yield instance


def check_fit(samples: Sequence[Instance], settings: Settings) -> None:
    """Raises InputError unless each option fits one of the worlds. The first world words the refusal."""
    check_options_fit([each.world.spec for each in samples], settings.world_options)
    shares, first = [fitted(settings, each.world) for each in samples], samples[0]
    if all(share.simulator != settings.simulator for share in shares):
        first.simulator(settings.simulator)
    for text in settings.avoid:
        if all(text not in share.avoid for share in shares):
            verb, verbs = text.partition("(")[0].strip(), first.world.vocabulary.verbs
            raise InputError(f"--avoid {text!r}: unknown verb {verb!r}{suggest(verb, verbs)}")
    for document in settings.rules:
        if all(document not in share.rules for share in shares):
            first.rules(replace(settings, rules=(document,)))

    # A rule file that names no world must load in one of them, and the simulator must be installed.
    errors = []
    for instance, share in zip(samples, shares, strict=True):
        instance.simulator(share.simulator)
        try:
            if share.rules:
                instance.rules(share)
                return
        except InputError as error:
            errors.append(error)
    if errors:
        raise errors[0]
