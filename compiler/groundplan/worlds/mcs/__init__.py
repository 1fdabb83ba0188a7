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
        Option("steps_allowed_in_lava", "MCS: the steps on lava that do not yet end the scene (default: 0)", int),
    ),
)
