"""AI2-THOR (Kolve et al., 2017): iTHOR scenes, ProcTHOR houses and ALFRED trials in, `controller.step` dicts out."""

from groundplan.io.resources import DOMAINS
from groundplan.worlds.spec import Option, WorldSpec

SPEC = WorldSpec(
    name="thor",
    implementation="groundplan.worlds.thor.world:Thor",
    folder=DOMAINS / "thor",
    priority=-3,
    markers=(b'"objectId"', b'"pddl_params"', b'"assetId"', b'"proceduralParameters"'),
    options=(
        Option("direct", "AI2-THOR: cook, clean, fill and slice directly, with no appliance or tool", bool),
        Option(
            "strict",
            "AI2-THOR: refuse steps through closed doors, out of view, or without their tool",
            bool,
            for_training=True,
        ),
        Option(
            "navigation",
            "AI2-THOR: how the agent gets about in an ALFRED trial (default: teleport)",
            choices=("teleport", "steps", "none"),
            for_training="none",
        ),
        Option("layouts", "AI2-THOR: ALFRED's folder gen/layouts, for --navigation steps, if it is not near the trial"),
    ),
    main_file="traj_data.json",
)
