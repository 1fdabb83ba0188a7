"""From the events of a plan to MCS's own actions."""
