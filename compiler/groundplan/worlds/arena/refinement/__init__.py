"""From the events of a plan to Arena's own actions."""
