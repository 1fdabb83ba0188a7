"""`fetch alfworld`: the games of a folder that count in ALFWorld's benchmark, as a task list."""

from collections import Counter
from pathlib import Path

import msgspec

from groundplan.errors import InputError, logger
from groundplan.io.documents import Document
from groundplan.io.outputs import write_file
from groundplan.worlds.alfworld import GAME_FILE
from groundplan.worlds.alfworld.formats.game import read_game


def write_benchmark(folder: Path, source: Path | None) -> int:
    """Writes tasks.jsonl, which names the games where they are, and left-out.jsonl. Returns the number of tasks."""
    if source is None:
        raise InputError("ALFWorld's games come from its own `alfworld-download`; name a folder of them with --source")
    paths = sorted(source.resolve().rglob(GAME_FILE))
    if not paths:
        raise InputError(f"{source}: is no folder with a {GAME_FILE} in it or below it")
    tasks, left_out = [], []
    for path in paths:
        trial = path.parent
        name = trial.relative_to(source.resolve()).as_posix() if trial != source.resolve() else trial.name
        try:
            game = read_game(Document.read(path)).read().game
        except InputError as error:
            left_out.append({"id": name, "reason": "it cannot be read", "error": str(error)})
            continue
        if game.why_not_counted:
            left_out.append({"id": name, "reason": game.why_not_counted})
        else:
            # A task's folder is named as in `pick_and_place_simple-Book-None-SideTable-329`.
            task_type, dash, _ = trial.parent.name.partition("-")
            family = task_type if dash else None
            tasks.append({"id": name, "scene": str(path), "family": family, "instruction": game.task})
    for reason, count in Counter(each["reason"] for each in left_out).items():
        logger.warning(
            "%d of %d games are left out, each because %s; left-out.jsonl lists them", count, len(paths), reason
        )
    write_file(folder / "left-out.jsonl", msgspec.json.Encoder().encode_lines(left_out))
    write_file(folder / "tasks.jsonl", msgspec.json.Encoder().encode_lines(tasks))
    return len(tasks)
