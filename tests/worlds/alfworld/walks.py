"""Random play, and every command that a game's names allow."""

from itertools import product

from groundplan.worlds.alfworld.sim.commands import NEW, OLD

# Most admissible commands are `go to`, so a verb is drawn first. Those that change something are favoured.
_WEIGHTS = {"go": 3, "take": 6, "open": 4, "put": 2, "move": 2, "clean": 6, "heat": 6, "cool": 6, "slice": 6, "use": 4}
_TEMPLATES = sorted({*OLD.commands.values(), *NEW.commands.values()})


def every_command(game):
    """In both dialects."""
    names = [*game.objects, *game.receptacles]
    return [text.format(*each) for text in _TEMPLATES for each in product(names, repeat=text.count("{}"))]


def random_command(simulator, rng):
    """One in ten is drawn with no regard to what is admissible."""
    if rng.random() < 0.1:
        game = simulator.snapshot().game
        return rng.choice(_TEMPLATES).format(*rng.choices([*game.objects, *game.receptacles], k=2))
    by_verb = {}
    for command in simulator.legal_actions():
        by_verb.setdefault(command.split()[0], []).append(command)
    (verb,) = rng.choices(list(by_verb), [_WEIGHTS.get(verb, 1) for verb in by_verb])
    return rng.choice(by_verb[verb])


def random_play(simulator, rng, steps):
    """Takes so many steps, and returns their commands."""
    commands = []
    for _ in range(steps):
        commands.append(random_command(simulator, rng))
        simulator.step(commands[-1])
    return commands
