from benchmarks.run import AT_LEAST, AT_MOST, report


def test_a_missed_target_is_marked_and_gives_the_exit_code_1(capsys):
    met = [("pace", 31, AT_LEAST, 30, ""), ("time", 1, AT_MOST, 1, ""), ("no target", 5, None, 0, "")]
    assert report([met]) == 0
    assert "MISSED" not in capsys.readouterr().out
    assert report([met, [("slow", 1.01, AT_MOST, 1, "")]]) == 1
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines() if "MISSED" in line] == ["slow"]
