"""Tasks that are PDDL already: a folder that `compile` wrote, or the user's own domains and problems.

A problem's domain is found as in the IPC's collections. It is the file beside it that has the problem's name and the
word `domain`, such as p01-domain.pddl. Failing that, it is the folder's one other domain.

What is wrong with one file is carried along in `error`, so that it fails only that file's tasks.
"""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from groundplan.errors import InputError
from groundplan.harness.suites.compiling import INDEX, is_index
from groundplan.harness.tasks import read_lines, size_in
from groundplan.instances.paths import is_main_file, scene_file
from groundplan.io.documents import Document
from groundplan.planning.freezing import Solvability
from groundplan.planning.way_back import DOMAIN, PROBLEM, SCENE, WayBack, holds_task

_KIND = re.compile(rb"\(\s*define\s*\(\s*(domain|problem)\b", re.IGNORECASE)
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
    if isinstance(source, list | tuple) and source and all(isinstance(each, str | os.PathLike) for each in source):
        return _named(list(map(Path, source)))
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
    paths = _visible(folder)
    if any(path.suffix.lower() in (".json", ".jsonl") for path in paths):
        return not is_main_file(scene_file(folder)) and bool(_sorted_out(list(filter(_is_pddl, paths)))[0])
    return any(map(_is_pddl, paths)) or any(_is_pddl_folder(path, out) for path in _subfolders(folder, out))


def _has_index(folder: Path) -> bool:
    return (folder / INDEX).is_file() and (folder / INDEX).stat().st_size > 0 and is_index(folder / INDEX)


def _in_folder(folder: Path, root: Path, out: Path) -> Iterator[PddlFiles]:
    if _has_index(folder):
        yield from (_indexed(line.id, line.fields, folder) for line in read_lines(folder / INDEX, "index"))
    elif holds_task(folder):
        yield _compiled(folder.absolute().name if folder == root else folder.relative_to(root).as_posix(), folder)
    else:
        domains, problems = _sorted_out([path for path in _visible(folder) if _is_pddl(path) and not path.is_dir()])
        subfolders = [path for path in _subfolders(folder, out) if _is_pddl_folder(path, out)]
        if domains and not problems and not subfolders:
            raise InputError(f"{folder}: has the domain {domains[0].name} and no problem")
        for problem in problems:
            yield _own(problem.relative_to(root).with_suffix("").as_posix(), problem, domains or _domains_near(problem))
        for subfolder in subfolders:
            yield from _in_folder(subfolder, root, out)


def _named(paths: Sequence[Path]) -> list[PddlFiles]:
    """Files that the user lists. A domain alone stands for its folder, and problems alone find their domain."""
    files = [file for path in paths for file in (filter(_is_pddl, _visible(path)) if os.path.isdir(path) else [path])]
    for file in files:
        if not os.path.exists(file) or file.suffix.lower() in (".json", ".jsonl"):
            raise InputError(
                f"{file}: {'is no PDDL; compare takes one task list' if os.path.exists(file) else 'no such file'}"
            )
    domains, problems = _sorted_out(list(dict.fromkeys(files)))
    if not problems:
        problems = [
            each for domain in domains for each in _sorted_out(list(filter(_is_pddl, _visible(domain.parent))))[1]
        ]
    if not problems:
        raise InputError(f"{paths[0]}: no PDDL problem is given, or lies beside it")
    are_stems_distinct = len({problem.stem for problem in problems}) == len(problems)
    return [
        _own(
            problem.stem if are_stems_distinct else problem.with_suffix("").as_posix(),
            problem,
            domains or _domains_near(problem),
        )
        for problem in problems
    ]


def _sorted_out(files: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The domains and the problems. A file that is too broken to say which it is goes by its name."""

    def is_domain(path: Path) -> bool:
        try:
            found = _KIND.search(re.sub(rb";.*", b"", Document.read(path).data))
        except InputError:
            found = None
        return found[1].lower() == b"domain" if found else "domain" in path.name.lower()

    domains = list(filter(is_domain, files))
    return domains, [path for path in files if path not in domains]


def _domains_near(problem: Path) -> list[Path]:
    """Those beside it or, for a folder of problems, in the folder above."""
    folder = problem.absolute().parent
    found = (_sorted_out(list(filter(_is_pddl, _visible(each))))[0] for each in (folder, folder.parent))
    return next(filter(None, found), [])


def _own(name: str, problem: Path, domains: Sequence[Path]) -> PddlFiles:
    def is_for_it(domain: Path) -> bool:
        return re.sub(r"[-_.]?domain[-_.]?", "", domain.stem, flags=re.IGNORECASE) == problem.stem

    beside = [domain for domain in domains if domain.absolute().parent == problem.absolute().parent] or domains
    fitting = (
        list(filter(is_for_it, beside)) or [domain for domain in beside if domain.name.lower() == DOMAIN] or beside
    )
    if len(fitting) != 1:
        cause = (
            f"could belong to any of {', '.join(domain.name for domain in fitting)}"
            if fitting
            else "has no domain beside it"
        )
        return PddlFiles(name, error=f"{problem}: {cause}; name its domain {DOMAIN} or {problem.stem}-{DOMAIN}")
    return _read(name, fitting[0], problem)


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
