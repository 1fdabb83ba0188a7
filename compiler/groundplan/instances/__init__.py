"""The first stage: reading a user's scene and goal into an instance, and describing one in words."""
