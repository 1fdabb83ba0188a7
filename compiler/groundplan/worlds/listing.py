"""What the core may know of a world before importing it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    """A keyword of the Python functions and, with hyphens, a flag of the commands."""

    name: str
    help: str
    kind: type[str] | type[int] | type[bool] = str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listing:
    world_class: str
    """The name of the `World` subclass in the package's `world` module."""
    markers: tuple[bytes, ...]
    """Text that this world's scene files hold and others' do not. Any one will do."""
    options: tuple[Option, ...] = ()
    folder_file: str | None = None
    """The file that stands for a scene that is kept as a folder."""
    benchmarks: tuple[str, ...] = ()
    """Modules of the package, each with a `write_benchmark(folder, source)` for `groundplan fetch`."""
    exports: tuple[str, ...] = ()
    """Formats of `demos export`, each a `write_<format>(demonstrations, folder)` in the package's `export` module."""
