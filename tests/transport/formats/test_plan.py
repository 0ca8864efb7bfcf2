from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from symfold.text.errors import InputError
from symfold.transport import Layout, Pair, builtin_puzzle, parse_plan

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
        "up: TG TM\nup: tg, tm",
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


def test_a_driver_who_is_named_once_is_not_assumed():
    assert read("ferryman, goat\ngoat").fault() == (2, "nobody on board can drive")


def test_a_trip_off_the_end_is_illegal_not_unreadable():
    assert read("down: TG", TIN).fault().trip == 1


@pytest.mark.parametrize(
    ("text", "puzzle", "message"),
    [
        ("goat\nalone\nwolff\ngoat", WOLF, "line 3: 'wolff' .* did you mean 'wolf'"),
        ("goat and sheep", WOLF, "line 1: 'sheep'"),
        ("hello", WOLF, "found no trips"),
        ("TG TM\nTG TM", TIN, "line 2: say where"),
        ("2 wives", builtin_puzzle("jealous-husbands"), "say which 'wife'"),
        ('{"plan": [{"items": ["yak"]}]}', WOLF, "'yak' in trip 1"),
        ('{"plan": [', WOLF, "line 1: not valid JSON"),
        ('{"plan": ' + "[" * 200_000, WOLF, "nested too deeply"),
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
