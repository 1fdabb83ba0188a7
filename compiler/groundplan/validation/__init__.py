"""The last stage: replaying a program in a simulator. `gate` is the only way out for a plan."""
