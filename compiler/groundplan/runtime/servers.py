"""An outside program that is kept running between requests, because it is slow to start.

It reads a line of JSON and answers with one. It must end when its input closes, so that it cannot outlive groundplan.
"""

import os
import select
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from groundplan.runtime.processes import ProcessTree, StartError, last_words


class ServerError(Exception):
    """It ended, or gave no answer within the budget. It has been closed."""


class Server:
    def __init__(self, command: Sequence[str]) -> None:
        """Raises StartError if the program cannot be started."""
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the server)
        # It may be another Python, which must not import from this one's path.
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log}
        try:
            self._child = subprocess.Popen(command, env=variables, start_new_session=True, **pipes)
        except OSError as error:
            self._log.close()
            raise StartError(error.strerror) from None
        self._tree = ProcessTree(self._child.pid)
        self._owner = os.getpid()

    @property
    def is_usable(self) -> bool:
        """False once it has ended, and in a forked process, which would mix its requests with the owner's."""
        return self._owner == os.getpid() and self._child.poll() is None

    def ask(self, request: object) -> Any:
        """The answer, within the budget in force."""
        requests, answers = self._child.stdin, self._child.stdout
        assert requests and answers
        try:
            with suppress(BrokenPipeError):  # it has ended, and its last words will say why
                requests.write(msgspec.json.encode(request) + b"\n")
                requests.flush()
            usage = self._tree.supervise(lambda seconds: bool(select.select([answers], [], [], seconds)[0]))
            if usage.exceeded:
                raise ServerError(usage.exceeded)
            with suppress(msgspec.DecodeError):
                return msgspec.json.decode(answers.readline())
            self._log.seek(0)
            raise ServerError(last_words(self._log.read().decode(errors="replace")))
        except BaseException:  # after a Ctrl-C too, since the next answer to come would be this request's
            self.close()
            raise

    def close(self) -> None:
        if self._owner != os.getpid() or self._log.closed:
            return
        if self._child.returncode is None:
            self._tree.kill()
        with suppress(BrokenPipeError), self._child, self._log:
            pass  # leaving the block closes the pipes and the log, and waits for the child
