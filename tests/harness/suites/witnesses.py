"""Checks that a frozen task has a plan, by judges that did not make it."""

from groundplan.harness.comparison.keeping import plan_in_strips
from groundplan.harness.tasks import InstanceReader, read_tasks
from groundplan.io.documents import Document
from groundplan.options import Settings
from groundplan.planning.freezing import freeze
from groundplan.validation.replay import Run
from groundplan.validator.replay import cost_of
from groundplan.validator.tasks import read_task

LONGEST_PLAN_ON_TEXT = 20
READER = InstanceReader(Settings())


def replay_witness(task):
    """In the frozen ground task and in the simulator. Where the witness is short, on its strips text too."""
    instance = READER.read(task)
    frozen = freeze(instance, Settings())
    assert frozen.witness, f"{task.id}: {frozen.reason}"
    assert Run(instance, "builtin").play(frozen.witness.program).verdict().passed, task.id

    ground = frozen.problem.ground
    state, steps = ground.init, {step.action: step for step in ground.actions}
    for action in frozen.witness.plan:
        assert steps[action].is_applicable(state), (task.id, action)
        state = ground.successor(state, steps[action])
    assert ground.is_goal(state), task.id

    if len(frozen.witness.plan) <= LONGEST_PLAN_ON_TEXT:
        pddl = frozen.problem.pddl("strips")
        lines = plan_in_strips(frozen.witness.plan, frozen.problem.strips, pddl).splitlines()
        text = read_task(Document("domain", pddl.domain.encode()), Document("problem", pddl.problem.encode()))
        cost_of(text, [(line.strip("()"),) for line in lines])  # raises if the plan is not valid


def replay_witnesses(source):
    """Returns the tasks' ids."""
    tasks = read_tasks(source, Settings())
    for task in tasks:
        replay_witness(task)
    return [task.id for task in tasks]
