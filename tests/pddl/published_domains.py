"""`make domains` runs this to rewrite the lifted domain that each world publishes."""

from groundplan.files import Document, write_file
from groundplan.pddl.render import render_domain
from groundplan.resources import DOMAINS
from groundplan.rules import load_rules
from groundplan.worlds import NAMES, open_world


def current_domain(name):
    world = open_world(name, {})
    return render_domain(load_rules(name, world.vocabulary, [Document.read(path) for path in world.rule_files()]))


if __name__ == "__main__":
    for name in NAMES:
        write_file(DOMAINS / name / "domain.pddl", current_domain(name))
