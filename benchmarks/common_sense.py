"""Rules of common sense that every demonstration should keep. Each is a function that says whether one does.

They read a record and its replay, and know nothing of the families. A rule that is about one world's verbs holds in the
others trivially.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from groundplan.harness.demos.dataset import DemoRecord
from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, literals, terms
from groundplan.validation.replay import Run

_PLURALS = "buns|chips|crackers|bananas|notes|pants|keys|glasses|cutlets|slippers|gloves"
_MASS_NOUNS = "milk|juice|cereal|toothpaste|food|rice|sugar|salt|bread|water|coffee"


@dataclass(frozen=True)
class Demonstration:
    record: DemoRecord
    run: Run

    @cached_property
    def events(self) -> list[Fact]:
        return [event for outcome in self.run.outcomes for event in outcome.events]

    @cached_property
    def wishes(self) -> set[Fact]:
        return {leaf.fact for leaf in literals(self.run.instance.goal or TRUE) if leaf.positive}

    def kind(self, name: str) -> str:
        return self.run.instance.scene.objects[name].lower()

    def states(self) -> list[tuple[Fact, set[Fact]]]:
        """Each event, with the facts that the steps before it have made true and left so."""
        made: set[Fact] = set()
        found = []
        for outcome in self.run.outcomes:
            found += [(event, made) for event in outcome.events]
            made = made.difference(outcome.removed).union(outcome.added)
        return found


def no_id_or_markup_in_the_instruction(each: Demonstration) -> bool:
    text = each.record.instruction.replace("3D ", "")
    return bool(re.fullmatch(r"[A-Z][A-Za-z0-9 ,.:;?'-]*[.?]", text)) and not re.search(r"\d\d|\.\d|  | [,.]", text)


def articles_and_pronouns_agree(each: Demonstration) -> bool:
    errors = (
        r"\b[Aa] [aeio]",
        r"\b[Aa]n [^aeiouAMS]",
        rf"\b[Aa]n? ({_PLURALS}|{_MASS_NOUNS})( and|[,.])",
        rf"\b({_PLURALS}) and (eat|read|put) it\b",
        r"\b(\w+) \1\b",
        r"switch running",
    )
    return not any(re.search(error, each.record.instruction) for error in errors)


def what_was_opened_or_switched_on_is_put_back(each: Demonstration) -> bool:
    """Unless the goal has the object open or on, or it is the control of a machine that the goal wants running."""
    start, end = each.run.instance.simulator("builtin"), each.run.simulator
    for outcome in each.run.outcomes:
        changed = [fact for fact in outcome.added if fact[0] in ("open", "switched_on")]
        is_needed = any(fact[0] in ("happy", "enlarged", "activated") for fact in each.wishes)
        is_left = any(end.holds(fact) and not start.holds(fact) for fact in changed)
        if is_left and not is_needed and each.wishes.isdisjoint(changed):
            return False
    return True


def the_agent_watches_and_reads_from_its_seat(each: Demonstration) -> bool:
    verbs = [event[0] for event in each.events]
    return "sit" not in verbs or not {"stand_up", "walk"} & set(verbs[verbs.index("sit") :])


def washing_is_done_in_a_sink_with_the_water_on(each: Demonstration) -> bool:
    for event, made in each.states():
        if event[0] == "wash":
            is_in_sink = any(fact[:2] == ("inside", event[1]) and each.kind(fact[2]) == "sink" for fact in made)
            if not (is_in_sink and any(fact[0] == "switched_on" and each.kind(fact[1]) == "faucet" for fact in made)):
                return False
    return True


def nothing_is_delivered_while_the_tap_runs(each: Demonstration) -> bool:
    for event, made in each.states():
        is_running = any(fact[0] == "switched_on" and re.search("faucet|sink", each.kind(fact[1])) for fact in made)
        if is_running and event[0] in ("put", "place", "put_back") and "sink" not in each.kind(event[-1]):
            return False
    return True


def what_is_served_has_left_the_machine(each: Demonstration) -> bool:
    places = [fact for fact in each.wishes if fact[0] in ("on", "inside") and each.run.simulator.holds(fact)]
    machines = [name for name in each.run.instance.scene.objects if each.kind(name) in ("coffeemachine", "sinkbasin")]
    served = {fact[1] for fact in places if fact[2] not in machines}
    return not any(each.run.simulator.holds(("inside", name, machine)) for name in served for machine in machines)


def nothing_is_put_on_a_cup(each: Demonstration) -> bool:
    putting = [event for event in each.events if event[0] in ("put", "put_back", "put_in", "place")]
    return not any(re.search("^(cup|mug|coffeemug|waterglass|wineglass)($|_)", each.kind(it[-1])) for it in putting)


def nothing_is_dropped_or_thrown_indoors(each: Demonstration) -> bool:
    """MCS has no other way to set a thing on the floor."""
    return each.run.instance.world.name == "mcs" or not any(event[0] in ("drop", "throw") for event in each.events)


def no_furniture_is_carried(each: Demonstration) -> bool:
    taken = [event[1] for event in each.events if event[0] in ("grab", "pickup", "pick_up")]
    named = set(terms(each.run.instance.goal or TRUE))
    return not any(
        name not in named and re.search("chair|pillow|bench|mat$|^box|clothes", each.kind(name)) for name in taken
    )


RULES = (
    no_id_or_markup_in_the_instruction,
    articles_and_pronouns_agree,
    what_was_opened_or_switched_on_is_put_back,
    the_agent_watches_and_reads_from_its_seat,
    washing_is_done_in_a_sink_with_the_water_on,
    nothing_is_delivered_while_the_tap_runs,
    what_is_served_has_left_the_machine,
    nothing_is_put_on_a_cup,
    nothing_is_dropped_or_thrown_indoors,
    no_furniture_is_carried,
)
