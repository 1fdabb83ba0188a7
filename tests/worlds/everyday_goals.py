"""Random conjunctions of two to four everyday facts, possible or not. For a long run:

python -m tests.worlds.everyday_goals WORLD COUNT [FIRST_SEED]

Facts are about a few objects, so that they often bear on each other. Times are processor time, children included.
"""

import os
import random
import sys
from collections import Counter

from groundplan.model.formula import Literal, all_of, show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from tests.support import APARTMENT, instance_of

# A form is a goal word, with the rules' predicate that each of its objects has. `agent` stands for itself.
FORMS = {
    "virtualhome": (
        APARTMENT,
        """on grabbable surface; inside grabbable container; inside grabbable room; inside agent room;
        holding grabbable; open openable; closed openable; switched_on has_switch; switched_off has_switch;
        plugged_in has_plug; plugged_out has_plug; clean grabbable; dirty grabbable; sitting sittable; lying lieable;
        wearing clothes; near surface; near grabbable; facing lookable""",
    ),
    "thor": (
        "thor/kitchen",
        """on pickupable receptacle; inside pickupable receptacle; holding pickupable; open openable; closed openable;
        switched_on toggleable; switched_off toggleable; hot pickupable; cold pickupable; cooked cookable;
        sliced sliceable; broken breakable; clean dirtyable; dirty dirtyable; filled fillable; empty fillable;
        filled_with fillable liquid""",
    ),
    "arena": (
        "arena/stocked_office",
        """on pickupable receptacle; inside pickupable receptacle; holding pickupable; open openable; closed openable;
        switched_on toggleable; switched_off toggleable; hot heatable; cold chillable; broken breakable;
        clean dirtyable; dirty dirtyable; filled fillable; powered powerable; inside agent room; near receptacle""",
    ),
    "alfworld": (
        "alfworld/kitchen",
        """inside pickupable receptacle; holding pickupable; open openable; closed openable; near receptacle;
        near pickupable; hot heatable; cold coolable; clean cleanable; sliced sliceable""",
    ),
}


def everyday_goal(instance, seed):
    chance, scene = random.Random(seed), instance.scene
    forms = [form.split() for form in FORMS[instance.world.name][1].split(";")]
    absent, used, facts = set(instance.world.absent(scene)), [], {}
    for word, *kinds in chance.choices(forms, k=chance.randint(2, 4)):
        names = []
        for kind in kinds:
            fitting = ["agent"] if kind == "agent" else sorted({fact[1] for fact in scene.facts.all(kind)} - absent)
            fitting = [name for name in fitting if name not in names]
            again = [name for name in fitting if name in used]
            names.append(chance.choice(again if again and chance.random() < 0.5 else fitting))
        used += names
        facts[word, *names] = None
    return instance.with_goal(all_of(map(Literal, facts)))


def answers(world, seeds, settings):
    """Each goal with its result, and the seconds that it took."""
    instance = instance_of("true", FORMS[world][0])
    instance.rules(settings)
    for seed in seeds:
        task, started = everyday_goal(instance, seed), sum(os.times()[:4])
        yield task.goal, plan_instance(task, settings), sum(os.times()[:4]) - started


if __name__ == "__main__":
    world, count, first = sys.argv[1], int(sys.argv[2]), int([*sys.argv, 0][3])
    counts = Counter()
    for goal, result, seconds in answers(world, range(first, first + count), Settings(timeout=3)):
        is_good = result.status in ("solved", "unsolvable") and seconds <= 1
        counts[result.status if is_good else "too slow, or no answer"] += 1
        if not is_good:
            print(f"{seconds:.1f} s, {result.status}: {show(goal)}: {(result.reason or '')[:80]}", flush=True)
    print(dict(counts))
