"""AI2-THOR (Kolve et al., 2017): iTHOR scenes, ProcTHOR houses and ALFRED trials in, `controller.step` dicts out."""

from groundplan.worlds.listing import Listing, Option

LISTING = Listing(
    "Thor",
    markers=(b'"objectId"', b'"pddl_params"', b'"assetId"', b'"proceduralParameters"'),
    options=(Option("direct", "AI2-THOR: cook, clean, fill and slice directly, with no appliance or tool", bool),),
    folder_file="traj_data.json",
)
