from groundplan.harness.comparison.configurations import read_configs


def test_commas_within_a_configuration_do_not_split_it():
    names = ["fast-downward:lazy_greedy([ff(), cg()])", "cmd:x 'a,b'", "auto"]
    assert [config.name for config in read_configs(", ".join(names))] == names
