from groundplan.worlds.mcs.encoding.facts import scene_of
from tests.worlds.mcs.builders import item, scene


def test_objects_include_the_agent_and_child_components():
    objects = scene_of(scene(item("t", "changing_table", (0, 0, 2)), item("agent", "agent_male_01", (2, 0, 2)))).objects
    assert objects["agent"] == "agent"
    assert (objects["t_drawer_top"], objects["agent.1"]) == ("changing_table_drawer", "agent_male_01")


def test_an_unknown_type_is_a_stated_guess():
    assert "unknown" in scene_of(scene(item("it", "zeppelin", (0, 0, 2)))).guesses["it"][0]
