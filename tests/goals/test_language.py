import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundplan import InputError
from groundplan.goals.language import read_goal_text
from groundplan.model.facts import Facts, show_name
from groundplan.model.formula import TRUE, AtLeast, Did, Literal, Then, all_of, any_of, show
from groundplan.model.scene import Scene
from groundplan.model.vocabulary import Vocabulary

OBJECTS = {"agent": "robot", "Mug|1|2": "Mug"} | {
    name: name.partition(".")[0] for name in ("cup.1", "cup.2", "cup.3", "table.4", "table.5", "tv.6")
}
SCENE = Scene(None, OBJECTS, Facts.of([]), aliases={"telly": "tv", "robot": "agent"})
VOCABULARY = Vocabulary({"on": 2, "clean": 1, "holding": 1, "switched_on": 1, "seated": 0}, {"drink": 1, "put_in": 2})
CUPS, TABLES = ["cup.1", "cup.2", "cup.3"], ["table.4", "table.5"]


def read(text, scene=SCENE):
    return read_goal_text(text, scene, VOCABULARY)


def fact(*words, positive=True):
    return Literal(words, positive)


def test_a_class_is_the_same_instance_throughout():
    assert read("clean(cup) and holding(cup)") == any_of(all_of([fact("clean", c), fact("holding", c)]) for c in CUPS)


def test_it_stays_the_same_across_stages():
    assert read("did(drink, cup) then clean(cup)") == any_of(Then(Did(("drink", c)), fact("clean", c)) for c in CUPS)


def test_unrelated_classes_are_chosen_apart():
    cups, tables = (any_of(fact("clean", name) for name in names) for names in (CUPS, TABLES))
    assert read("clean(cup) and clean(table)") == all_of([cups, tables])


def test_count_and_all_range_over_the_first_class_and_share_the_others():
    def each_cup(table):
        return tuple(fact("on", cup, table) for cup in CUPS)

    assert read("count(2, on(cup, table))") == any_of(AtLeast(2, each_cup(table)) for table in TABLES)
    assert read("all(on(cup, table))") == any_of(all_of(each_cup(table)) for table in TABLES)


def test_a_negated_class_is_still_some_instance():
    negations = [fact("clean", cup, positive=False) for cup in CUPS]
    assert read("not clean(cup)") == any_of(negations)
    assert read("all(not clean(cup))") == read("not count(1, clean(cup))") == all_of(negations)


def test_not_binds_tightest_then_and_then_or_then_then():
    a, b, c = (fact("clean", cup) for cup in CUPS)
    expected = Then(any_of([all_of([fact("clean", "cup.1", positive=False), b]), c]), a)
    assert read("not clean(cup.1) and clean(cup.2) or clean(cup.3) then clean(cup.1)") == expected


@pytest.mark.parametrize(
    "text",
    [
        "switched_on(tv.6)",
        "SwitchedOn( TV )",
        "switched_on('tv')",
        "switched_on(telly.6) # now\n",
        "(switched_on(telly))",
    ],
)
def test_spellings_of_one_fact(text):
    assert read(text) == fact("switched_on", "tv.6")


def test_the_agent_may_be_named_where_it_is_implied():
    assert read('holding(robot, "Mug|1|2") AND seated') == all_of([fact("holding", "Mug|1|2"), fact("seated")])
    assert read("true") == TRUE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("clean(cpu)", "column 7: the scene has no 'cpu'; nearest: cup"),
        ("cleen(cup)", "unknown word 'cleen'; nearest: clean"),
        ("clean(cup.9)", "it has cup.1, cup.2, cup.3"),
        ("clean(cup.4)", r"\(4 is table.4\)"),
        ("on(cup)", "on takes 2 objects, found 1"),
        ("drink(cup)", r"is an action: write did\(drink"),
        ("did(drnk)", "unknown verb 'drnk'; nearest: drink"),
        ("did(drink, cup, cup)", "drink takes 1 object"),
        ("count(two, clean(cup))", "expected a whole number"),
        ("all(clean(cup.1))", "needs a class"),
        ("clean(cup) and\nclean(tv", "line 2, column 9: expected ',' or '\\)', found the end"),
        ("holding(Mug|1|2)", "goes in double quotes"),
        ("not (seated then seated)", "'not' cannot be put before 'then'"),
        ("", "expected a name, found the end"),
        ("(" * 500, "nested deeper than the limit"),
        (" then ".join(["seated"] * 500), "more stages than the limit"),
        ("seated " * 200_000, "longer than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


PIECES = ["on", "clean", "cup", "cup.1", "table", "count", "all", "did", "once", "at_least", "drink", "2", "not"]
PIECES += ["and", "or", "then", "(", "(", ")", ")", ",", '"', "=", "\\"]


@settings(derandomize=True, database=None, max_examples=400, deadline=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_any_text_gives_a_goal_or_a_clear_error(text):
    try:
        goal = read(text)
    except InputError as error:
        assert str(error).startswith("goal")
    else:
        assert read(show(goal)) == goal


LEAVES = st.sampled_from(["clean(cup)", "on(cup, table)", "did(drink, cup.2)", "not seated", "count(2, clean(cup))"])


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(
    st.recursive(
        LEAVES,
        lambda inner: st.tuples(inner, st.sampled_from(["and", "or", "then"]), inner).map(
            lambda parts: f"({' '.join(parts)})"
        ),
        max_leaves=5,
    )
)
def test_a_printed_goal_reads_back(text):
    assert read(show(read(text))) == read(text)


@settings(derandomize=True, database=None, max_examples=200, deadline=None)
@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=12))
def test_any_name_can_be_spelled(name):
    scene = Scene(None, {"agent": "robot", name: "thing"}, Facts.of([]))
    assert read(f"clean({show_name(name)})", scene) == fact("clean", name)


@pytest.mark.parametrize(
    "text",
    ["on(cup.1, table.4)", "holding(agent)", "on(agent, table.4)", "clean(cup)", 'clean("Mug|1|2")', "clean(Mug|1|2)"],
)
def test_a_plain_fact_reads_as_it_does_in_brackets(text):
    def reading(text):
        try:
            return read(text)
        except InputError as error:
            return str(error).partition(": ")[2]

    assert reading(text) == reading(f"({text})")
