"""Ends a planner's processes even when groundplan cannot, as after SIGKILL.

Before a planner starts, so does its guardian: a shell in a session of its own that waits on a pipe from groundplan.
If groundplan ends the planner itself, it says so, and the guardian leaves. If groundplan dies, the system closes the
pipe, and the guardian runs this module. So Python's start-up is paid only then.

A descendant may leave the planner's session and lose its parent. It is still known by a mark in its environment.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from groundplan.io.outputs import delete_scratch_folder

_MARK = "GROUNDPLAN_PLANNER_RUN"
_WAIT_THEN_RUN = 'read planner; read dismissed || exec "$@" $planner'
_SWEEPS = 10


class Guardian:
    """Of one run of one program. The program's environment must include `mark`."""

    def __init__(self, folder: Path) -> None:
        self.mark = {_MARK: os.urandom(16).hex()}
        self._older = set(psutil.pids())
        self._shell: subprocess.Popen[bytes] | None = None
        if os.name == "posix":
            self._shell = subprocess.Popen(
                ["/bin/sh", "-c", _WAIT_THEN_RUN, "sh", sys.executable, "-m", __name__, self.mark[_MARK], folder],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                start_new_session=True,
            )

    def watch(self, pid: int) -> None:
        if self._shell and self._shell.stdin:
            with suppress(BrokenPipeError):
                self._shell.stdin.write(f"{pid}\n".encode())

    def close(self) -> None:
        """Ends the descendants that have strayed, and dismisses the guardian."""
        _kill_marked(self.mark[_MARK], self._older)
        if self._shell:
            self._shell.communicate(b"\n\n")


def _kill_marked(mark: str, older: set[int]) -> None:
    """Looks again after each sweep, since a process may start another before it is killed."""
    seen = set(older)
    for _ in range(_SWEEPS):
        new = set(psutil.pids()) - seen
        seen |= new
        if not (marked := [pid for pid in new if _has_mark(pid, mark)]):
            return
        _kill_with_descendants(marked)


def _has_mark(pid: int, mark: str) -> bool:
    try:
        return psutil.Process(pid).environ().get(_MARK) == mark
    except (psutil.Error, OSError):
        return False


def _kill_with_descendants(pids: Iterable[int]) -> None:
    doomed = []
    for pid in pids:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            doomed += [process, *process.children(recursive=True)]
    for process in doomed:
        with suppress(psutil.Error):
            process.kill()


def _clean_up(mark: str, folder: str, *planner: str) -> None:
    """The planner's id is missing if groundplan died just as it started the planner."""
    for pid in map(int, planner):
        _kill_with_descendants([pid])
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    started = psutil.Process().create_time()
    processes = psutil.process_iter(["create_time"], ad_value=0)
    _kill_marked(mark, older={process.pid for process in processes if process.info["create_time"] < started})
    delete_scratch_folder(Path(folder))


if __name__ == "__main__":
    _clean_up(*sys.argv[1:])
