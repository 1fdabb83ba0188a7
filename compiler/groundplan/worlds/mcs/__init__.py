"""MCS (Machine Common Sense): scene configs in, action strings out."""

from groundplan.worlds.listing import Listing, Option

LISTING = Listing(
    "Mcs",
    markers=(
        *(b'"stepBegin"', b'"performerStart"', b'"roomDimensions"', b'"action_list"', b'"last_step"'),
        *(b'"ceilingMaterial"', b'"floorMaterial"', b'"wallMaterial"'),
    ),
    options=(
        Option("action_set", "MCS: the action set, if not the one guessed from the scene", choices=("early", "latest")),
    ),
)
