"""MCS (Machine Common Sense): scene configs in, action strings out.

MCS has no action that goes anywhere, only short moves and turns, so this is task and motion planning. The rules plan
what to do to which object, and from which piece of floor (`encoding`). The path finder then works out the moves for
each step (`refinement`). If it finds none, the core bans that step and plans again.
"""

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
        Option(
            "steps_allowed_in_lava",
            "MCS: the steps on lava that do not yet end the scene (default: 0)",
            int,
            default=0,
            least=0,
        ),
    ),
)
