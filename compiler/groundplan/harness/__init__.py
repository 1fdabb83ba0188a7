"""Batches, comparison, demonstrations, workers and reports."""
