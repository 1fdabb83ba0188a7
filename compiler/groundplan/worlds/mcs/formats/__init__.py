"""Reading and writing MCS's scenes, goals and programs."""
