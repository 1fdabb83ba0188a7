"""Decides what one run of a command may replace or delete."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

import msgspec

from groundplan.errors import InputError, WriteError
from groundplan.io.documents import PathLike, files_read
from groundplan.io.outputs.locks import locked
from groundplan.io.outputs.writing import blaming, draft_of, is_draft

IsOwn: TypeAlias = Callable[[Path], bool]
"""Tells whether an existing file is an earlier output of the kind that is to be written."""

_LONGEST_ROW = 1 << 26


def rows_with(*keys: str, without: Sequence[str] = ()) -> IsOwn:
    """Recognises JSON Lines in which every row has these keys, and none of those `without`."""

    def is_own(path: Path) -> bool:
        with path.open("rb") as lines:
            while line := lines.readline(_LONGEST_ROW):
                try:
                    row = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
                except (ValueError, msgspec.MsgspecError, RecursionError):
                    return False
                if not row.keys() >= set(keys) or not row.keys().isdisjoint(without):
                    return False
        return True

    return is_own


def ends_with(path: Path, signature: bytes) -> bool:
    """Recognises a file whose content alone would not tell it from one of the user's."""
    with path.open("rb") as stream:
        stream.seek(max(0, path.stat().st_size - len(signature)))
        return stream.read() == signature


class Guard:
    """Its inputs are every file that the command has read so far, and those `to_be_read`. It can go to a worker."""

    def __init__(self, to_be_read: Iterable[PathLike], force: bool) -> None:
        self.force = force
        self._inputs = set(map(_identity, {*files_read(), *to_be_read})) - {None}

    def is_input(self, path: Path) -> bool:
        return _identity(path) in self._inputs

    def check(self, path: Path, is_own: IsOwn | bool = False) -> None:
        """Raises InputError unless a file may be written at this path."""
        with blaming(path):
            target = Path(os.path.realpath(path))  # as it will be once the missing folders on its way are made
            if target.is_dir():
                raise InputError(f"{path}: is a folder, and a file is to be written there")
            if not target.is_file():
                return
            if self.is_input(target):
                raise InputError(f"{path}: is an input of this command, and is not to be overwritten")
            if self.force or target.stat().st_size == 0:
                return
            if not (is_own(target) if callable(is_own) else is_own):
                raise InputError(f"{path}: exists, and this command did not write it; --force replaces it")

    @contextmanager
    def folder(self, folder: Path) -> Iterator[None]:
        """Makes the folder and keeps other runs out of it. If the work fails, a new and empty one is removed."""
        is_new = not os.path.exists(folder)
        if not is_new and not os.path.isdir(folder):
            raise InputError(f"{folder}: is a file, and a folder is to be written there")
        with blaming(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with locked(folder):
            try:
                yield
            except BaseException:
                if is_new:
                    _remove_if_empty(folder)
                raise

    def delete(self, folder: Path, names: Iterable[str]) -> None:
        """Deletes these files of the folder, or none if one is an input. Subfolders that this empties go too."""
        paths = [folder / name for name in names]
        for path in filter(self.is_input, paths):
            raise InputError(f"{path}: is an input of this command, and is not to be deleted; choose another --out")
        for path in paths:
            with blaming(path):
                path.unlink(missing_ok=True)
            for parent in path.relative_to(folder).parents[:-1]:
                _remove_if_empty(folder / parent)

    def delete_drafts(self, folder: Path) -> None:
        """Clears away what a killed run left half written. The folder must be locked."""
        drafts = [path for path in folder.rglob(".*.part") if is_draft(path) and path.is_file()]
        self.delete(folder, [os.fspath(path.relative_to(folder)) for path in drafts])

    @contextmanager
    def staging(self, folder: Path) -> Iterator[Path]:
        """For a writer that chooses its own file names, as a world's does.

        It writes into an empty hidden folder. Its files move into `folder` only if every one of them may.
        """
        stage = draft_of(folder / "stage")
        try:
            with blaming(folder):
                stage.mkdir()
                yield stage
            names = sorted(path.relative_to(stage) for path in stage.rglob("*") if path.is_file())
            for name in names:
                self.check(folder / name)
            for name in names:
                with blaming(folder / name):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (stage / name).replace(folder / name)
        except WriteError as error:
            raise WriteError(str(error).replace(str(stage), str(folder))) from None
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def _identity(path: PathLike) -> tuple[int, int] | None:
    """The same for all names of one file, links included. None if there is no such file."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
