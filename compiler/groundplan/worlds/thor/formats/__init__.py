"""Reading and writing AI2-THOR's scenes, goals and programs."""
