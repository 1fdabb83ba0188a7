"""One writer to a folder.

The lock is `flock` on the folder itself. So there is no lock file to leave behind, and the system releases the lock
however the process ends. Where there is no `flock`, as on Windows and some network drives, nothing is locked.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from groundplan.errors import InputError
from groundplan.io.outputs.writing import blaming

_held: set[int] = set()
"""The descriptors of the folders that this process has locked."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Raises InputError if another run has the folder."""
    if os.name != "posix":
        yield
        return
    with blaming(folder):
        descriptor = os.open(folder, os.O_RDONLY)
    _held.add(descriptor)
    try:
        if not _take(descriptor, folder):
            raise InputError(f"{folder}: another run is writing there; wait for it, or choose another --out")
        yield
    finally:
        _held.discard(descriptor)
        os.close(descriptor)


def _take(descriptor: int, folder: Path) -> bool:
    import fcntl

    with suppress(OSError):  # this file system has no locks
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    # A run that fails removes the empty folder that it made, which may be the one that was opened here.
    return os.path.exists(folder) and os.path.samestat(os.fstat(descriptor), folder.stat())


def _drop_inherited_locks() -> None:
    """A forked worker would otherwise hold its parent's locks for as long as it outlived the parent."""
    while _held:
        os.close(_held.pop())


if os.name == "posix":
    os.register_at_fork(after_in_child=_drop_inherited_locks)
