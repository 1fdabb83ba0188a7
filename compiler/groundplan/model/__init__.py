"""Immutable values, with no input or output."""
