"""Any executable, given as a command template."""

import shlex
import shutil
from pathlib import Path

from groundplan.errors import InputError
from groundplan.io.outputs import write_file
from groundplan.planners.external import DOMAIN, PLAN, PROBLEM, ExternalPlanner, NoPlanError, keep_best_plan


class Command(ExternalPlanner):
    """The template is split as a shell would split it, and then run without a shell."""

    def __init__(self, name: str, template: str, optimal: bool, dialect: str | None) -> None:
        super().__init__(name, dialect or "strips", optimal)
        try:
            words = shlex.split(template)
        except ValueError as error:
            raise InputError(f"{name}: {str(error).lower()}") from None
        if not words:
            raise InputError(f"{name}: expected a command, such as 'cmd:myplanner {{domain}} {{problem}} {{plan}}'")
        if optimal:
            raise InputError(f"{name} is not known to find shortest plans: leave out --optimal")
        self.configuration = shlex.join(words)
        # The planner runs in a folder of its own, where the user's relative paths would mean nothing.
        self._words = [
            str(Path(word).absolute()) if _is_users_file(word, index) else word for index, word in enumerate(words)
        ]

    def reads_costs(self, dialect: str) -> bool:
        """Nothing says what a command can read, and many planners of strips or adl are older than action costs."""
        return dialect == "derived"

    def search(self, folder: Path, dialect: str) -> int | None:
        if shutil.which(self._words[0]) is None:
            raise InputError(f"{self.name}: the program {self._words[0]!r} is not installed, or cannot be run")
        command = self._words
        for key, file in ("{domain}", DOMAIN), ("{problem}", PROBLEM), ("{plan}", PLAN):
            command = [word.replace(key, str(folder / file)) for word in command]
        finished = self.run(command, folder)
        if keep_best_plan(folder):
            return None
        if finished.exit_code:
            raise self.crash(finished)
        printed = [line for line in finished.output.splitlines() if line.startswith("(")]
        if not printed:
            raise NoPlanError("gave_up", f"{self.name} wrote no plan: {finished.last_words()}")
        write_file(folder / PLAN, "\n".join(printed))
        return None


def _is_users_file(word: str, index: int) -> bool:
    is_on_path = index == 0 and "/" not in word
    return not is_on_path and len(word) < 256 and Path(word).is_file()
