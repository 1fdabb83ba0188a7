"""The order of the sampled attempts: which scene, and which family on it.

The scenes take turns, so each gets the same share whatever it holds. On each scene the families that suit it are taken
by stride scheduling (Waldspurger and Weihl, 1995). A family is due again one stride after it was last taken, and its
stride is the inverse of its weight. So every stretch of the sequence is close to the proportions of the weights. The
first due times are random, or a small data set on many scenes would have only the first few families.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle
from random import Random

from groundplan.errors import logger
from groundplan.harness.demos.request import Request
from groundplan.harness.demos.sampling import SceneSampler


def scenes_and_families(samplers: Iterable[SceneSampler], request: Request) -> Iterator[tuple[int, str]]:
    """Without end, the position of a scene and the name of a family. It is empty if no family suits any scene."""
    wanted: dict[str, None] = {}
    turns: dict[int, Iterator[str]] = {}
    suited: set[str] = set()
    for position, sampler in enumerate(samplers):
        families = sampler.family_file.families
        weights = {name: weight for name in families if (weight := request.weight(name, families[name]))}
        usable = {name: weights[name] for name in weights if sampler.suits(families[name], request.turned_off)}
        wanted.update(dict.fromkeys(weights))
        suited.update(usable)
        if usable:
            turns[position] = _by_stride(usable, Random(f"{request.seed}:scene {position}"))
    if unsuited := [name for name in wanted if name not in suited]:
        logger.warning("no scene has the objects for: %s", ", ".join(unsuited))
    return ((position, next(turns[position])) for position in cycle(turns))


def _by_stride(weights: Mapping[str, float], rng: Random) -> Iterator[str]:
    due = sorted((rng.random() / weight, name) for name, weight in weights.items())
    while True:
        time, name = due[0]
        heapq.heapreplace(due, (time + 1 / weights[name], name))
        yield name
