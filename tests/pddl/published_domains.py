"""`make domains` runs this to rewrite the lifted domain that each world publishes."""

from benchmarks.pddl import bare_size
from groundplan.io.documents import Document
from groundplan.io.outputs import write_file
from groundplan.io.resources import DOMAINS
from groundplan.pddl.derived import render_domain
from groundplan.rules.loading import load_rules
from groundplan.worlds.registry import installed_worlds, open_world


def current_domain(name):
    world = open_world(name, {})
    return render_domain(load_rules(name, world.vocabulary, [Document.read(path) for path in world.rule_files]))


if __name__ == "__main__":
    for name in installed_worlds():
        write_file(DOMAINS / name / "domain.pddl", text := current_domain(name))
        print(f"{name}: {bare_size(text):,} bytes without comments and extra spaces")
