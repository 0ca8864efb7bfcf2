import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symfold.text.errors import InputError
from symfold.text.escape import printable
from symfold.transport import Item, Layout, Pair, Plan, Puzzle, Trip, builtin_puzzle, parse_plan

WOLF = builtin_puzzle("wolf-goat-cabbage")
TIN = Layout((Pair("tin", 1, 1),), floors=3)
CARGO = ["goat", "alone", "wolf", "goat", "cabbage", "alone", "goat"]


def read(text, puzzle=WOLF):
    return parse_plan(text, puzzle, source="plan.txt", on_warning=lambda _: None)


def lines(form):
    banks = ["left bank", "right bank"]
    return "\n".join(
        form.format(cargo=cargo, n=n + 1, a=banks[n % 2], b=banks[1 - n % 2], arrow="→←"[n % 2])
        for n, cargo in enumerate(CARGO)
    )


@pytest.mark.parametrize(
    "text",
    [
        lines("{cargo}"),
        lines("{n}. Ferryman and {cargo}").upper(),
        lines("- {arrow} {cargo}"),
        lines("# {cargo}"),
        lines("Step {n}: take the {cargo} to the {b}."),
        lines("{cargo} to {b} from {a}"),
        lines("{b} <- {a}: {cargo}  # sure"),
        "moves = " + json.dumps([[cargo] for cargo in CARGO]).replace('"alone"', ""),
        json.dumps({"moves": [["ferryman", cargo] for cargo in CARGO]}, indent=2),
        lines('"{n}","{a}","{b}","{cargo}"'),
        "trip,from,to,load\n" + lines("{n},{a},{b},{cargo},,"),
        "Wolf, goat and cabbage\n\n" + lines("{cargo}\n") + "\nDone!",
    ],
)
def test_forms_of_one_plan(text):
    plan = read(text)
    assert [set(trip.items) - {"ferryman"} for trip in plan] == [{c} - {"alone"} for c in CARGO]
    assert plan.fault() is None


@pytest.mark.parametrize(
    "text",
    [
        '[(1, 2, ["TG", "TM"]), (2, 3, ["TG", "TM"])]',
        "F3 .\nF2 .\nF1 E TG TM (0)\n\nF3 .\nF2 E TG TM\nF1 .\n\nF3 E TG TM\nF2 .\nF1 .",
        "Step 1:\nF3 .\nF2 E TG TM\nF1 .\nStep 2:\nF3 E TG TM\nF2 .\nF1 .",
        "F3\nF2 .\nF1 E TG TM\n\nF3\nF2 TG TM\nF1 .\n\nF3 TG TM\nF2\nF1",
        "F3 .\nF2 .\nF1 E TG TM\n\nF2 TG TM\nup: TG TM",
        "up: TG TM\nup: tg, tm",
        "1 up TG TM\n2 up TG TM",
        '[{"to": 2, "items": ["TG", "tin\xa0chip"]}, {"to": 3, "items": ["TG", "TM"]}]',
        "1 -> 2: tin generator, tin-compatible microchip\nF2 to F3: tin chip + tin gen",
        '[{"from": 1, "to": 2, "items": ["TG", "TM"]}, {"to": 3, "items": ["TG", "TM"]}]',
    ],
)
def test_elevator_plans(text):
    plan = read(text, TIN)
    assert (len(plan), plan.fault()) == (2, None)


def test_counts_stand_for_interchangeable_items():
    text = (
        "2 cannibals\n1 cannibal\ntwo cannibals\na cannibal\n2 missionaries\n"
        "1 missionary 1 cannibal\n2 missionaries\ncannibal\n2 cannibals\ncannibal\n2 cannibals"
    )
    plan = read(text, builtin_puzzle("missionaries"))
    assert (len(plan), plan.fault()) == (11, None)


def test_spelling_counts_where_names_differ_in_nothing_else():
    puzzle = Puzzle([Item(name) for name in ("G1", "g1", "C", "C++", "Ann")], capacity=2)
    trips = read("G1 and C++\ng1\nC, ann", puzzle).trips
    assert [trip.items for trip in trips] == [("G1", "C++"), ("g1",), ("C", "Ann")]
    with pytest.raises(InputError, match="'AB' is ambiguous"):
        read("ab and c\nc, AB", Puzzle([Item("ab"), Item("Ab"), Item("c")], capacity=2))


def test_only_the_elevator_has_parts():
    puzzle = Puzzle([Item("part 1"), Item("part 2")], capacity=2, title="Part 2 of my homework")
    plan = read("part 2\npart 2\npart 1, part 2", puzzle)
    assert (len(plan), plan.fault()) == (3, None)
    assert read(f"{puzzle.title}: {plan.summary}\n{plan}", puzzle) == plan


ODD_NAMES = [
    *["a", "A", "b", "a, b", "a b", " a", "a ", "1", "1.", "up", "empty", "to", "-", "+", "E"],
    *["#1", "x # y", "/* a", "b */", "<!--", "-->", "a -> b", "a: b", "a:", "|", "[[", "]", "("],
    *[
        '"',
        '"a"',
        "\\",
        "\\n",
        "\n",
        "\b",
        "\u2013",
        "\uff41",
        "e\u0301",
        "\xe9",
        "\u72fc",
        "\xa0x",
    ],
    *["x (time 1)", "x: 3 trips", "Part 2", "F1 .", '{"plan"', "\u2028x", "%", "rem x", "floor #1"],
]


@pytest.mark.parametrize("seed", range(60))
def test_whatever_is_written_reads_back(seed):
    rng = random.Random(seed)
    usable = [name for name in ODD_NAMES if name.strip()]
    names = rng.sample(usable, 8)
    places = rng.sample(usable, 3)
    items = [Item(name, time=rng.choice([1, 1 + seed % 2])) for name in names]
    puzzle = Puzzle(items, capacity=3, places=places, title=rng.choice(usable), empty=True)
    trips = [
        Trip(*rng.sample(places, 2), tuple(rng.sample(names, rng.randrange(4)))) for _ in range(6)
    ]
    plan = Plan(puzzle, tuple(trips))
    heading = printable(f"{puzzle.title}: {plan.summary}") + "\n"
    for text in (
        heading + str(plan),
        heading + plan.describe(places=True),
        json.dumps(plan.to_dict()),
        json.dumps(plan.to_dict(), ensure_ascii=False, indent=2),
    ):
        assert parse_plan(text, puzzle, on_warning=pytest.fail) == plan


def test_a_crossing_reads_back_from_its_diagrams_alone():
    plan = read(lines("{cargo}"))
    drawn = [line for line in plan.describe(places=True).split("\n") if "|" in line]
    loads = [set(trip.items) for trip in read("\n".join(drawn))]
    assert loads == [set(trip.items) for trip in plan]


def test_a_driver_who_is_named_once_is_not_assumed():
    assert read("ferryman, goat\ngoat").fault() == (2, "nobody on board can drive")


def test_a_trip_off_the_end_is_illegal_not_unreadable():
    assert read("down: TG", TIN).fault().trip == 1


@pytest.mark.parametrize(
    ("text", "puzzle", "message"),
    [
        ("goat\nalone\nwolff\ngoat", WOLF, "line 3: unknown .* 'wolff'; did you mean 'wolf'"),
        ("goat and camel", WOLF, "line 1: .*unknown item or place 'camel'"),
        ('[["goat"], [], ["wolf"]', WOLF, r"line 1: '\[' is never closed"),
        ('["goat"]\n["alone"', WOLF, "line 2"),
        ("goat; alone; wolf; goat", WOLF, "line 1: .*is this one trip or several"),
        ("(goat), (), (wolf)", WOLF, "line 1: .* or another trip"),
        ('[[["goat"], [], ["wolf"]]]', WOLF, "line 1: .*is this one trip or several"),
        ("[goat]\n[]\n[wolf]", WOLF, "line 2: this trip names no item"),
        ("goat\n-\nwolf", WOLF, "line 2: this trip names no item"),
        ("- - ferryman\n  - goat\n- - ferryman", WOLF, "line 1: lists in YAML's block style"),
        ("1. goat\n2.\n3. wolf", WOLF, "line 2: this trip names no item"),
        ("F3 E TG\nF2 . TM\nF1 .", TIN, "line 1: no one trip leads"),
        ("F2 E TG\nF1 .", TIN, "line 1: this diagram does not show 'tin microchip'"),
        ("gaot\nalone\nwolf", WOLF, "line 1: .* did you mean 'goat'"),
        ("goat\nalone\n\ncabage", WOLF, "line 4: .* did you mean 'cabbage'"),
        ("hello", WOLF, "found no trips"),
        ("TG TM\nTG TM", TIN, "line 2: say where"),
        ("2 wives", builtin_puzzle("jealous-husbands"), "say which one goes, such as 'wife 1'"),
        ('{"plan": [{"items": ["yak"]}]}', WOLF, "trip 1: .*unknown item or place 'yak'"),
        ('{"steps": 7, "plan": [', WOLF, "line 1: not valid JSON"),
        ('{"items": ' + "[" * 200_000, WOLF, "nested too deeply"),
        ("[" * 200_000, WOLF, "nested more than 20 deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_wrong_or_ambiguous_is_refused(text, puzzle, message):
    with pytest.raises(InputError, match=message):
        read(text, puzzle)


@given(st.lists(st.sampled_from([*CARGO, "\n", "->", "up", "left", "right", "from", "2", "TG"])))
def test_any_text_is_read_or_refused(words):
    for puzzle in (WOLF, TIN):
        with suppress(InputError):
            plan = read(" ".join(words), puzzle)
            assert ((fault := plan.fault()) and fault.reason) or len(plan) >= 2
