"""Benchmark suites: `suite` generates their tasks, and `compile` on a task list writes them as PDDL.

families     reads domains/<world>/suite.yaml
drawing      draws one task of a given size, and constructs its plan along with it
generation   `suite`: which tasks to draw, and the folder that they go to
compiling    `compile` on a task list: a folder for each task, and the whole in the IPC's form
"""
