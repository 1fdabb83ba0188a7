"""Reading and writing VirtualHome's scenes, goals and programs."""
