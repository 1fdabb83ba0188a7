"""Files packed for a worker that does not share the user's file system."""

import atexit
import hashlib
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from groundplan.io.outputs import scratch_folder, write_file


class FileBundle(Struct, frozen=True):
    files: dict[str, bytes]
    main: str
    """The file that the bundle stands for, or "" for the whole folder."""
    digest: str

    @classmethod
    def of(cls, path: Path, with_neighbours: bool = False) -> "FileBundle | None":
        """A file, or a folder's files. The main file of a scene that is kept as a folder goes with its neighbours."""
        is_folder = path.is_dir()
        folder = path if is_folder else path.parent
        try:
            members = sorted(filter(Path.is_file, folder.iterdir())) if is_folder or with_neighbours else [path]
            files = {member.name: member.read_bytes() for member in members}
        except (OSError, ValueError):
            return None  # the worker will say that it cannot read the path
        digest = hashlib.sha256(msgspec.msgpack.encode(files)).hexdigest()
        return cls(files, "" if is_folder else path.name, digest)

    def unpack(self) -> Path:
        folder = _unpacking_folder() / self.digest
        for name, data in self.files.items():
            if not (folder / name).exists():
                write_file(folder / name, data)
        return folder / self.main


@cache
def _unpacking_folder() -> Path:
    """Lasts as long as the worker."""
    lifetime = ExitStack()
    atexit.register(lifetime.close)
    return lifetime.enter_context(scratch_folder())
