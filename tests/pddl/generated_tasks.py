"""Seeded tasks from each world's bundled scenes and families."""

from benchmarks.pddl import SCENES
from groundplan import demos
from groundplan.harness.tasks import InstanceReader, read_tasks
from groundplan.options import Settings


def generated_instances(world, count, folder, seed=0):
    demos.generate(SCENES[world], folder, count=count, seed=seed, splits=(100, 0, 0))
    reader = InstanceReader(Settings())
    return [reader.read(task) for task in read_tasks(folder, Settings())]
