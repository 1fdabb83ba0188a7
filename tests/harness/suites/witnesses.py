"""Checks that a frozen task has a plan, by judges that did not make it."""

from groundplan.harness.comparison.keeping import plan_in_strips
from groundplan.harness.tasks import InstanceReader, read_tasks
from groundplan.io.documents import Document
from groundplan.options import Settings
from groundplan.planning.freezing import freeze
from groundplan.validation.replay import Run
from groundplan.validator.replay import cost_of
from groundplan.validator.tasks import read_task


def replay_witnesses(tasks, most_operators=float("inf")):
    """Replays each witness in the simulator and, unless that is too large, on the strips text. Returns the ids."""
    reader, ids = InstanceReader(Settings()), []
    for task in read_tasks(tasks, Settings()):
        instance = reader.read(task)
        frozen = freeze(instance, Settings())
        assert frozen.witness, f"{task.id}: {frozen.reason}"
        assert Run(instance, "builtin").play(frozen.witness.program).verdict().passed, task.id
        if (strips := frozen.problem.strips) and len(strips.operators) <= most_operators:
            pddl = frozen.problem.pddl("strips")
            lines = plan_in_strips(frozen.witness.plan, strips, pddl).splitlines()
            text = read_task(Document("domain", pddl.domain.encode()), Document("problem", pddl.problem.encode()))
            cost_of(text, [(line.strip("()"),) for line in lines])
        ids.append(task.id)
    return ids
