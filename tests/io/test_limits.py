"""Rule and family files that are small and expand to gigabytes, or that have characters which cannot be seen."""

import pytest

import groundplan
from groundplan import InputError, demos
from groundplan.io.documents import Document
from groundplan.io.yaml import Item
from tests.support import APARTMENT, ROOT

CASES = ROOT / "tests" / "cases"


@pytest.mark.parametrize("name", ["rules_definitions_double.yaml", "rules_transitions_double.yaml"])
def test_rules_that_double_are_refused(cli, name):
    code, _, err = cli("plan", APARTMENT, "--goal", "holding(apple)", "--rules", CASES / name, "--timeout", 1)
    assert code == 2
    assert name in err and "limit of 300,000 words" in err


def test_kinds_that_double_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"double\.yaml: .* limit of 300,000 words"):
        demos.generate(APARTMENT, tmp_path / "data", count=1, families=CASES / "families_kinds_double.yaml")
    assert list(tmp_path.iterdir()) == []


def test_a_long_chain_of_rules_is_refused(tmp_path):
    lines = [f"  r{number}(x): {{like: r{number + 1}(x)}}" for number in range(1200)]
    (tmp_path / "rules.yaml").write_text("\n".join(["rules:", *lines]))
    with pytest.raises(InputError, match="limit of 30"):
        groundplan.plan(APARTMENT, "holding(apple)", rules=tmp_path / "rules.yaml")


def read(text):
    return Item.read(Document("mine.yaml", text.encode()))


@pytest.mark.parametrize(
    "text", ["a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "a: &a [*a]"]
)
def test_aliases_count_as_written_out(text):
    with pytest.raises(InputError, match="limit of 1,000,000 characters"):
        read(text)


def test_a_file_may_stand_in_a_markdown_fence():
    assert read("```yaml\na: b\n```\n").fields("a")["a"].place == "mine.yaml, line 2"


def test_an_alias_and_odd_spaces_within_text_are_read():
    fields = read('a: &words "10\u00a0kg:\u00a0a\tb"\nb: *words').fields("ab")
    assert fields["b"].text() == "10\u00a0kg:\u00a0a\tb"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("\tgrab(x): false", "has a tab"),
        ("  \tgrab(x): false", "has a tab"),
        ("\u00a0\u00a0grab(x): false", "has a no-break space"),
        ("  grab(x):\u00a0false", "has a no-break space"),
        ("  -\u00a0false", "has a no-break space"),
    ],
)
def test_a_character_that_cannot_be_seen_is_named(line, cause):
    with pytest.raises(InputError, match=f"line 3: {cause}"):
        read(f"version: 1\nrestrictions:\n{line}\n")
