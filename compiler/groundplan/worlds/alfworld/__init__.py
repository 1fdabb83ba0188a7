"""ALFWorld (Shridhar et al., 2021): game files in, the text game's commands out."""

from groundplan.io.resources import DOMAINS
from groundplan.worlds.spec import Option, WorldSpec

GAME_FILE = "game.tw-pddl"

SPEC = WorldSpec(
    name="alfworld",
    implementation="groundplan.worlds.alfworld.world:Alfworld",
    folder=DOMAINS / "alfworld",
    priority=-5,
    markers=(b'"pddl_problem"', b'"pddl_domain"'),
    options=(
        Option(
            "alfworld_python", "ALFWorld: the Python that has it installed, for --simulator official", is_local=True
        ),
    ),
    main_file=GAME_FILE,
    benchmarks={"alfworld": "groundplan.worlds.alfworld.formats.benchmark:write_benchmark"},
)
