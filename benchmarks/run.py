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

_PARTS = {
    "peers": "benchmarks.pace:peers",
    "eai": "benchmarks.pace:eai",
    "cold": "benchmarks.pace:cold_plans",
    "apartment": "benchmarks.apartment:figures",
    "scaling": "benchmarks.scaling:figures",
    "demos": "benchmarks.pace:demonstrations",
    "workers": "benchmarks.pace:workers",
}
"""Each is a function from the `Bench` to figures."""
_LONG_RUN = {"long": "benchmarks.pace:long_run"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = _PARTS | _LONG_RUN
    parser.add_argument("--only", nargs="+", choices=parts, default=list(_PARTS), help="default: all but long")
    parser.add_argument("--long", action="store_true", help="also make 100,000 demonstrations, and verify them")
    parser.add_argument("--wheel", type=Path, help="the eai-eval wheel (default: pip downloads it)")
    parser.add_argument(
        "--scene", type=Path, nargs="+", dest="scenes", metavar="FILE", help="VirtualHome apartments (default: EAI's)"
    )
    parser.add_argument("--peer-every", type=int, default=1, metavar="N", help="time the peers on every Nth task only")
    parser.add_argument("--share", type=float, default=1.0, help="make only this share of the demonstrations")
    parser.add_argument("--cpu", action="store_true", help="use processor time, as on a machine that is not idle")
    options = parser.parse_args()
    if options.peer_every < 1 or not options.share > 0:
        parser.error("--peer-every and --share must be above 0")
    if missing := [path for path in options.scenes or () if not path.is_file()]:
        parser.error(f"{missing[0]}: no such file")
    chosen = dict.fromkeys([*options.only, *(_LONG_RUN if options.long else ())])
    compileall.compile_dir(Path(groundplan.__file__).parent, quiet=1)  # as pip does when it installs a wheel
    with closing(Bench(options.wheel, options.scenes, options.peer_every, options.share, options.cpu)) as bench:
        return report(resolve_name(parts[name])(bench) for name in chosen)


def report(measures: Iterable[Iterable[Figure]]) -> int:
    """Prints each figure as it comes, and returns the exit code."""
    missed = 0
    for label, value, meets, target, raw in chain.from_iterable(measures):
        verdict = "" if meets is None else f"{'>=' if meets is AT_LEAST else '<='} {target:g}"
        if meets is not None and not meets(value, target):
            missed += 1
            verdict += " MISSED"
        print(f"{label:68} {value:7.2f}  {verdict:14} {raw}", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
