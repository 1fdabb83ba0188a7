"""The only code that writes or deletes a file, and the one place that decides whether it may.

A command makes a `Guard` from its inputs, and asks it about every file before the work begins. The guard's rules:

1. An input is never replaced or deleted, by whatever name or link it is reached.
2. Without `--force`, only an earlier output of the same kind is replaced.
3. A folder has one writer at a time.

`writing` then carries the decision out. A file appears whole or not at all, and any failure is a `WriteError`.
"""

from groundplan.io.outputs.guard import Guard, ends_with, rows_with
from groundplan.io.outputs.names import FileNamer
from groundplan.io.outputs.scratch import check_room, delete_scratch_folder, move_file, scratch_folder
from groundplan.io.outputs.writing import appending, is_draft, replacing, write_file

__all__ = [
    "FileNamer",
    "Guard",
    "appending",
    "check_room",
    "delete_scratch_folder",
    "ends_with",
    "is_draft",
    "move_file",
    "replacing",
    "rows_with",
    "scratch_folder",
    "write_file",
]
