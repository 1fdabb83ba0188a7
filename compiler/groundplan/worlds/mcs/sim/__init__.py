"""The judge: MCS's state and its simulator. It knows nothing of the rules or of planning."""
