"""Loading and checking rule files."""

from groundplan.rules.loading import load_rules

__all__ = ["load_rules"]
