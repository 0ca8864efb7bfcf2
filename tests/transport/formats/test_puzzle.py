import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symfold.text.errors import InputError
from symfold.transport import (
    Apart,
    NeverOutweighed,
    OnlyWith,
    parse_puzzle,
    puzzle_text,
    solve_crossing,
)
from symfold.transport.formats.catalogue import builtin_text

TEXT = """\
places = ["quay", "isle"]
items = ["keeper", "cat", "mouse", "cheese"]

[vehicle]
capacity = 2
drivers = "keeper"

[[rules]]
keep = "mouse"
apart_from = ["cat", "cheese"]
unless = "keeper"
"""


def read(text, **settings):
    return parse_puzzle(text, source="p.toml", on_warning=lambda _: None, **settings)


SAME = {
    "carriage returns": TEXT.replace("\n", "\r"),
    "curly quotes": re.sub(r'"(\w+)"', "\u201c\\1\u201d", TEXT),
    "odd spaces": TEXT.replace(" ", "\xa0"),
    "keys in capitals": re.sub(r"(?m)^\[*\w+", lambda key: key[0].upper(), TEXT),
    "hyphens": TEXT.replace("apart_from", "apart-from"),
    "names in another case": TEXT.replace('keep = "mouse"', 'keep = " Mouse"'),
    "an empty title": 'title = ""\n' + TEXT,
    "a quoted number": TEXT.replace("2", '"2"'),
    "fenced": f"My puzzle\n```toml\n{TEXT}```\nAny ideas?",
    "quoted": re.sub(r"(?m)^", "> ", TEXT),
    "all commented": re.sub(r"(?m)^", "# ", TEXT),
    "other comments": f"// capacity = 3\n{TEXT}; done",
}


@pytest.mark.parametrize("form", SAME)
def test_forms_of_one_puzzle(form):
    assert read(SAME[form]) == read(TEXT)
    assert solve_crossing(read(TEXT)).steps == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("capacity", "capasity"), "line 5: unknown key 'capasity'.*mean 'capacity'"),
        (TEXT.replace('keep = "mouse"', 'keep = "rat"'), "line 9: unknown item 'rat' in rule 1"),
        (TEXT.replace('"isle"]', '"reef", "isle"]\nlinks = [["quay", "isle"]]'), "place 'reef'"),
        (TEXT.replace('= "mouse"', '= "mouse."'), "line 9: unknown item 'mouse.'.*mean 'mouse'"),
        ('goal = "moon"\n' + TEXT, "line 1: unknown place 'moon'"),
        (TEXT.replace('"mouse",', '"mouse", "mouse",'), "a name of its own, unlike 'mouse'"),
        (TEXT.replace("2", "2.5"), "line 5: 'capacity' .* whole number"),
        (TEXT.replace('"cat",', "{count = 2},", 1), "'name' must be a name"),
        ('links = [{from = "quay"}]\n' + TEXT, "'to' must be a name"),
        ('links = ["quay", "isle"]\n' + TEXT, "line 1: 'links' must hold tables"),
        (TEXT.replace("2", "true"), "line 5: 'capacity'"),
        (TEXT.replace("2", "nan"), "line 5: 'capacity'"),
        (TEXT.replace("= 2", "2"), "line 5: not valid TOML"),
        (TEXT.replace("unless =", "unless:"), "line 11: not valid TOML"),
        (TEXT + "where: boat", "line 12: not valid TOML"),
        (TEXT + 'where = "bank"', "line 12: 'where' must be"),
        (TEXT.replace("apart_from", "not_outnumbered_by"), "rule 1 needs"),
        (TEXT.replace('"cat",', '{name = "cat", count = 99999},', 1), "limit of 1,000 items"),
        (TEXT.replace('"cat",', '{name = "cat", time = [1, 2]},', 1), "a list of 1"),
        (TEXT.replace('"cat",', '{name = "cat", count = "2+2"},', 1), "must be a whole number"),
        (TEXT + 'only_with = "cat"', "line 12: rule 1 needs 'only_with' taken out"),
        (TEXT + 'by = "weight"', "line 12: .*'by' .* does not go with 'apart_from'"),
        (TEXT.replace("= 2", "= 2\nempty = 3"), "line 6: 'empty' .* true or false"),
        ("a = " + "[" * 200_000, "nested too deeply"),
        ("a" + ".a" * 200_000 + " = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "not valid TOML: Exceeds the limit"),
        ("a = '" + "x" * 2**20 + "'", "limit of 1 MiB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_size_and_capacity_replace_the_files():
    puzzle = read(builtin_text("missionaries"), size=5, capacity=3)
    assert (len(puzzle.items), puzzle.capacity) == (10, 3)
    with pytest.raises(InputError, match="does not scale"):
        read(TEXT, size=2)


def test_names_may_differ_only_by_case():
    text = """
    items = ["G1", "G2", "g1", "g2", "Ab", "aB"]
    vehicle.capacity = 2
    rules = [{keep = ["g1", "g2"], apart_from = ["G1", "G2"], unless_own = ["G1", "G2"]}]
    """
    assert read(text).rules[0] == Apart("g1", ["G1", "G2"], "G1")
    with pytest.raises(InputError, match=r"'ab' in \[vehicle\] is ambiguous"):
        read(text + 'vehicle.drivers = "ab"')


def test_the_wider_rules():
    text = """
    places = ["a", "b", "c"]
    links = [["a", "b"], {from = "a", to = "c", past = "b"}]
    items = [{name = "x", weight = 2}, {name = "y", weight = 3}]
    vehicle = {capacity = 2, empty = true, name = "cart"}
    rules = [{keep = "x", only_with = "y"}, {keep = "x", not_outnumbered_by = "y", by = "Weight"}]
    """
    puzzle = read(text)
    assert puzzle.rules == (OnlyWith("x", "y"), NeverOutweighed("x", "y"))
    assert (puzzle.empty, puzzle.vehicle_name, puzzle.passed("c", "a")) == (True, "cart", ("b",))


def test_a_rule_that_can_never_apply_gets_a_warning():
    warnings = []
    parse_puzzle(TEXT.replace('["cat", "cheese"]', '"mouse"'), on_warning=warnings.append)
    assert warnings == ["rule 1 can never apply: it keeps mouse apart only from itself"]


def test_weights():
    text = """
    items = [{name = "adult", count = 2, weight = 80}, {name = "child", count = 2, weight = 40}]
    vehicle = {max_weight = 80}
    """
    assert solve_crossing(read(text)).steps == 9


@given(st.data())
def test_any_edit_is_read_or_refused(data):
    pieces = re.findall(r'"[^"]*"|\w+|\W', TEXT)
    new = st.sampled_from([*pieces, "[]", "{}", "0", "-1", "[[1]]", "inf", "2020-01-01", '""'])
    for _ in range(data.draw(st.integers(1, 3))):
        pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(new)
    with suppress(InputError):
        assert read("".join(pieces)).items


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT + "The boat holds three.", "line 12: .* is not understood"),
        ("The cat eats the cheese.\n" + TEXT, "line 1: .* is not understood"),
        ("size = 3\n" + TEXT, "line 1: 'size' is given, but no item"),
        (TEXT + '[[rules]]\nkeep = "cat"\nnot_outnumbered_by = "mouse"\nby = "weight"', "weights"),
        ('{"items": ["a"], "items": ["b"], "vehicle": {"capacity": 1}}', "a key twice"),
        (TEXT.replace('"cat",', '{name = "cat", aliases = "mouse"},', 1), "another item's name"),
    ],
    ids=range(6),
)
def test_what_could_change_the_answer_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_count_of_0_a_free_goal_and_a_margin():
    puzzle = read("""
    items = [{name = "m", count = 2}, {name = "c", count = 0}, {name = "dog", goal = "any"}]
    vehicle.capacity = 2
    rules = [{keep = "m", not_outnumbered_by = ["c", "dog"], margin = -1}]
    """)
    assert puzzle.goals == {"m 1": "right bank", "m 2": "right bank"}
    assert (puzzle.rules[0].by, puzzle.rules[0].margin) == ({"dog"}, -1)


HARMLESS = ["My puzzle", "4", "Any ideas?", "# note", "(from a book)", "-----"]
WEIGHTY = ["capacity: 3", "Three fit in the boat", "The keeper may swim.", "Also, cat eats cheese"]


@pytest.mark.parametrize("seed", range(4))
def test_an_addition_gives_the_same_puzzle_or_a_refusal(seed):
    rng = random.Random(seed)
    for _ in range(40):
        text = rng.choice([TEXT, *(puzzle_text(read(TEXT), each) for each in ("json", "txt"))])
        lines = text.splitlines()
        added = rng.choice([*HARMLESS, *WEIGHTY, text])
        lines.insert(rng.choice([0, len(lines), rng.randrange(len(lines))]), added)
        with suppress(InputError):
            assert read("\n".join(lines)) == read(TEXT), lines
            assert added not in WEIGHTY, lines
