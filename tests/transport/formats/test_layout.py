import random
import re
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symfold.text.errors import InputError
from symfold.transport import Layout, Plan, layout_of_part, parse_layout

LINES = [
    "The first floor contains a tin generator, a tin-compatible microchip, and an argon generator.",
    "The second floor contains an argon-compatible microchip.",
    "The third floor contains a neon generator and a neon-compatible microchip.",
    "The fourth floor contains nothing relevant.",
]
PROSE = "\n".join(LINES) + "\n"
DIAGRAM = (
    "F4 . .  .  .  .  .  .\nF3 . .  .  .  .  NG NM\nF2 . .  .  .  AM .  .\nF1 E TG TM AG . . .\n"
)
BARE = "TG TM AG\nAM\nNG NM\n"
ALL_ROWS = BARE + ".\n"
LISTS = '[["TG", "TM", "AG"], ["AM"], ["NG", "NM"], []]'
FLOORS = [(1, 1), (1, 2), (3, 3)]


def read(text, **options):
    warnings = []
    return parse_layout(text, source="in.txt", on_warning=warnings.append, **options), warnings


def each_line(form, text=PROSE):
    return "".join(form.format(line, n) + "\n" for n, line in enumerate(text.splitlines(), 1))


SAME = {
    "clean": PROSE,
    "upper case": PROSE.upper(),
    "carriage returns": PROSE.replace("\n", "\r"),
    "odd spaces and dashes": PROSE.replace(" ", "\xa0 ").replace("-", "\u2011"),
    "one line": " ".join(LINES),
    "one line, no stops": " ".join(LINES).replace(".", ""),
    "no stops, text below": PROSE.replace(".", "") + "Thanks for any help",
    "double spaced": PROSE.replace("\n", "\n\n"),
    "top floor first": "\n".join(reversed(LINES)),
    "loose grammar": re.sub(r"\b(an?|and) |-compatible", "", PROSE),
    "semicolons": PROSE.replace(",", ";"),
    "digits": PROSE.replace("first", "1st").replace("The second floor", "Floor 2"),
    "colons": PROSE.replace(" contains", ":").replace("microchip", "chip"),
    "list": PROSE.replace("contains", "contains:\n -").replace(", a", ".\n - a"),
    "text around": f"Day 11: Generators\n31\n\n{PROSE}\nGood luck!",
    "html": each_line("<p>{}</p>").replace("tin", "<em>tin</em>").replace("</em>-", "-"),
    "markdown": "```\n" + PROSE.replace("first floor", "**first floor**") + "```",
    "string literal": repr(PROSE),
    "block comment": f"/*\n{PROSE}*/\n",
    "trailing comments": each_line("{}  # checked"),
    "diagram": DIAGRAM,
    "diagram, lower case": DIAGRAM.lower(),
    "diagram, commas": re.sub(" +", ",", DIAGRAM).replace(".", ""),
    "diagram, table": each_line("| {} |", re.sub(" +", " | ", DIAGRAM)),
    "diagram, long labels": DIAGRAM.replace("F", "Floor "),
    "diagram, a word like an item below": DIAGRAM.replace("F", "Floor ") + "From my notes",
    "diagram, bare numbers": DIAGRAM.replace("F", ""),
    "diagram, commented": each_line("// {}", DIAGRAM),
    "short forms in brackets": PROSE.replace("tin generator", "tin generator (SnG)").replace(
        "tin-compatible microchip", "tin chip [TM]"
    ),
    "there is": re.sub(r"The (\w+ floor) contains", r"On the \1 there is", PROSE),
    "markdown headings": each_line("## Floor {1}\n- {0}\n", BARE + "nothing"),
    "numbered pairs": "F1 G1 M1 G2\nF2 M2\nF3 G3 M3\nF4 .",
    "a row for each item": "floor,item\n1,TG\n1,TM\n1,AG\n2,AM\n3,NG\n3,NM\n4,\n,",
    "from a spreadsheet": "1.0\tTG TM AG\n2.0\tAM\n3.0\tNG NM\n4.0\t\n",
    "both": f"{PROSE}\nOr:\n{DIAGRAM}",
    "bare": BARE,
    "bare, titled": f"My input\n-----\n{BARE}\nthanks",
    "bare, numbered": each_line("{1}: {0}", ALL_ROWS),
    "bare, numbers as elements": "50G 50M 18G\n18M\n10G 10M\n.",
    "bare, lists": '["TG", "TM", "AG"],\n["AM"],\n["NG", "NM"],\n[]',
    "bare, words": "tin generator, tin chip, argon generator\nargon chip\nNe-G Ne-M",
    "diagram, step number": DIAGRAM.rstrip() + "   (0)",
    "a bracket in the text below": DIAGRAM + "\nHelp (see [below",
    "lists": LISTS,
    "lists, assigned": f"start = {LISTS};",
    "lists, a line each": LISTS.replace("], ", "],\n  "),
    "lists, in an object": f'{{"floors": {LISTS}, "elevator": 1}}',
    "lists, with keys": '{"F3": ["NG", "NM"], "F1": ["TG", "TM", "AG"], "F2": ["AM"], "F4": []}',
    "lists, None": LISTS.replace("[]", "None"),
    "lists, a state from 0": f"state = (0, {LISTS})",
    "diagram from 0": re.sub(r"F(\d)", lambda label: f"F{int(label[1]) - 1}", DIAGRAM),
    "from the ground floor": PROSE.replace("first", "ground")
    .replace("second", "first")
    .replace("third", "second")
    .replace("fourth", "third"),
    "the usual settings": f"4 floors, capacity 2\n{PROSE}The elevator holds one or two items.",
    "the goal": PROSE + "Bring everything to the fourth floor.",
    "titles": f"AoC 2016, day 11: elevator puzzle\nHere is my input:\n{PROSE}Part 1: 31 steps",
    "lists, as sets": "(frozenset({'TG', 'TM', 'AG'}), {'AM'}, {'NG', 'NM'}, set())",
    "lists, of tuples": re.sub(r'"(.)(.)"', r'("\1", "\2")', LISTS),
    **{form: each_line(form) for form in ["# {}", "// {}", "-- {}", "; {}", "> {}", "- {}"]},
    **{form: each_line(form) for form in ["• {}", "{1}. {0}", "{1}\t{0}", '"{}",,', "\t{} "]},
    **{f"wrapped at {n}": each_line("{}", textwrap.fill(PROSE, n)) for n in (11, 17, 24, 33, 50)},
}


@pytest.mark.parametrize("form", SAME)
def test_forms_of_one_layout(form):
    layout, warnings = read(SAME[form])
    assert sorted(pair[1:] for pair in layout.pairs) == FLOORS
    assert (layout.floors, layout.elevator, warnings) == (4, 1, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (PROSE + "\nPart 2:\n  An elerium generator.\n", "line 7: skipped 'An elerium generator.'"),
        (PROSE + "# The first floor contains an iron generator.", "line 5: .* is a comment"),
        (PROSE + "# capacity: 3", "line 5: .* is a comment"),
        (
            PROSE.replace(", and an argon", ".\nThe first floor contains an argon"),
            "line 2: floor 1 is described again",
        ),
    ],
)
def test_an_oddity_that_leaves_one_reading_is_reported(text, warning):
    layout, warnings = read(text)
    assert sorted(pair[1:] for pair in layout.pairs) == FLOORS
    assert re.search(warning, warnings[0])


SETTINGS = {
    "capacity: 3": (4, 3, 1),
    "CAPACITY = 3.0": (4, 3, 1),
    "max_items = 3": (4, 3, 1),
    "Elevator capacity: 3 items": (4, 3, 1),
    "You can carry three items.": (4, 3, 1),
    "The elevator can hold at most 3 items at a time.": (4, 3, 1),
    "- Up to three items per trip": (4, 3, 1),
    "floors: 6": (6, 2, 1),
    "--floors 6": (6, 2, 1),
    "There are six floors.": (6, 2, 1),
    "Number of floors: 5, capacity: 4": (5, 4, 1),
    "The goal is the fifth floor.": (5, 2, 1),
    "You start on the third floor.": (4, 2, 3),
    "floors=5 capacity=3": (5, 3, 1),
    "Start: floor 2": (4, 2, 2),
    "start_floor = 2": (4, 2, 2),
}


@pytest.mark.parametrize("line", SETTINGS)
def test_a_plain_setting_is_read_and_an_option_overrules_it(line):
    for text in (f"{line}\n{PROSE}", f"{PROSE}{line}", f"{line}\n{BARE}"):
        layout, warnings = read(text)
        assert (layout.floors, layout.capacity, layout.elevator, warnings) == (*SETTINGS[line], [])
    layout, _ = read(text, floors=7, capacity=5, start_floor=1)
    assert (layout.floors, layout.capacity, layout.elevator) == (7, 5, 1)


REMARKS = [
    "The elevater starts on floor 2.",
    "The fifth flor contains nothing.",
    "The fifth floor is the goal.",
    "The elevator starts on the third.",
    "The lift waits near the third floor.",
    "The elevator can carry 3 items, but only upwards.",
    "You may take a third item along.",
    "The elevator may travel empty.",
    "Generators cannot ride together.",
    "Plus two more pairs",
    "An iron generator.",
    "capacity: 2-3",
    "capacity: 2,5",
    "k = 3",
    "capacity: n/a",
    "6 3",
    "You can take three with you",
    "X5 . . .",
    "Bigger lift today",
    "No going down!",
    "plus a cobalt pair",
]


@pytest.mark.parametrize("remark", REMARKS)
def test_a_remark_that_could_matter_is_refused(remark):
    for text in (PROSE, DIAGRAM):
        with pytest.raises(InputError, match="line 5"):
            read(text + remark)


@pytest.mark.parametrize(
    ("text", "floors"),
    [
        ("F3 .\nF2 NG NM\nF1 E TG TM", 3),
        ('[["TG", "TM"], []]', 2),
        ("F1 TG TM", 4),
        (BARE, 4),
        ("F1 TG TM\nF2 NG NM", None),
        ("\n".join(LINES[:3]), None),
        ('[["TG", "TM"], ["NG"], ["NM"]]', None),
    ],
)
def test_fewer_than_four_floors(text, floors):
    if floors:
        assert read(text)[0].floors == floors
    else:
        with pytest.raises(InputError, match=r"Give --floors . or --floors 4"):
            read(text)
    assert read(text, floors=3)[0].floors == 3


def test_an_index_that_may_count_from_0_needs_the_option():
    for text in (f"(2, {LISTS})", f"(1,{LISTS})", f'{{"floors": {LISTS}, "elevator": "3"}}'):
        with pytest.raises(InputError, match=r"line 1: .*counted from 0.*--start-floor"):
            read(text)
        assert read(text, start_floor=3)[0].elevator == 3


def test_a_lone_item_is_reported():
    layout, warnings = read(PROSE.replace("an argon-compatible microchip", "nothing"))
    assert ("argon", 1, None) in layout.pairs
    assert warnings == ["in.txt, line 1: the argon generator has no microchip"]


ADDED = {  # a line, and what it changes
    **dict.fromkeys(
        ["My input", "6", "33", "floor,items", "Floor  Contents", "Good luck!"], (4, 2, 1)
    ),
    **dict.fromkeys(["(copied from a forum)", "# note", "2016-12-11", "-----"], (4, 2, 1)),
    **dict.fromkeys(REMARKS),
    **SETTINGS,
}


@pytest.mark.parametrize("seed", range(8))
def test_an_addition_gives_the_right_layout_or_a_refusal(seed):
    rng = random.Random(seed)
    for _ in range(60):
        text = rng.choice([PROSE, DIAGRAM, BARE, LISTS, SAME["bare, numbered"], SAME["both"]])
        lines = text.splitlines()
        added, right = rng.choice([*ADDED.items(), *[(text, (4, 2, 1))] * 4])
        lines.insert(rng.choice([0, len(lines), rng.randrange(len(lines))]), added)
        with suppress(InputError):
            layout, _ = read("\n".join(lines))
            assert (layout.floors, layout.capacity, layout.elevator) == right, lines
            assert sorted(pair[1:] for pair in layout.pairs) == FLOORS, lines


def test_warnings_go_to_python_by_default():
    with pytest.warns(UserWarning, match="no microchip"):
        parse_layout("F1 HG")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("hello", "found no layout"),
        (PROSE.replace("neon generator", "neon genrator"), "line 3: cannot read 'neon genrator'"),
        (PROSE.replace("second", "secnd"), "line 2: cannot tell which floor"),
        (PROSE.replace("first floor", "first flor"), "line 1: cannot tell which floor"),
        (PROSE.replace("first floor contains", "first floor contians"), "line 1: cannot tell"),
        (PROSE.replace("a neon gen", "no neon gen"), "line 3: cannot read 'no neon'"),
        (PROSE.replace("neon", "tin"), "line 3: the tin generator"),
        (PROSE.replace(", and", ". And"), "line 1: cannot tell which floor"),
        (PROSE + each_line("{}").replace("n ", "nium ").replace("n-", "nium-"), "line 5"),
        (PROSE.replace("first", "ground"), "line 2: is floor 1 empty, or is its line lost"),
        (PROSE.replace(LINES[1], ""), "line 3: is floor 2 empty"),
        (PROSE.replace("argon-", "argin-"), "line 2: are 'argin' and 'argon' one element or two"),
        (
            PROSE + "The fourth floor contains an iron generator.",
            "line 5: floor 4 has a second row",
        ),
        ("capacity: 3\n" + PROSE + "capacity: 4", "line 6: 'capacity: 4' contradicts"),
        (PROSE + "floors: 3", "line 5: 'floors: 3' does not fit"),
        (PROSE + "Bring everything to the third floor.", "the goal is always the top"),
        ("\n".join(LINES[:3])[:-1], "line 3: .* is the file cut short"),
        (DIAGRAM[:-5], "line 4: .* is the file cut short"),
        (f'{{"floors": {LISTS}, "elevator": null}}', "line 1"),
        (f'{{"floors": {LISTS}, "seats": 3}}', "line 1: .* is not understood"),
        (f"({LISTS}, 2)", "line 1: .* is not understood"),
        (LISTS + "]", "line 1: .* is not understood"),
        (BARE.replace("AM", "AM."), "line 2: is this line one floor or two"),
        ("x\n" + BARE, "line 1: 'x' could change the answer"),
        (".\nNG NM\nAM\nTG TM AG", "line 1: is this empty row the first floor or the top"),
        ("NG NM  # floor 2\nTG TM  # floor 1", "line 2: do the rows run up or down"),
        (PROSE.replace("fourth", "17th"), "limit of 16 floors"),
        (PROSE + DIAGRAM.replace("AM", "."), "line 5: the diagram and the sentences"),
        (PROSE + "Ignore the argon.", "line 5: .* could change the answer"),
        (PROSE.replace("tin generator", "tin generator TG"), "line 1: .* one item or two"),
        ("Listed top to bottom\n\n" + BARE, "line 1: do the rows run up or down"),
        (DIAGRAM + DIAGRAM, "line 5: floor 4 has a second row"),
        (DIAGRAM.replace("F4 .", "F4 E"), "line 4: the elevator is on floors 4 and 1"),
        (DIAGRAM.replace("AM", "AX"), "line 3: cannot read 'AX'"),
        (BARE.replace("AM\n", "AM\n\n"), "line 3: is this line an empty floor"),
        (BARE.replace("TM", "TX"), "line 1: cannot read 'TX"),
        ("TGxTM\nNG NM\nAG AM", "line 1: cannot read 'TGxTM'"),
        (LISTS[:-1], r"line 1: '\[' is never closed"),
        ("[" * 21 + "AG" + "]" * 21, "nested more than 20 deep"),
        (DIAGRAM.replace("NG", "[NG"), r"line 2: '\[' is never closed"),
        (LISTS[1:-1], "line 1: is this one floor or several"),
        ("TG TM; NG NM", "line 1: is this one floor or several"),
        ("- - TG\n  - TM\n- - NG\n  - NM", "line 1: lists in YAML's block style"),
        (f"[{LISTS}]", "nested too deeply"),
        ("F1 CoG CoM\nF2 COG", "line 2: the CO generator .* is listed twice"),
        ("Team\n" + BARE, "line 1: is 'Team' a title"),
        ("NG NM\nAM\nE TG TM AG", "which row is the first floor"),
        ("F1 " + " ".join(f"x{n}G" for n in range(1001)), "limit of 1,000 pairs"),
        ("AG AM\n" * 20, "line 17: .* limit of 16 floors"),
        ("x" * 5_000_000, "limit of 4 MiB"),
        (PROSE.replace("The first floor", "Downstairs"), "line 1: cannot tell which floor"),
        ("\n" * 300_000, "limit of 200,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_wrong_or_ambiguous_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        DIAGRAM.replace("E", ".").replace("F3 .", "F3 E"),
        PROSE + "The elevator starts on the third floor.",
        f"{LISTS}\nThe elevator starts on floor 3.",
        "Elevator: 3\n" + BARE,
        "Elevator on floor 3\n" + PROSE,
        PROSE.replace("a neon generator", "the elevator, a neon generator"),
    ],
)
def test_the_elevator_can_start_higher(text):
    assert read(text)[0].elevator == 3


def test_case_tells_elements_apart_only_where_each_has_a_pair():
    assert read("CoG CoM\nCOG COM")[0].pairs == (("Co", 1, 1), ("CO", 2, 2))
    assert read("F1 CoG\nF2 COM", floors=4)[0].pairs == (("CO", 1, 2),)


def test_it_says_what_it_read():
    said = []
    parse_layout(LISTS, source="in.txt", on_read=said.append)
    assert said == [
        "read in.txt as nested lists: 3, 1, 2, 0 items on floors 1 to 4, elevator on floor 1"
    ]


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(["rt", "e", "a", "an", "Co", "CO", "f1", "c++", "-", "\u72fc", "gen"]),
        st.tuples(st.integers(1, 5), st.integers(1, 5)),
        min_size=1,
    ),
    st.integers(1, 5),
)
def test_a_drawn_layout_reads_back(elements, elevator):
    layout = Layout([(name, *at) for name, at in elements.items()], floors=5, elevator=elevator)
    back, warnings = read(Plan(layout, ()).describe(places=True))
    assert sorted(pair[1:] for pair in back.pairs) == sorted(elements.values())
    assert (back.floors, back.elevator, warnings) == (5, elevator, [])


def test_the_highest_floor_named_is_the_top():
    assert read(PROSE + "The fifth floor is empty.")[0].floors == 5


@pytest.mark.parametrize(
    ("text", "pairs", "warns"),
    [
        (PROSE, 5, False),
        (PROSE.replace("tin", "elerium").replace("neon", "dilithium"), 3, True),
        (PROSE.replace("tin", "elerium"), 4, True),
        ("F1 EG EM DG DM TG TM", 3, True),
        ("F1 AG AM BG BM CG CM DG DM EG EM", 7, True),
    ],
)
def test_part_two_never_adds_a_pair_twice(text, pairs, warns):
    warnings = []
    assert len(layout_of_part(read(text)[0], 2, on_warning=warnings.append).pairs) == pairs
    assert bool(warnings) == warns


@given(st.lists(st.sampled_from(re.findall(r"\w+|\W", PROSE + DIAGRAM + "#0:/*")), max_size=40))
def test_any_text_is_read_or_refused(pieces):
    with suppress(InputError):
        assert read("".join(pieces))[0].pairs
