"""From the events of a plan to VirtualHome's own actions."""
