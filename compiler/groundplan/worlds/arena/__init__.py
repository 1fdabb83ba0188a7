"""Alexa Arena (Gao et al., 2023): CDF missions in, action JSON out."""

from groundplan.worlds.listing import Listing, Option

LISTING = Listing(
    "Arena",
    markers=(b'"required_objects"', b'"task_goals"'),
    options=(
        Option("format", "Arena: print action JSON, or the executable's raw commands", choices=("actions", "commands")),
        Option("building", "Arena: a file of rooms, doors and fixtures to use in place of the bundled one"),
    ),
)
