"""The judges: a model of the text game, and the official environment."""
