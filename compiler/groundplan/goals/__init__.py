"""The goal language, and the judging of a goal against a run."""
