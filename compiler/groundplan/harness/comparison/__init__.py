"""`compare`: runs several planners on the same tasks, and reports their coverage, time and plan quality.

`experiment.run_experiment` is the whole way. It goes through these modules in turn:

    configurations   reads the names of the planners to compare
    pddl_tasks       reads the tasks, where they are PDDL files and not a task list
    trials           runs one planner once on one task, which gives one of the `results`
                     `scene_trials` and `text_trials` do so for the two kinds of task, with `timing` and `findings`
    keeping          writes the PDDL that the planners were given
    summary          makes a table of the results, and from it summary.csv
    report           lays the table out as report.html and summary.tex, with its `plots`

The last two need only the stored results, so they can be repeated without running a planner again.
"""
