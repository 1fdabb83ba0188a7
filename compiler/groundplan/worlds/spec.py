"""What the core may know of a world before importing it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct


class Option(Struct, frozen=True):
    """A keyword of the Python functions and, with hyphens, a flag of the commands."""

    name: str
    help: str
    kind: type[str] | type[int] | type[float] | type[bool] = str
    choices: tuple[str, ...] = ()
    default: object = None
    """The value that means the same as leaving the option out. It is accepted for any world's scene."""
    least: int | None = None
    """For a whole number."""
    is_for_printing: bool = False
    """It changes only the text of a program, so it is refused where no program is printed."""
    is_local: bool = False
    """It names a program on this machine. So it is never stored with data, taken from data, or copied to a worker."""
    for_training: object = None
    """The value that the Gymnasium environment gives it unless told otherwise, if that is not the default."""

    def is_default(self, value: object) -> bool:
        return value == self.default or (self.kind is bool and self.default is None and value is False)


@dataclass(frozen=True, kw_only=True)
class WorldSpec:
    """A world's name, how to recognise its files, and where to find the rest."""

    name: str
    folder: Path
    """Holds rules.yaml and, for demonstrations, families.yaml."""
    markers: tuple[bytes, ...]
    """Text that this world's scene files hold and others' do not. Any one will do."""
    priority: int = 0
    """Markers are tried from the highest priority down. A world with markers that others use too takes a low one."""
    options: tuple[Option, ...] = ()
    implementation: str | type | None = None
    """For an entry point that names this spec: the `World` subclass as `module:Class`, imported only on use."""
    main_file: str | None = None
    """For an installed world whose scenes may be folders: the name of the file that stands for such a scene."""
    benchmarks: Mapping[str, str] = field(default_factory=dict)
    """For `groundplan fetch`, by name: a `module:function` that takes the output folder and the source, if given."""
    exports: Mapping[str, str] = field(default_factory=dict)
    """For `demos export`, by format: a `module:function` that takes the demonstrations and the output folder."""
    submissions: Mapping[str, str] = field(default_factory=dict)
    """For `export`, by format: a `module:function` that takes pairs of an id and its actions, and returns the bytes."""
