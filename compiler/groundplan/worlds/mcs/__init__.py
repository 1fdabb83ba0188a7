"""MCS (Machine Common Sense): scene configs in, action strings out."""

from groundplan.io.resources import DOMAINS
from groundplan.worlds.spec import Option, WorldSpec

SPEC = WorldSpec(
    name="mcs",
    implementation="groundplan.worlds.mcs.world:Mcs",
    folder=DOMAINS / "mcs",
    priority=-4,
    markers=(
        *(b'"stepBegin"', b'"performerStart"', b'"roomDimensions"', b'"action_list"', b'"last_step"'),
        *(b'"ceilingMaterial"', b'"floorMaterial"', b'"wallMaterial"'),
    ),
    options=(
        Option("action_set", "MCS: the action set, if not the one guessed from the scene", choices=("early", "latest")),
        Option("steps_allowed_in_lava", "MCS: the steps on lava that do not yet end the scene (default: 0)", int),
    ),
)
