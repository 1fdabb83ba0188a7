from groundplan.worlds.thor.sim.steps import format_step


def test_a_put_names_the_receptacle_in_5_0_and_both_objects_in_2_1():
    common = {"action": "PutObject", "placeStationary": True, "forceAction": True}
    assert format_step(("put", "a", "b"), "5.0") == {**common, "objectId": "b"}
    assert format_step(("put", "a", "b"), "2.1") == {**common, "objectId": "a", "receptacleObjectId": "b"}
