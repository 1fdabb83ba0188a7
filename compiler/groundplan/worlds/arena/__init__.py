"""Alexa Arena (Gao et al., 2023): CDF missions in, action JSON out."""

from groundplan.io.resources import DOMAINS
from groundplan.worlds.spec import Option, WorldSpec

SPEC = WorldSpec(
    name="arena",
    implementation="groundplan.worlds.arena.world:Arena",
    folder=DOMAINS / "arena",
    priority=-2,
    markers=(b'"required_objects"', b'"task_goals"'),
    exports={"arena-trajectories": "groundplan.worlds.arena.formats.export:write_arena_trajectories"},
    options=(
        Option(
            "format",
            "Arena: print action JSON, or the executable's raw commands",
            choices=("actions", "commands"),
            default="actions",
            is_for_printing=True,
        ),
        Option("building", "Arena: a file of rooms, doors and fixtures to use in place of the bundled one"),
    ),
)
