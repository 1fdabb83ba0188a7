"""Tasks that are PDDL already: a folder that `compile` wrote, or the user's own domains and problems.

A problem's domain is found as in the IPC's collections. It is the file beside it that has the problem's name and the
word `domain`, such as p01-domain.pddl. Failing that, it is domain.pddl, or else the folder's only domain.

What is wrong with one file is carried along in `error`, so that it fails only that file's tasks.
"""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from groundplan.errors import InputError
from groundplan.harness.suites.compiling import INDEX, is_index
from groundplan.harness.tasks import paths_in, read_lines, size_in
from groundplan.instances.paths import is_main_file, scene_file
from groundplan.io.documents import Document
from groundplan.planning.freezing import Solvability
from groundplan.planning.way_back import DOMAIN, PROBLEM, SCENE, WayBack, holds_task

_KIND = re.compile(rb"\(\s*define\s*\(\s*(domain|problem)\b", re.IGNORECASE)
_WORD_DOMAIN = re.compile(r"[-_.]?domain[-_.]?", re.IGNORECASE)
_SOLVABILITY_OF: dict[str, Solvability] = {"solved": "solvable", "unsolvable": "unsolvable", "gave_up": "undecided"}


@dataclass(frozen=True)
class PddlFiles:
    """One task. It holds its files' contents, so a worker on another machine can run it."""

    id: str | int
    documents: tuple[Document, Document] | None = None
    """The domain and the problem."""
    error: str | None = None
    way_back: WayBack | None = None
    family: str | None = None
    size: float | None = None
    solvability: Solvability | None = None
    finding: str | None = None


def read_pddl_tasks(source: object, out: Path) -> list[PddlFiles]:
    """Empty if the source is not PDDL. A list of paths always is: a task list in memory is a list of dicts.

    The comparison's own folder, `out`, is passed over where it lies within the source.
    """
    if paths := paths_in(source):
        return _named(list(map(Path, paths)))
    if not isinstance(source, str | os.PathLike):
        return []
    path = Path(source)
    if os.path.isdir(path):
        return list(_in_folder(path, path, out)) if _is_pddl_folder(path, out) else []
    return _named([path]) if _is_pddl(path) else []


def pddl_fingerprint(tasks: Sequence[PddlFiles]) -> str:
    digest = hashlib.sha256()
    for task in tasks:
        digest.update(msgspec.json.encode([task.id, [document.text for document in task.documents or ()]]))
    return digest.hexdigest()


def _is_pddl(path: Path) -> bool:
    return path.suffix.lower() == ".pddl"


def _is_json(path: Path) -> bool:
    return path.suffix.lower() in (".json", ".jsonl")


def _pddl_in(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if _is_pddl(path) and not path.is_dir()]


def _visible(folder: Path) -> list[Path]:
    """In natural order, so that p2 comes before p10."""
    paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    return sorted(paths, key=lambda path: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), path.name))


def _subfolders(folder: Path, out: Path) -> list[Path]:
    paths = [path for path in _visible(folder) if path.is_dir() and not path.is_symlink()]
    return [path for path in paths if os.path.realpath(path) != os.path.realpath(out)]


def _is_pddl_folder(folder: Path, out: Path) -> bool:
    """Scenes may have PDDL beside them, as ALFRED's trials do. So a folder with JSON must have a domain too."""
    if holds_task(folder) or _has_index(folder):
        return True
    if any(map(_is_json, _visible(folder))):
        return not is_main_file(scene_file(folder)) and bool(_sorted_out(_pddl_in(folder)).domains)
    return bool(_pddl_in(folder)) or any(_is_pddl_folder(path, out) for path in _subfolders(folder, out))


def _has_index(folder: Path) -> bool:
    return (folder / INDEX).is_file() and (folder / INDEX).stat().st_size > 0 and is_index(folder / INDEX)


def _in_folder(folder: Path, root: Path, out: Path) -> Iterator[PddlFiles]:
    if _has_index(folder):
        yield from (_indexed(line.id, line.fields, folder) for line in read_lines(folder / INDEX, "index"))
    elif holds_task(folder):
        yield _compiled(folder.absolute().name if folder == root else folder.relative_to(root).as_posix(), folder)
    else:
        domains, problems = _sorted_out(_pddl_in(folder))
        subfolders = [path for path in _subfolders(folder, out) if _is_pddl_folder(path, out)]
        if domains and not problems and not subfolders:
            raise InputError(f"{folder}: has the domain {domains[0].name} and no problem")
        for problem in problems:
            yield _own(problem.relative_to(root).with_suffix("").as_posix(), problem, domains)
        for subfolder in subfolders:
            yield from _in_folder(subfolder, root, out)


def _named(paths: Sequence[Path]) -> list[PddlFiles]:
    """Files that the user lists. A domain alone stands for its folder, and problems alone find their domain."""
    files = [file for path in paths for file in (_pddl_in(path) if os.path.isdir(path) else [path])]
    for file in files:
        if not os.path.exists(file):
            raise InputError(f"{file}: no such file")
        if _is_json(file):
            raise InputError(f"{file}: is no PDDL; compare takes one task list")
    domains, problems = _sorted_out(list(dict.fromkeys(files)))
    if not problems:
        folders = dict.fromkeys(domain.parent for domain in domains)
        problems = [problem for folder in folders for problem in _sorted_out(_pddl_in(folder)).problems]
    if not problems:
        raise InputError(f"{paths[0]}: no PDDL problem is given, or lies beside it")
    names = [problem.stem for problem in problems]
    if len(set(names)) < len(names):
        names = [problem.with_suffix("").as_posix() for problem in problems]
    return [_own(name, problem, domains) for name, problem in zip(names, problems, strict=True)]


class _Kinds(NamedTuple):
    domains: list[Path]
    problems: list[Path]


def _sorted_out(files: Sequence[Path]) -> _Kinds:
    """A file that is too broken to say which it is goes by its name."""

    def is_domain(path: Path) -> bool:
        try:
            found = _KIND.search(re.sub(rb";.*", b"", Document.read(path).data))
        except InputError:
            found = None
        return found[1].lower() == b"domain" if found else "domain" in path.name.lower()

    domains = list(filter(is_domain, files))
    return _Kinds(domains, [path for path in files if path not in domains])


def _domains_near(problem: Path) -> list[Path]:
    """Those beside it or, for a folder of problems, in the folder above."""
    folder = problem.absolute().parent
    return _sorted_out(_pddl_in(folder)).domains or _sorted_out(_pddl_in(folder.parent)).domains


def _own(name: str, problem: Path, domains: Sequence[Path]) -> PddlFiles:
    """A problem of the user's, with its domain: one of those given or, if none is, one that lies near it."""
    fitting = _best_fitting(domains or _domains_near(problem), problem)
    if len(fitting) == 1:
        return _read(name, fitting[0], problem)
    cause = "has no domain beside it"
    if fitting:
        cause = f"could belong to any of {', '.join(domain.name for domain in fitting)}"
    return PddlFiles(name, error=f"{problem}: {cause}; name its domain {DOMAIN} or {problem.stem}-{DOMAIN}")


def _best_fitting(domains: Sequence[Path], problem: Path) -> Sequence[Path]:
    beside = [domain for domain in domains if domain.absolute().parent == problem.absolute().parent] or domains
    named_after_it = [domain for domain in beside if _WORD_DOMAIN.sub("", domain.stem) == problem.stem]
    return named_after_it or [domain for domain in beside if domain.name.lower() == DOMAIN] or beside


def _read(name: str | int, domain: Path, problem: Path) -> PddlFiles:
    try:
        return PddlFiles(name, (Document.read(domain).without_fence(), Document.read(problem).without_fence()))
    except InputError as error:
        return PddlFiles(name, error=str(error))


def _compiled(name: str | int, folder: Path, files: tuple[Path, Path] | None = None) -> PddlFiles:
    task = _read(name, *(files or (folder / DOMAIN, folder / PROBLEM)))
    try:
        return replace(task, way_back=replace(WayBack.read(folder), scene=Document.read(folder / SCENE).json))
    except InputError as error:
        return replace(task, error=task.error or str(error))


def _indexed(name: str | int, line: dict[str, Any], root: Path) -> PddlFiles:
    """The numbered files are read where the index names them, since those are what a user sees and may edit."""
    if not isinstance(line["folder"], str):
        return PddlFiles(name, error=str(line["reason"]))
    numbered = (root / str(line["domain"]), root / str(line["problem"])) if line.get("problem") else None
    family = line.get("family")
    return replace(
        _compiled(name, root / line["folder"], numbered),
        family=family and str(family),
        size=size_in(line),
        solvability=_SOLVABILITY_OF.get(str(line["status"])),
        finding=line["reason"] and str(line["reason"]),
    )
