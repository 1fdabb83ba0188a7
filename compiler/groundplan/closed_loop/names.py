"""Short names such as `apple 1`, for observations and actions that a language model can read.

A short name is the object's class and its place among the scene's objects of that class. It stands wherever the
simulator's own spelling of the object would, so a compact action is a native one with the names exchanged.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from groundplan.instances.instance import Instance
from groundplan.model.facts import show_name
from groundplan.model.program import NativeAction
from groundplan.model.scene import AGENT

_MODEL_NUMBER = re.compile(r"_[0-9]+(?=_|$)")
_SHORT_FORM = re.compile(r"\w+ [0-9]+")
# Models put angle brackets round a name where the simulator's own spelling has them.
_SHORT_NAME = re.compile(r"<(\w+ [0-9]+)>|\b(\w+ [0-9]+)\b")


class ShortNames:
    """For all the objects of a scene, those yet to be made too, so that no name changes during a run."""

    def __init__(self, instance: Instance) -> None:
        self._world, self._scene = instance.world, instance.scene

    @cached_property
    def _short(self) -> dict[str, str]:
        """A name that says more than its class is kept: the room `Lab1`, the colour `red`. So is a short one."""
        objects = self._scene.objects
        rooms = {fact[1] for fact in self._scene.facts.all("room")}
        words = {name for name, kind in objects.items() if name.isalpha() and name != AGENT and name not in kind}
        kept = {name for name in rooms | words if not name.startswith(objects[name])}
        names = {name: name for name in objects if name in kept or _SHORT_FORM.fullmatch(name)}
        taken = {name.lower() for name in names}
        counts: Counter[str] = Counter()
        for name, kind in objects.items():
            noun = re.sub(r"\W+", "_", _MODEL_NUMBER.sub("", kind)).lower() or "object"
            while name not in names and name != AGENT:
                counts[noun] += 1
                if f"{noun} {counts[noun]}" not in taken:
                    names[name] = f"{noun} {counts[noun]}"
        return names

    @cached_property
    def _named(self) -> dict[str, str]:
        return {short.lower(): name for name, short in self._short.items()}

    @cached_property
    def _spelled(self) -> dict[str, str]:
        """The object for each way in which actions, facts and reasons spell one."""
        spellings: dict[str, str] = {}
        for name in self._short:
            spellings |= dict.fromkeys((name, show_name(name), self._world.mention(name, self._scene)), name)
        return spellings

    @cached_property
    def _any_spelling(self) -> re.Pattern[str]:
        longest_first = sorted(self._spelled, key=len, reverse=True)
        return re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w|\.\w)")

    def of(self, name: str) -> str:
        """What is no object, such as a number, is shown as goals show it."""
        return self._short.get(name) or show_name(name)

    def shortened_text(self, text: str) -> str:
        return self._any_spelling.sub(lambda found: self._short[self._spelled[found[0]]], text)

    def shortened_ids(self, english: str) -> str:
        """An object may be named `table`, and in English that is only a word."""
        return self._any_spelling.sub(lambda id: id[0] if id[0].isalpha() else self.shortened_text(id[0]), english)

    def shortened(self, action: NativeAction) -> NativeAction:
        if isinstance(action, str):
            return self.shortened_text(action)
        shortened: NativeAction = _with_texts(action, lambda text: self._short.get(text, text))
        return shortened

    def expanded(self, step: Any) -> Any:
        """The step with each short name in the simulator's own spelling."""

        def spelling(found: re.Match[str]) -> str:
            name = self._named.get((found[1] or found[2]).lower())
            return found[0] if name is None else self._world.mention(name, self._scene)

        return _with_texts(step, lambda text: _SHORT_NAME.sub(spelling, text))

    def objects_in(self, action: NativeAction) -> Iterable[str]:
        """The objects that a native action names."""
        found: list[str] = []
        _with_texts(action, lambda text: found.extend(self._any_spelling.findall(text)))
        return [self._spelled[spelling] for spelling in found]


def _with_texts(value: Any, changed: Callable[[str], object]) -> Any:
    """JSON data with each text in it changed. Keys stay as they are."""
    if isinstance(value, dict):
        return {key: _with_texts(item, changed) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_texts(item, changed) for item in value]
    return changed(value) if isinstance(value, str) else value
