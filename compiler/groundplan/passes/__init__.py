"""The compiler's passes: from a scene, its rules and a goal to a task that a planner can search.

To choose what goes into the task:
    schemas          the rules at one relaxation level, indexed by what they achieve
    conditions       conditions compiled for evaluation
    initial_state    an index of the whole scene's initial state
    likeness         which objects look interchangeable
    relevance        relevance analysis: a relaxed plan for a fact, or the proof that there is none
    selection        goal selection: settles the goal's choices of instance
    choosing         a quick way to the same, where the choices do not bear on each other
    slicing          the sequence of ever wider tasks
    monitors         goal monitors: `did`, `then` and `once` as plain facts
    shared_monitors  the same, in a form that all tasks of a suite can share

To make it ground:
    slice_actions    the actions that a slice allows, by what they achieve
    grounding        instantiates the rules, backward from the goal, as a `ground_task` over `literals` and `dnf`
    simplification   drops what cannot happen, by relaxed reachability and `mutexes`
    lowering         to STRIPS

To keep it lifted, for the dialects `derived` and `adl`: the passes in `lifted`.

When a slice has a plan, `action_elimination` drops the steps that it can do without. When it has none,
`unsolvability` looks for a proof that the whole scene has none, and `explanation` says why. `ground_pairs` finds the
mutexes of one slice, and `pairwise` proves those of the whole scene.

Tasks of one shape share their slices and plans: `tracing` notes what a pass asks of a scene, and `reuse` gives its
result to any task that answers alike.

`planning.widening` and `planning.shortcuts` call the first group. The others run when a planner asks a
`pddl.problem.Problem` for a form.
"""
