"""The process that calls pymimir. It answers with its exit code and a plan file.

Successors are generated from the action schemas, with no ground task. Any plan is sought by greedy best-first search
with the FF heuristic, and a cheapest one by blind A*.
"""

import sys
from pathlib import Path

UNSOLVABLE, NO_MEMORY, FAILED = 41, 42, 45


def solve(quality: str, domain_file: str, problem_file: str, plan_file: str) -> tuple[int, str]:
    import pymimir

    try:
        problem = pymimir.Problem(pymimir.Domain(Path(domain_file)), Path(problem_file), mode="lifted")
    except RuntimeError as error:  # the cause and the place come first, and then an excerpt
        return FAILED, f"it cannot read the PDDL: {' '.join(str(error).splitlines()[:2])}"
    if quality == "optimal":
        search, heuristic = pymimir.astar_eager, pymimir.BlindHeuristic(problem)
    else:
        search, heuristic = pymimir.gbfs_eager, pymimir.FFHeuristic(problem)
    expansions = 0

    def count_expansion(_: object) -> None:
        nonlocal expansions
        expansions += 1

    result = search(problem, problem.get_initial_state(), heuristic, on_expand_state=count_expansion)
    if result.status == "solved":
        Path(plan_file).write_text("".join(f"{action}\n" for action in result.solution or ()), encoding="utf-8")
        return 0, f"Expanded {expansions} state(s)"
    if result.status in ("unsolvable", "exhausted"):
        return UNSOLVABLE, ""
    return NO_MEMORY if result.status == "out_of_memory" else FAILED, f"the search ended as {result.status}"


if __name__ == "__main__":
    code, words = solve(*sys.argv[1:])
    sys.stdout.write(words)
    sys.exit(code)
