"""From an instance to a validated program. Start at `pipeline.run_pipeline`."""
