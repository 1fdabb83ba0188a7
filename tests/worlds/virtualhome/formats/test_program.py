import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.program import BadStep, steps_in
from groundplan.worlds.kit.written.lines import program_lines
from groundplan.worlds.virtualhome.formats.program import read_program
from groundplan.worlds.virtualhome.formats.reader import read_graphs
from groundplan.worlds.virtualhome.refinement.translator import format_step
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from groundplan.worlds.virtualhome.sim.words import VERBS
from groundplan.worlds.virtualhome.world import VirtualHome
from tests.shared_data import shared_path
from tests.worlds.virtualhome.homes import node, read_value, small_home

HOME = read_value(small_home())
PLAIN = ["[Walk] <cup> (5)", "[PutBack] <cup> (5) <fridge> (6)", "[StandUp]", "[Walk] <cup> (5)"]
KEYED = '{"WALK": ["cup", "5"], "PUTBACK": ["cup", 5, "fridge", "6"], "STANDUP": [], "WALK": ["cup", "5"]}'

examples = settings(derandomize=True, deadline=None, database=None)


def read_in(source, graph):
    return steps_in(
        read_program(program_lines(source, VirtualHome.phrasebook()), GraphSimulator(graph), numbers=None, goal=None)
    )


def read(text, graph=HOME):
    return read_in(Document("plan.txt", text.encode()), graph)


def each(template, separator="\n"):
    return separator.join(template.format(line=line, n=number) for number, line in enumerate(PLAIN, 1))


def home_with(extra):
    home = small_home()
    return read_value({**home, "nodes": [*home["nodes"], extra]})


@pytest.mark.parametrize(
    "text",
    [
        each("{line}", "\r\n"),
        each("{line}", "\r"),
        each("{line}", ", "),
        "Put cup away\nWalk to the cup [sic] and put it away.\n\n\n" + each("{line}").upper().replace("(", "(1."),
        each("<char0> {line}").lower().replace("putback", "put"),
        each("{line} [{n}]"),
        each("{n}. {line}"),
        each("Step {n}: {line}"),
        each("**Step {n}:** `{line}`"),
        each("- {line}  # why"),
        each("{line}").replace("fridge", "Freezer").replace("StandUp", "stand_up").replace("> (", ">("),
        f"Here is the plan:\n```text\n{each('{line}')}\n```\nThat should do it.",
        f"Here is the plan:\n```json\n{KEYED}\n```",
        KEYED,
        json.dumps(PLAIN, indent=1),
        json.dumps({"id": "a", "status": "solved", "actions": PLAIN}),
        json.dumps([{"put the cup away": {"0": PLAIN}}]),
        json.dumps([{verb: objects} for verb, objects in json.loads(KEYED, object_pairs_hook=list)]),
    ],
)
def test_every_spelling_reads_as_the_plain_form(text):
    assert read(text) == PLAIN


def test_a_list_in_memory_is_a_program_and_an_empty_file_an_empty_one():
    assert read_in([{"WALK": ["cup", 5]}, *PLAIN[1:]], HOME) == PLAIN
    assert read("") == read("[]") == read("# nothing to do\n") == read('{"actions": []}') == []


def test_a_name_may_differ_in_case_and_spaces():
    assert read("[Find] <WASHING MACHINE> (40)", home_with(node(40, "washingmachine"))) == [
        "[Find] <washingmachine> (40)"
    ]


def test_a_bar_joins_the_steps_of_two_characters():
    graph, both = home_with(node(40, "character")), "<char0> [Walk] <sofa> (20)|<char1> [Walk] <tv> (21)"
    assert read(both.lower(), graph) == read("[walk] <sofa> (20) | [walk] <tv> (21)", graph) == [both]
    assert read("None | [walk] <tv> (21)", graph) == ["<char1> [Walk] <tv> (21)"]


@pytest.mark.parametrize(
    ("text", "mistake", "line", "message"),
    [
        ("Title\n\n[Stir] <cup> (5)", "unknown verb", 3, "unknown verb [Stir]; nearest: Sit"),
        ("[Sleep]\n[PutIn] <cup> (5)", "wrong number of arguments", 2, "[PutIn] takes two objects, and this step"),
        ('{"SLEEP": [], "WALK": []}', "wrong number of arguments", None, "[Walk] takes one object"),
        ("[Grab] <cup> (4)", "absent object", 1, "<cup> (4): node 4 is a table; the scene has <cup> (5)"),
        ("[Grab] <cup> (99)", "absent object", 1, "<cup> (99): the scene has no node 99; the scene has <cup> (5)"),
        ("[Open] <frige> (6)", "absent object", 1, "<frige> (6): node 6 is a fridge; nothing in the scene is a frige"),
        ("<char1> [Sleep]", "absent object", 1, "the step is for <char1>, and the scene has only one character"),
        ("[Grab] <cup>", "malformed step", 1, "expected an object such as <sofa> (352), found '<cup>'"),
        ("[Grab] <pie> <cup> (5)", "malformed step", 1, "expected an object"),
        ("Grab <cup> (5)", "malformed step", 1, "expected a step"),
        ("[Sleep]\nWakeUp", "malformed step", 2, "expected a step"),
        ("[Walk] <" + "a" * 3000 + "> (5)", "malformed step", 1, "the step is longer than"),
        ('["[Sleep]", 3]', "malformed step", None, "expected a step"),
        ('["[Sleep]", {}]', "malformed step", None, "expected a step"),
        ('["[Sleep]", "go to the tv"]', "malformed step", None, "expected a step"),
        ('{"SLEEP": [], "WALK": [true, {}]}', "malformed step", None, "expected a verb with a list of its objects"),
        ('["[Sleep]",', "malformed step", 1, "the JSON is cut off here"),
        ('{"SLEEP": [],\n"PUTIN": ["cup", "5", "fri', "malformed step", 2, "the JSON is cut off here"),
    ],
)
def test_a_bad_step_keeps_its_place_and_names_the_line_and_the_cause(text, mistake, line, message):
    *good, bad = read(text)
    assert good == ["[Sleep]"] * text.lower().count("sleep", 0, 10)
    assert (bad.mistake, bad.line) == (mistake, line)
    assert bad.reason.startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("I cannot do that.", ": no step such as"),
        ('{"nodes": [{"id": 1}], "edges": []}', ': expected "actions", or a verb with a list of its objects'),
        ('{"actions": [], "actions": ["[Sleep]"]}', ': there are more steps beside those under "actions"'),
        ('{"SLEEP": [], "steps": []}', ': there are more steps beside those under "steps"'),
        ('```json\n["[Sleep]"]\n```\n[WakeUp]', ", line 4: there are steps outside the JSON"),
        ('```\n["[Sleep]"]\n```\nThen:\n```\n["[WakeUp]"]\n```', ", line 6: there are steps outside the JSON"),
        ('{"actions": null}', ': "actions" is null'),
        ('[["[Sleep]"], ["[Sleep]"]]', ": holds 2 programs"),
        ('{"actions": []}\n{"actions": []}', ": holds 2 programs"),
    ],
)
def test_what_is_no_single_program_is_bad_input(text, message):
    with pytest.raises(InputError, match=re.escape(f"plan.txt{message}")):
        read(text)


def test_a_name_with_brackets_or_a_bar_is_read_as_written_and_made_harmless():
    assert read("[Walk] <a|<b>c)> (40)", home_with(node(40, "a|<b>c)"))) == ["[Walk] <a__b_c_> (40)"]


@examples
@given(st.sampled_from(sorted(VERBS)), st.text(min_size=1).filter(str.strip))
def test_a_written_step_reads_back_whatever_the_class_is_called(verb, class_name):
    graph = home_with(node(40, class_name))
    line = format_step((verb, *[graph.names[40]] * VERBS[verb]), graph)
    assert re.fullmatch(r"\[\w+\]( <[^<>()|\n]+> \(40\))*", line)
    assert read(line, graph) == [line]


PIECES = [
    *PLAIN,
    KEYED,
    "<char0>",
    "[Walk]",
    "<cup>",
    "(5)",
    "(1.5)",
    "```",
    '"actions"',
    "null",
    *'[]{}<>()|,:"# \n',
]


@settings(examples, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join))
def test_any_text_gives_plain_lines_bad_steps_or_an_input_error(text):
    try:
        lines = [step for step in read(text) if not isinstance(step, BadStep)]
    except InputError as error:
        assert str(error).startswith("plan.txt")
    else:
        assert read_in(lines, HOME) == lines


def test_progprompts_unity_programs_are_read():
    folder = shared_path("virtualhome", "progprompt")
    scenes = read_graphs(Document.read(folder / "initial_states_env1.json"))
    programs = Document.read(folder / "programs_env1.json").json
    read_programs = [read_in([item], scene.graph()) for item, scene in zip(programs, scenes, strict=True)]
    assert read_programs[0] == ["[Find] <tv> (300)", "[SwitchOn] <tv> (300)"]
    assert all(read_programs)
