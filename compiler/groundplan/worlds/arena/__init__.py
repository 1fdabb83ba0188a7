"""Alexa Arena: missions (CDF files), action JSON and a symbolic simulator."""
