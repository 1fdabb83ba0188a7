"""A run as an agent meets it: what it is shown, what it may answer, and what it is told after each step.

`play.Play` joins the parts. `Episode`, the Gymnasium environment and the chat export all go through it, so an agent is
tested on the very texts that it was trained on.
"""
