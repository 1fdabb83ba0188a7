"""Validated action programs for embodied-AI simulators."""
