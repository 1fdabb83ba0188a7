"""Reads and writes games, their goals, and programs."""
