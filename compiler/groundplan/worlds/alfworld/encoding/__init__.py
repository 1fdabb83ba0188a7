"""A state as the rules see it, and as its agent knows it."""
