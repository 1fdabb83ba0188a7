"""From the events of a plan to AI2-THOR's own actions."""
