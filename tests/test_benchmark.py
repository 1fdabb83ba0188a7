import sys
import time

import pytest

from benchmarks import measuring
from benchmarks.run import AT_LEAST, AT_MOST, report


def test_a_missed_target_is_marked_and_gives_the_exit_code_1(capsys):
    met = [("pace", 31, AT_LEAST, 30, ""), ("time", 1, AT_MOST, 1, ""), ("no target", 5, None, 0, "")]
    assert report([met]) == 0
    assert "MISSED" not in capsys.readouterr().out
    assert report([met, [("slow", 1.01, AT_MOST, 1, "")]]) == 1
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines() if "MISSED" in line] == ["slow"]


def test_a_command_stands_still_during_an_interlude_and_then_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(measuring, "_SECONDS_A_TURN", 0.01)
    signal, done = tmp_path / "signal", tmp_path / "done"
    script = "import os, sys\nwhile not os.path.exists(sys.argv[1]): pass\nopen(sys.argv[2], 'w')"
    was_done = []

    def interlude():
        time.sleep(0.05)
        signal.touch()
        time.sleep(0.05)
        was_done.append(done.exists())

    measuring.time_in_turns([sys.executable, "-c", script, str(signal), str(done)], interlude, cpu=False)
    assert not was_done[0]
    assert done.exists()


def test_a_command_that_fails_is_not_timed():
    with pytest.raises(RuntimeError, match="exit code 3"):
        measuring.time_in_turns([sys.executable, "-c", "raise SystemExit(3)"], lambda: None, cpu=False)
