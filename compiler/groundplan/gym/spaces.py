"""A space of any text, which also works in the shared memory of a vector environment."""

import string
from collections.abc import Sequence
from typing import Any, overload

import gymnasium
from gymnasium.vector import utils as vector


class AnyText(gymnasium.spaces.Text):
    """Names and answers may have any character. Samples are of printable ones."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length


# `AsyncVectorEnv` reads its shared memory once, and expects what it got to change as arrays do. Gymnasium's own `Text`
# gives strings, which never change, so that every observation would be the first garbage. This space gives a live view.


class _SharedTexts(Sequence[str]):
    def __init__(self, buffers: Sequence[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        return tuple(buffer.value for buffer in self._buffers)[index]

    def __deepcopy__(self, memo: object) -> Sequence[str]:
        return self[:]


@vector.create_shared_memory.register(AnyText)
def _create_buffers(space: AnyText, n: int, ctx: Any) -> list[Any]:
    return [ctx.RawArray("u", space.max_length + 1) for _ in range(n)]


@vector.read_from_shared_memory.register(AnyText)
def _read_buffers(space: AnyText, shared_memory: list[Any], n: int = 1) -> _SharedTexts:
    return _SharedTexts(shared_memory)


@vector.write_to_shared_memory.register(AnyText)
def _write_buffer(space: AnyText, index: int, value: str, shared_memory: list[Any]) -> None:
    shared_memory[index].value = value.replace("\0", "\ufffd")  # a NUL would end the text
