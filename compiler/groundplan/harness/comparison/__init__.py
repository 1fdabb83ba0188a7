"""`compare`: running, summarising and reporting are separate steps, and the last two can be repeated."""
