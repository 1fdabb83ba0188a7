"""Work on many tasks at once. Each task goes through `planning` or `validation` just as a single one does.

In the order in which work flows:

    tasks         reads a task list, and turns each of its tasks into an instance
    jobs          what the workers of every command share: settings that travel, and the handling of failures
    batch         `solve`, and the writing of one answer to a line
    scoring       `score`: replays the programs that were submitted for the tasks
    scorecard     sums up the verdicts of `score`
    suites/       `suite`, and `compile` on a task list
    comparison/   `compare`: several planners on one task list
    demos/        `demos`: data sets of demonstrations
    conformance   `check-world`: tests a world's parts against each other
    pages/        the web pages of programs and data sets

`progress` reports how far a command is. `fingerprints` tells whether an interrupted command may go on.
"""
