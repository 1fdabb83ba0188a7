"""The harder peer: `lama-first` with Fast Downward's translator kept in this process, so that only the search starts.

python -m benchmarks.warm_peer DOMAIN PROBLEM...
"""

import io
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from tempfile import TemporaryDirectory

from fast_downward.translate import normalize, options, pddl_parser
from fast_downward.translate.main import pddl_to_sas

from benchmarks.measuring import lama_first_search


def translated(domain: str, problem: str) -> str:
    """The task as the search reads it."""
    with redirect_stdout(io.StringIO()):
        options.set_options([domain, problem])
        task = pddl_parser.open(domain, problem)
        normalize.normalize(task)
        finite_domain_task = pddl_to_sas(task)
    text = io.StringIO()
    finite_domain_task.output(text)
    return text.getvalue()


def main(domain: str, *problems: str) -> int:
    search, solved = lama_first_search(), 0
    with TemporaryDirectory() as folder:
        for problem in problems:
            with suppress(pddl_parser.ParseError):  # stock Fast Downward refuses that file too
                task = translated(domain, problem)
                finished = subprocess.run(search, input=task, cwd=folder, capture_output=True, text=True, check=False)
                solved += finished.returncode == 0
    print(f"{solved} of {len(problems)} solved")
    return int(not solved)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
