"""Who does a batch's work: this process, local workers, or a Ray cluster. The answers are the same, and in order."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from groundplan.errors import InputError
from groundplan.runtime.bundles import FileBundle
from groundplan.runtime.job import Answer, Item, Job, chunks


@dataclass(frozen=True)
class Executor:
    jobs: int = 1
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.ray is not None and self.jobs != 1:
            raise InputError("--jobs has no effect with --ray, which uses the whole cluster")

    def map(self, job: Job[Item, Answer], items: Iterable[Item], chunk: int = 1) -> Generator[Answer, None, None]:
        """Workers take `chunk` items at a time. Closing the generator ends them."""
        if self.ray is not None:
            from groundplan.runtime.cluster import map_on_cluster

            yield from map_on_cluster(job, chunks(items, chunk), self.ray)
        elif self.jobs > 1:
            from groundplan.runtime.local import map_locally

            yield from map_locally(job, chunks(items, chunk), self.jobs)
        else:
            yield from map(job, items)

    @cached_property
    def bundle(self) -> Callable[..., FileBundle | None]:
        """`FileBundle.of`, remembering the last few: the tasks of a list mostly share their scenes."""
        return lru_cache(maxsize=8)(FileBundle.of)
