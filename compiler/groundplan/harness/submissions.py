"""`export`: results in the format in which a benchmark's own evaluator takes them."""

from collections.abc import Sequence

from groundplan.errors import InputError, logger, suggest
from groundplan.harness.tasks import Line
from groundplan.io.resources import resolve_name
from groundplan.worlds.registry import installed_worlds


def submission_of(results: Sequence[Line], to: str) -> bytes:
    """A task with no plan is submitted with an empty one, so that it counts as a failure and is not left out."""
    writers = {name: writer for spec in installed_worlds().values() for name, writer in spec.submissions.items()}
    if to not in writers:
        raise InputError(f"unknown format {to!r}{suggest(to, writers)}")
    if not results:
        raise InputError("there are no results to export")
    for line in results:
        if line.error or not line.has_id or not isinstance(line.fields.get("actions", ""), list | None):
            raise InputError(line.error or f'{line.place}: expected a result, with an "id" and a list of "actions"')
    if unsolved := sum(line.fields["actions"] is None for line in results):
        logger.warning("%d task(s) have no plan, and are written with an empty one", unsolved)
    programs = [(str(line.id), line.fields["actions"] or []) for line in results]
    content: bytes = resolve_name(writers[to])(programs)
    return content
