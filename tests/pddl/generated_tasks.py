"""Seeded tasks from each world's bundled scenes and families."""

from groundplan import demos
from groundplan.harness.tasks import InstanceReader, read_tasks
from groundplan.options import Settings

SCENES = {
    "virtualhome": ["virtualhome/apartment"],
    "thor": ["thor/kitchen", "thor/bedroom"],
    "arena": ["arena/stocked_office"],
    "mcs": ["mcs/playroom", "mcs/door", "mcs/platform"],
}


def generated_instances(world, count, folder, seed=0):
    demos.generate(SCENES[world], folder, count=count, seed=seed, splits=(100, 0, 0))
    reader = InstanceReader(Settings())
    return [reader.read(task) for task in read_tasks(folder, Settings())]
