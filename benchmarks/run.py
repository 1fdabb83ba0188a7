"""Measures the figures of docs/performance.md beside the peer, in one run. Exits 1 if a target is missed."""

import argparse
import compileall
import operator
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name

import groundplan
from benchmarks.bench import Bench

Figure = tuple[str, float, Callable[[float, float], bool] | None, float, str]
"""What was measured, its value, how it must compare with the target if it has one, the target, and the raw numbers."""

AT_LEAST, AT_MOST = operator.ge, operator.le

_SECTIONS = {
    "peers": "benchmarks.pace:peers",
    "eai": "benchmarks.pace:eai",
    "cold": "benchmarks.pace:cold_plans",
    "apartment": "benchmarks.apartment:figures",
    "demos": "benchmarks.pace:demonstrations",
    "workers": "benchmarks.pace:workers",
    "long": "benchmarks.pace:long_run",
}
"""Each is a function from the `Bench` to figures."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(_SECTIONS)} (default: all but long)")
    parser.add_argument("--wheel", type=Path, help="the eai-eval wheel (default: pip downloads it)")
    parser.add_argument("--scene", type=Path, help="a full VirtualHome graph (default: one of EAI's)")
    parser.add_argument("--real-scenes", type=Path, metavar="DIR", help="for demonstrations, as `<world>/data/`")
    parser.add_argument("--peer-every", type=int, default=1, metavar="N", help="time the peers on every Nth task only")
    parser.add_argument("--share", type=float, default=1.0, help="make only this share of the demonstrations")
    parser.add_argument("--cpu", action="store_true", help="use processor time, as on a machine that is not idle")
    options = vars(parser.parse_args())
    sections = options.pop("sections") or [name for name in _SECTIONS if name != "long"]
    if unknown := [name for name in sections if name not in _SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; they are {', '.join(_SECTIONS)}")
    if options["peer_every"] < 1 or not options["share"] > 0:
        parser.error("--peer-every and --share must be above 0")
    compileall.compile_dir(Path(groundplan.__file__).parent, quiet=1)  # as pip does when it installs a wheel
    with closing(Bench(**options)) as bench:
        return report(resolve_name(_SECTIONS[name])(bench) for name in sections)


def report(measures: Iterable[Iterable[Figure]]) -> int:
    """Prints each figure as it comes, and returns the exit code."""
    missed = 0
    for label, value, meets, target, raw in chain.from_iterable(measures):
        verdict = "" if meets is None else f"{'>=' if meets is AT_LEAST else '<='} {target:g}"
        if meets is not None and not meets(value, target):
            missed += 1
            verdict += " MISSED"
        print(f"{label:64} {value:7.2f}  {verdict:14} {raw}", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
