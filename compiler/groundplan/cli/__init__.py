"""Argument parsing and printing. Results go to stdout and everything else to stderr."""

import argparse
import atexit
import errno
import gc
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from groundplan.cli.printing import Exit, note, print_json
from groundplan.errors import FaultError, InputError
from groundplan.version import VERSION

_COMMAND_GROUPS = ("plan", "single", "lists", "pddl", "comparison", "demos")
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def run() -> NoReturn:
    """The program `groundplan`.

    Freeing each object at exit would add a twentieth to a cold plan. So the process ends as soon as the exit handlers
    have run. They run in reverse order, and `main` registers all that matter.
    """
    code: int | None = None

    def end_at_once() -> None:
        if code is not None:  # `main` has returned, and has flushed the output
            os._exit(code)

    atexit.register(end_at_once)
    code = main()
    sys.exit(code)


def main(arguments: Sequence[str] | None = None) -> int:
    _collect_garbage_seldom()
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        try:
            return _run(_parser(*arguments[:1]).parse_args(arguments))
        finally:
            sys.stdout.flush()
    except OSError as error:  # every file but this one is written through `io.outputs`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains at exit
        if isinstance(error, BrokenPipeError):
            return Exit.YES
        note(f"standard output: cannot be written: {error.strerror}")
        return Exit.BAD_INPUT


def _run(parsed: argparse.Namespace) -> int:
    _prepare_process()
    try:
        code: int = parsed.run(parsed)
    except InputError as error:
        return _fail(parsed, str(error), Exit.BAD_INPUT)
    except FaultError as error:
        return _fail(parsed, str(error), Exit.FAULT)
    except KeyboardInterrupt:
        note("interrupted")
        return Exit.INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.EPIPE, *_CANNOT_WRITE) and error.filename is None:
            raise
        if isinstance(error, OSError) and error.filename is not None:
            return _fail(parsed, f"{error.filename}: {error.strerror}", Exit.BAD_INPUT)
        logging.getLogger("groundplan").exception("please report this")
        return _fail(parsed, f"BUG in groundplan: {type(error).__name__}: {error}", Exit.FAULT)
    return int(code)


class _Parser(argparse.ArgumentParser):
    """Its help fits 80 columns, and so does its commands'. To ask the terminal, argparse would import all of shutil."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(formatter_class=partial(argparse.HelpFormatter, width=78), **settings)


def _parser(command: str | None = None) -> argparse.ArgumentParser:
    """For this command at least. Declaring the flags of them all would take longer than planning does."""
    parser: argparse.ArgumentParser = _Parser(
        prog="groundplan",
        description="Turns a simulator's scene and a goal into a program that the simulator runs.",
        epilog="Exit codes: 0 yes, 1 no, 2 bad input, 3 gave up, 4 a fault of groundplan's own.",
    )
    parser.add_argument("--version", action="version", version=f"groundplan {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in _COMMAND_GROUPS:
        import_module(f"groundplan.cli.{group}").register(commands)
        if command in commands.choices:
            break
    return parser


def _collect_garbage_seldom() -> None:
    """Importing and planning make many small objects and few cycles, so the default pace of collection is wasted."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # so is the last collection, as the process ends


def _prepare_process() -> None:
    logging.basicConfig(format="groundplan: %(message)s")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if threading.current_thread() is threading.main_thread():
        # Unwinding, rather than dying on the spot, ends planners and removes half-written files.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, signal.default_int_handler)


def _fail(parsed: argparse.Namespace, reason: str, code: Exit) -> int:
    note(reason)
    if getattr(parsed, "json", False) and (as_record := getattr(parsed, "failure_record", None)):
        print_json(as_record(reason))
    return int(code)
