"""Reading and writing Arena's scenes, goals and programs."""
