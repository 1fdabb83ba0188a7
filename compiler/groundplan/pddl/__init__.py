"""From a scene and a goal to PDDL, one module per pass.

situation → regression → selection → slicing → marks → grounding → strips → render; proof stands beside.
"""
