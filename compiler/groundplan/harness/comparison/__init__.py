"""`compare`: runs several planners on one task list, and reports their coverage, time and plan quality.

`experiment.run_experiment` is the whole way. It goes through these modules in turn:

    configurations   reads the names of the planners to compare
    trials           runs one planner once on one task, which gives a line of runs.jsonl
    summary          makes a table of those lines, and from it summary.csv
    report           lays the table out as report.html

The last two need only the stored lines, so they can be repeated without running a planner again.
"""
