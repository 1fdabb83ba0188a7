"""Temporary folders. They hold nothing of the user's, so no guard is asked."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from groundplan.io.outputs.writing import blaming

_PREFIX = "groundplan-"
_LEAST_FREE_BYTES = 1 << 16


@contextmanager
def scratch_folder() -> Iterator[Path]:
    from tempfile import mkdtemp

    with blaming("the temporary folder"):
        folder = Path(mkdtemp(prefix=_PREFIX))
    try:
        yield folder
    finally:
        delete_scratch_folder(folder)


def delete_scratch_folder(folder: Path) -> None:
    """Leaves a folder alone unless it is named as `scratch_folder` names them."""
    if folder.name.startswith(_PREFIX):
        shutil.rmtree(folder, ignore_errors=True)


def move_file(source: Path, target: Path) -> None:
    with blaming(target):
        source.replace(target)


def check_room(folder: Path) -> None:
    """Raises WriteError if another program, which failed in this folder, had no room for its files."""
    if os.name == "posix":
        import resource

        limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
        for path in sorted(filter(Path.is_file, folder.iterdir())):
            with blaming(path):
                if limit != resource.RLIM_INFINITY and path.stat().st_size >= limit:
                    raise OSError(os.strerror(errno.EFBIG))
    with blaming(folder):
        if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
            raise OSError(os.strerror(errno.ENOSPC))
