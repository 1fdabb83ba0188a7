"""ALFRED's layouts: for each floor plan, the cells on which the agent can stand.

They are not part of groundplan. They are read from ALFRED's own folder gen/layouts, which has a file such as
FloorPlan7-layout.npy for each floor plan, or from one JSON file that has the cells of them all.
"""

import dataclasses
import io
import re
from pathlib import Path

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.builder import checked
from groundplan.worlds.thor.sim.geometry import CELL_METRES, Cell
from groundplan.worlds.thor.sim.state import State

CELLS_FILE = "reachable_cells.json"

# In ALFRED's own checkout, a trial is in data/json_2.1.0/SPLIT/TASK/TRIAL.
_LEVELS_UP = 6
_FARTHEST_METRES = 1000


def with_layout(state: State, given: Path | None, scene_file: Path | None) -> State:
    """The state with its cells, if it lacks them: from the given file or folder, or from one near the scene's file."""
    if state.ground is None or state.ground.reachable:
        return state
    if given is not None:
        cells = _cells_in(given, state.name)
        if cells is None:
            raise InputError(
                f"{given}: has no layout of {state.name}; expected ALFRED's folder gen/layouts, with "
                f"{state.name}-layout.npy, or a {CELLS_FILE}"
            )
    else:
        ancestors = scene_file.resolve().parents[:_LEVELS_UP] if scene_file else ()
        folders = (ancestor / name for ancestor in ancestors for name in ("layouts", "gen/layouts"))
        cells = next(filter(None, (_cells_in(folder, state.name) for folder in folders)), frozenset[Cell]())
    return dataclasses.replace(state, ground=replace(state.ground, reachable=cells))


def _cells_in(path: Path, floor_plan: str) -> frozenset[Cell] | None:
    if not re.fullmatch(r"\w{1,80}", floor_plan):
        return None
    array = f"{floor_plan}-layout.npy"
    for file in [path] if path.is_file() else [path / array, path / CELLS_FILE]:
        if file.name == array and file.is_file():
            return _read_array(file)
        if file.suffix != ".npy" and file.is_file():
            document = Document.read(file)
            if cells := checked(document.json, dict, document.place).get(floor_plan):
                return checked(cells, frozenset[Cell], f"{document.place}, {floor_plan}")
    return None


def _read_array(file: Path) -> frozenset[Cell]:
    import numpy

    try:
        points = numpy.asarray(numpy.load(io.BytesIO(file.read_bytes()), allow_pickle=False), dtype=float)
    except (OSError, ValueError, EOFError, TypeError, MemoryError):
        raise InputError(f"{file}: cannot be read as a NumPy array of numbers") from None
    if points.shape[1:] != (2,) or not points.size or not (abs(points) < _FARTHEST_METRES).all():
        raise InputError(f"{file}: expected a row of x and z, in metres, for each reachable cell")
    return frozenset((round(x / CELL_METRES), round(z / CELL_METRES)) for x, z in points.tolist())
