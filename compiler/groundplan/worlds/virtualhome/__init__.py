"""VirtualHome (Puig et al., 2018): scene graphs in, program lines out."""

from groundplan.io.resources import DOMAINS
from groundplan.worlds.spec import Option, WorldSpec

OPTIONS = (
    Option(
        "target",
        "VirtualHome: the simulator or evaluator that programs are for (default: graph)",
        choices=("graph", "unity", "eai"),
        default="graph",
    ),
    Option("agents", "VirtualHome: how many characters act; missing ones are added (default: 1)", int, default=1),
    Option("numbers", "VirtualHome: what (1) means in a program (default: detected)", choices=("ids", "labels")),
    Option("preconditions", "VirtualHome: a JSON file of program preconditions, to set the scene up by"),
)

SPEC = WorldSpec(
    name="virtualhome",
    implementation="groundplan.worlds.virtualhome.world:VirtualHome",
    folder=DOMAINS / "virtualhome",
    priority=-1,
    markers=(b'"class_name"', b'"nodes"', b'\\"nodes\\"'),
    options=OPTIONS,
    benchmarks={"eai": "groundplan.worlds.virtualhome.formats.eai:write_benchmark"},
    submissions={"eai": "groundplan.worlds.virtualhome.formats.eai:write_submission"},
    exports={"virtualhome-dataset": "groundplan.worlds.virtualhome.formats.export:write_virtualhome_dataset"},
)
