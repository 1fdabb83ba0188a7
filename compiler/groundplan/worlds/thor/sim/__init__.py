"""The judge: AI2-THOR's state and its simulator. It knows nothing of the rules or of planning."""
