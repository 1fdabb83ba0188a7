"""How varied and how sensible demonstrations are, on real scenes.

    python -m benchmarks.demos figures WORLDS_FOLDER [--worlds thor,mcs] [--count N] [--keep DIR]
    python -m benchmarks.demos sample DATA_SET [--count 100] [--seed 0]

`figures` makes a data set for each world, and prints its variety, how many records break each rule of common sense, and
how often the tidy expert agrees with the records. It exits with 1 if a target is missed. WORLDS_FOLDER has other
people's scenes, as `<world>/data/`. `sample` prints random records for a reviewer to read.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from random import Random

from benchmarks.common_sense import RULES, Demonstration
from groundplan import demos
from groundplan.harness.demos.dataset import Manifest, read_manifest, stored_records
from groundplan.harness.demos.families import load_families
from groundplan.harness.demos.replaying import Replayer
from groundplan.harness.demos.wording import Wording
from groundplan.io.resources import SCENES
from groundplan.model.formula import TRUE, show, substitute
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.validation.replay import Run
from groundplan.worlds.arena.sim.tables import type_of

COUNTS = {"virtualhome": 2000, "thor": 2000, "arena": 500, "mcs": 200}
TARGETS = {"instructions": 1700, "words": 400, "goal_shapes": 100}
"""For 2,000 records."""
_APARTMENTS = (
    *("vh1_scenes/TestScene1_graph.json", "vh1_scenes/TestScene2_graph.json", "vh1_scenes/TestScene3_graph.json"),
    *("wah/init_graph.json", "progprompt/initial_states_env1.json#1", "vh_hg/Scene_1.json"),
)
_FLOOR_PLANS = (1, 7, 13, 19, 25, 201, 210, 219, 228, 301, 311, 321, 401, 414, 427)
_MCS_SCENES = ("*playroom*", "retrieval_goal*", "*container_example*", "*containers*", "*obstacles*", "*occluders*")
_ARENA_MACHINES = (
    *("CoffeeMaker_01", "CoffeeUnMaker_01", "ColorChangerStation", "Computer_Monitor_01", "EAC_Machine"),
    *("Embiggenator", "FireAlarm_01", "ForkLift", "FreezeRay", "FridgeUpper_02", "FuseBox_01", "GravityPad"),
    *("KitchenCounterSink_01", "Laser", "LightSwitch_01", "Microwave_01", "PortalGenerator", "Printer_3D", "Radio_01"),
    *("RoboticArm_01", "Security_Button", "TAMPrototypeHead_01", "Toaster_02", "VendingMachine_01"),
    "YesterdayMachine_01",
)
_RECORDS_FOR_THE_EXPERT = {"virtualhome": 60, "thor": 60, "arena": 20, "mcs": 5}


def scenes_of(world: str, worlds_folder: Path) -> list[str]:
    data = worlds_folder / world / "data"
    if world == "virtualhome":
        return [f"{data}/{name}" for name in _APARTMENTS]
    if world == "thor":
        return [f"{data}/metadata/scenes/FloorPlan{number}.json" for number in _FLOOR_PLANS]
    if world == "arena":
        missions = sorted((data / "cdf" / "official").glob("mission_*.json"))
        return [str(path) for path in (SCENES / "arena" / "stocked_office.json", *missions)]
    return [str(path) for pattern in _MCS_SCENES for path in sorted((data / "scenes").glob(f"*/{pattern}.json"))[:3]]


def demonstrations(folder: Path, manifest: Manifest, numbers: set[int] | None = None) -> Iterator[Demonstration]:
    """Scene by scene, so that each is read once."""
    replayer = Replayer(folder, manifest, Settings())
    rows = [row for number, row in enumerate(stored_records(folder, manifest)) if numbers is None or number in numbers]
    for task, record in sorted(rows, key=lambda row: row[1].scene):
        yield Demonstration(record, replayer.replayed(task, record))


def figures(world: str, scenes: list[str], count: int, folder: Path) -> bool:
    """Prints the figures, and returns whether every target is met."""
    started = time.process_time()
    demos.generate(scenes, folder, count=count, force=True)
    manifest, seconds = read_manifest(folder), time.process_time() - started
    variety = manifest.variety
    assert variety is not None
    share = max(variety.scenes.values()) * len(scenes) / manifest.count
    print(f"{world}: {manifest.count} records on {len(scenes)} scenes, {1000 * seconds / count:.1f} ms of CPU each")
    print(f"  {variety.instructions} instructions, {variety.words} words, {variety.goal_shapes} shapes of goal")
    print(f"  {len(manifest.families)} families; styles {variety.styles}")
    print(f"  the fullest scene has {share:.2f} times its share; left out {manifest.failures}")
    print(f"  {variety.test_instructions_in_train} of {manifest.splits['test']} test instructions stand in train")
    is_varied = count < 2000 or all(getattr(variety, key) >= least for key, least in TARGETS.items())

    broken: dict[str, list[str]] = {rule.__name__: [] for rule in RULES}
    changed: set[str] = set()
    for each in demonstrations(folder, manifest):
        for rule in RULES:
            broken[rule.__name__] += [] if rule(each) else [each.record.id]
        facts = (fact for outcome in each.run.outcomes for fact in outcome.added if fact[0] != "near")
        changed.update(name for fact in facts for name in fact[1:2])
    for name, ids in broken.items():
        print(f"  {name.replace('_', ' ')}: broken by {len(ids)}", *ids[:4])
    unused = set(_ARENA_MACHINES) - set(map(type_of, changed)) if world == "arena" else set()
    if world == "arena":
        print(f"  {len(_ARENA_MACHINES) - len(unused)} of {len(_ARENA_MACHINES)} machines are used", *sorted(unused))

    steps = agreement(folder, manifest, _RECORDS_FOR_THE_EXPERT[world])
    print(f"  the tidy expert gives the record's next action at {steps[True]} of {steps.total()} steps")
    return is_varied and share <= 2 and not (any(broken.values()) or unused or steps[False])


def agreement(folder: Path, manifest: Manifest, records: int) -> Counter[bool]:
    steps: Counter[bool] = Counter()
    for each in demonstrations(folder, manifest, _drawn(manifest, records, 0)):
        run = Run(each.run.instance, "builtin")
        for action in each.record.actions:
            steps[(plan_instance(run.from_here(), Settings(tidy=True)).actions or [])[:1] == [action]] += 1
            run.step(action)
    return steps


def _drawn(manifest: Manifest, count: int, seed: int) -> set[int]:
    return set(Random(seed).sample(range(manifest.count), min(count, manifest.count)))


def sample(folder: Path, count: int, seed: int, is_brief: bool) -> None:
    """Objects go by their nouns, with a number where several share one. A run of equal steps is said once."""
    manifest = read_manifest(folder)
    for each in demonstrations(folder, manifest, _drawn(manifest, count, seed)):
        record, instance = each.record, each.run.instance
        wording = Wording(instance, load_families(instance.world.spec))
        labels = {name: _label(name, wording) for name in instance.scene.objects}
        runs = [(sentence.rstrip("."), len(list(same))) for sentence, same in groupby(s.sentence for s in record.steps)]
        print(f"{record.id if is_brief else record.id.rpartition('-')[2]}. {record.instruction}")
        if not is_brief:
            changes = (instance.read_text(text, "changes") for text in record.changes["add"])
            print("   start:", "; ".join(show(substitute(change, labels)) for change in changes) or "as in the scene")
            print("   where:", "; ".join(_whereabouts(each, labels)))
            print("   goal:", show(substitute(instance.goal or TRUE, labels), most=3))
        print("   steps:", "; ".join(text if times == 1 else f"{text} x{times}" for text, times in runs))


def _whereabouts(each: Demonstration, labels: dict[str, str]) -> Iterator[str]:
    """What the objects that the steps handle are on or in at the start."""
    handled = {name for event in each.events for name in event[1:]}
    for fact in each.run.instance.simulator("builtin").facts():
        if fact[0] in ("on", "inside") and fact[1] in handled:
            yield f"{labels[fact[1]]} {fact[0].removesuffix('side')} {labels[fact[2]]}"


def _label(name: str, wording: Wording) -> str:
    noun, alike = wording.noun(name).removeprefix("the ").replace("'", "").replace(" ", "_"), wording.namesakes(name)
    return f"{noun}.{alike.index(name) + 1}" if len(alike) > 1 else noun


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("figures", "sample"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--worlds", default=",".join(COUNTS))
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--brief", action="store_true", help="the sample without starts and goals")
    parser.add_argument("--keep", type=Path, help="where to leave the data sets")
    options = parser.parse_args()
    if options.what == "sample":
        sample(options.folder, options.count or 100, options.seed, options.brief)
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        out = options.keep or Path(scratch)
        met = [
            figures(world, scenes_of(world, options.folder), options.count or COUNTS[world], out / world)
            for world in options.worlds.split(",")
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
