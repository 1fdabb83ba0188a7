"""In these texts, S stands for a good step. Each line is marked as a step (s), a remark (r) or layout (.)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundplan.io.documents import Document
from groundplan.model.program import Remark
from groundplan.worlds.kit.written.lines import program_lines
from groundplan.worlds.virtualhome.world import VirtualHome


def marks(text):
    lines = [line[:-1] + "[Walk] <tv> (21)" if line.endswith("S") else line for line in text.split("|")]
    found = ["."] * len(lines)
    for item in program_lines(Document("p", "\n".join(lines).encode()), VirtualHome.phrasebook()):
        if isinstance(item, Remark):
            found[item.line - 1] = "r"
        else:
            found[item.number - 1] = "s"
    return "".join(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Watch TV|Walk to the sofa and sit.|||S", "rr..s"),
        ("Watch TV|I sit down and watch it.|S", "rrs"),
        ("## Plan|S|# why|---|S", "rsr.s"),
        ("Here it is:|S||That should do it.", "rs.r"),
        ("1. Go to the TV:|S|2. And again:|S", "rsrs"),
        ("Sure.|```|S|```|1. Walk there, to be close.", "r.s.r"),
        ("Objects: [tv, sofa]|S||(see above)", "rs.r"),
        ('Goal: {"tv": "on"}|S', "rs"),
        ("Objects: [tv]|1. Walk to the tv", "rs"),
        ("Sure.|```json|[]|```|Done.", "r...r"),
    ],
)
def test_what_is_plainly_prose_is_a_remark(text, expected):
    assert marks(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S|Summon the unicorn|S", "sss"),
        ("S||The agent summons it.||S", "s.s.s"),
        ("S|Summon the unicorn.", "ss"),
        ("S||Then pick up the unicorn.", "s.s"),
        ("1. Summon the unicorn|2. S", "ss"),
        ("1. S|2. Summon the unicorn:|3. S", "sss"),
        ("- S||- Summon the unicorn", "s.s"),
        ("Step 1: Summon it||S", "s.s"),
        ("Title|Pick up the unicorn|S", "rss"),
        ("(summon unicorn)|(walk tv)", "ss"),
        ("summon(unicorn)|S", "ss"),
        ("Grab <unicorn>||S", "s.s"),
        ("S|[Grab <unicor", "ss"),
        ("Sure.|```|S|Summon the unicorn|```", "r.ss."),
    ],
)
def test_what_might_be_a_step_is_one(text, expected):
    assert marks(text) == expected


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["S", "2. S", "", "```", "# a", "Title", "Go home.", "- b", "So:"]), max_size=7))
def test_no_line_that_says_something_is_lost(lines):
    lines = ["Title", *lines, "S"]
    assert [mark == "." for mark in marks("|".join(lines))] == [line in ("", "```") for line in lines]
