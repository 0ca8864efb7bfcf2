"""Plans as people and language models write them. The texts are model-written."""

import json
import random

import pytest

from symfold.text.errors import InputError
from symfold.transport import builtin_puzzle, parse_layout, parse_plan, parse_puzzle

WOLF = builtin_puzzle("wolf-goat-cabbage")
FOX = builtin_puzzle("fox-chicken-grain")
MC = builtin_puzzle("missionaries")
COUPLES = builtin_puzzle("jealous-husbands", size=2)
BRIDGE = builtin_puzzle("bridge-and-torch")
LIFT = parse_layout("F4 .\nF3 .\nF2 .\nF1 E HG HM")
TIN = parse_layout("F3 .\nF2 tin generator\nF1 tin chip")

CARGO = ["goat", "", "wolf", "goat", "cabbage", "", "goat"]
LOADS = [(0, 2), (0, 1), (0, 2), (0, 1), (2, 0), (1, 1), (2, 0), (0, 1), (0, 2), (0, 1), (0, 2)]
WALKS = [(0, 1), (0,), (2, 3), (1,), (0, 1)]


def wolf(there, back, alone):
    """A line for each trip, with the banks after it."""
    left, lines = ["farmer", "wolf", "goat", "cabbage"], []
    for n, cargo in enumerate(CARGO, 1):
        moved = ["farmer", cargo] if cargo else ["farmer"]
        left = [name for name in left if name not in moved] if n % 2 else left + moved
        right = [name for name in ("farmer", "wolf", "goat", "cabbage") if name not in left]
        form = there if n % 2 else back if cargo else alone
        banks = {"left": ", ".join(left), "right": ", ".join(right)}
        banks |= {side[0]: "".join(re[0] for re in banks[side].split()).upper() for side in banks}
        lines.append(form.format(n=n, x=cargo, X=cargo[:1].upper(), **banks))
    return "\n".join(lines)


def wolf_with(tail, head="{n}. "):
    forms = ("Take the {x} across", "Bring the {x} back", "Return alone")
    return wolf(*(head + form + tail for form in forms))


def mc(there, back=None):
    lines, m_left, c_left = [], 3, 3
    for n, (m, c) in enumerate(LOADS, 1):
        sign = -1 if n % 2 else 1
        m_left, c_left = m_left + sign * m, c_left + sign * c
        words = [f"{m} missionar{'y' if m == 1 else 'ies'}"] * bool(m)
        words += [f"{c} cannibal{'s' * (c > 1)}"] * bool(c)
        fields = {"words": " and ".join(words), "run": "M" * m + "C" * c, "side": "LR"[n % 2]}
        fields |= {"ml": m_left, "cl": c_left, "mr": 3 - m_left, "cr": 3 - c_left, "b": 1 - n % 2}
        lines.append((there if n % 2 else back or there).format(n=n, m=m, c=c, **fields))
    return "\n".join(lines)


def bridge(names, there, back):
    return "\n".join(
        (there if n % 2 else back).format(*(names[w] for w in walk), n=n, t=[1, 2, 5, 10][walk[-1]])
        for n, walk in enumerate(WALKS, 1)
    )


MOVES = [["farmer", cargo] if cargo else ["farmer"] for cargo in CARGO]
STEPS = wolf_with(".")
TIMES = ["1", "2", "5", "10"]
RIGHT = [
    (WOLF, STEPS),
    (WOLF, wolf_with("", "**Step {n}:** ")),
    (WOLF, wolf_with("", "### Step {n}: ")),
    (WOLF, wolf_with(".", "Step {n}:\n")),
    (WOLF, wolf_with(".", "- ")),
    (WOLF, wolf_with(".", "").replace("\n", " ")),
    (WOLF, wolf_with(" (left: {left}; right: {right})")),
    (WOLF, wolf_with(" [{l} | {r}]")),
    (WOLF, wolf_with(". Left: {left}. Right: {right}.")),
    (WOLF, wolf_with(" → Left: {left} | Right: {right}")),
    (WOLF, wolf_with("\n   - Left bank: {left}\n   - Right bank: {right}")),
    (WOLF, wolf_with("\n{left} | {right}", "")),
    (WOLF, wolf("F{X} ->", "<- F{X}", "<- F")),
    (WOLF, wolf("--F,{X}-->", "<--F,{X}--", "<--F--")),
    (WOLF, wolf("Farmer + {x} → right", "Farmer + {x} → left", "Farmer → left")),
    (
        WOLF,
        wolf("The man crosses the river with the {x}", "He returns with the {x}", "He rows back"),
    ),
    (WOLF, wolf("{n}) Take the {x} to the other side", "{n}) Return with {x}", "{n}) Go back")),
    (WOLF, wolf("{n} {x}", "{n} {x}", "{n} alone")),
    (WOLF, wolf("Move {n}: {x} (L->R)", "Move {n}: {x} (R->L)", "Move {n}: nothing (R->L)")),
    (WOLF, wolf("Cross (with the {x})", "Return (with the {x})", "Return (alone)")),
    (WOLF, wolf("Take the {x} over and leave it there", "Take the {x} back", "Come back")),
    (WOLF, "FWGC |\n" + wolf(*["{l} | {r}"] * 3)),
    (WOLF, wolf(*["{n}. Left: {left} | Right: {right}"] * 3)),
    (WOLF, wolf(*["[{left}] ~~~ [{right}]"] * 3)),
    (WOLF, "| Step | Left | Right |\n|--|--|--|\n" + wolf(*["| {n} | {left} | {right} |"] * 3)),
    (
        WOLF,
        "|Step|Move|Left bank|Right bank|\n|-|-|-|-|\n" + wolf_with("|{left}|{right}|", "|{n}|"),
    ),
    (WOLF, "to,from,load\n" + wolf("right,left,{x}", "left,right,{x}", "left,right,")),
    (WOLF, f"To get the wolf, goat and cabbage across safely:\n\n{STEPS}\n\nNow all are across!"),
    (WOLF, f"Rules:\n1. The boat holds two.\n2. The goat eats the cabbage.\n\nPlan:\n{STEPS}"),
    (WOLF, f"1. Take the wolf.\nNo good.\n\n## Final answer\n{STEPS}"),
    (WOLF, f"<think>\n1. Take the wolf.\n</think>\n{STEPS}\n\nFinal answer: 7 trips"),
    (WOLF, f"{STEPS}\n\nSo:\n```python\nmoves = {MOVES}\n```"),
    (WOLF, f"Sure! Here it is:\n```json\n{json.dumps({'moves': MOVES}, indent=1)}\n```\nEnjoy."),
    (WOLF, json.dumps({"plan": wolf_with("", "").split("\n")})),
    (WOLF, json.dumps(wolf_with("", "").split("\n"), indent=1)),
    (
        WOLF,
        json.dumps(
            [
                {"step": n, "passengers": load, "to": ["left", "right"][n % 2]}
                for n, load in enumerate(MOVES, 1)
            ]
        ),
    ),
    (WOLF, wolf_with(". The others are safe.") + "\n\nThe trick is to go back instead of waiting."),
    (WOLF, f"moves = {MOVES[:2]}\nToo short. The correct solution is:\nmoves = {MOVES}"),
    (WOLF, 'moves = ["goat", None, "wolf", "goat", "cabbage", None, "goat"]'),
    (WOLF, wolf(*["({{{left}}}, {{{right}}})"] * 3)),
    (MC, mc("({m},{c}) ->", "({m},{c}) <-")),
    (MC, mc("{run}").lower().replace("\n", ", ")),
    (MC, "Start: (3,3,L,0,0)\n" + mc("{n}. ({ml},{cl},{side},{mr},{cr})")),
    (BRIDGE, bridge(TIMES, "{} min and {} min cross → {t} min", "{} min returns")),
    (WOLF, "step,load,to,by\n" + wolf("{n}.0,{x},right,Al", "{n}.0,{x},left,Al", "{n}.0,,left,")),
    (FOX, STEPS.replace("goat", "goose").replace("wolf", "fox").replace("cabbage", "corn")),
    (MC, mc("Move {words}")),
    (MC, mc("{n}. {words} cross to the right bank.", "{n}. {words} returns.")),
    (MC, mc("Move {n} {words}")),
    (MC, mc("{m}M {c}C ->", "<- {m}M {c}C")),
    (MC, mc("{n}: {m}M{c}C")),
    (MC, mc("{run} →", "{run} ←")),
    (MC, mc("Send {words} → ({ml},{cl},{side})")),
    (MC, mc("{run} (left: {ml}M {cl}C, right: {mr}M {cr}C)")),
    (MC, "(3,3,L)\n" + mc("({ml},{cl},{side})")),
    (MC, "<3,3,1>\n" + mc("<{ml},{cl},{b}>")),
    (MC, "0 0 L\n" + mc("{mr} {cr} {side}")),
    (MC, "(3, 3, 1) -> " + mc("({ml}, {cl}, {b})").replace("\n", " -> ")),
    (MC, "[(3, 3, 'L'), " + mc("({ml}, {cl}, '{side}')").replace("\n", ", ") + "]"),
    (MC, mc("{ml}M {cl}C | {mr}M {cr}C")),
    (MC, json.dumps({"moves": [{"missionaries": m, "cannibals": c} for m, c in LOADS]})),
    (COUPLES, "W1 W2 ->\nW1 <-\nH1 H2 ->\nH1 <-\nH1 W1 ->"),
    (COUPLES, '[["a_1", "a_2"], ["a_1"], ["A_1", "A_2"], ["A_1"], ["A_1", "a_1"]]'),
    (BRIDGE, bridge(TIMES, "{} and {} cross ({t} min)", "{} returns ({t} min)")),
    (BRIDGE, bridge(TIMES, "{n}. {}+{} -> : {t} minutes", "{n}. {} <- : {t} minutes")),
    (BRIDGE, bridge(TIMES, "({}, {})", "({})")),
    (BRIDGE, bridge(TIMES, "Person {} and person {} cross", "The {}-minute person goes back")),
    (BRIDGE, bridge("1234", "Walkers {} and {} cross", "Walker {} returns with the torch")),
    (BRIDGE, bridge("ABCD", "{}{} -> ({t})", "{} <- ({t})") + "\nTotal time: 17"),
    (BRIDGE, "A and B cross, A returns.\nC and D cross, B returns.\nA and B cross."),
    (BRIDGE, "[[1, 2], [1], [5, 10], [2], [1, 2]]"),
    (LIFT, "\n".join(f"{n}. Move HG and HM from floor {n} to floor {n + 1}" for n in (1, 2, 3))),
    (LIFT, "\n".join(f"Bring the H pair up to the {n} floor." for n in ("2nd", "third", "top"))),
    (LIFT, "+1 HG HM\n+1 HG HM\n+1 HG HM"),
    (LIFT, "[(['HG', 'HM'], 'up'), (['HG', 'HM'], 'up'), (['HG', 'HM'], 'up')]"),
    (
        LIFT,
        "| # | Items | Floor |\n|-|-|-|\n| 1 | HG HM | 2 |\n| 2 | HG HM | 3 |\n| 3 | HG HM | 4 |",
    ),
    (LIFT, "[[], ['HG', 'HM'], [], []]\n[[], [], ['HG', 'HM'], []]\n[[], [], [], ['HG', 'HM']]"),
    (LIFT, json.dumps([{"items": ["HG", "HM"], "to_floor": floor} for floor in (2, 3, 4)])),
    (WOLF, STEPS.replace("Return alone", "The farmer leaves the goat there and returns alone")),
    (WOLF, STEPS.replace("goat back", "goat back, because the wolf would eat it")),
    (WOLF, STEPS.replace("goat", "sheep")),
    (WOLF, STEPS.replace("\n", " ")),
    (WOLF, f"0. Start: everyone on the left bank\n{STEPS}\n8. Done!"),
    (WOLF, f"{STEPS}\n\nFinal answer: the farmer needs 7 crossings."),
    (WOLF, f"{STEPS}\n\nAs a list, that gives\n{MOVES}"),
    (WOLF, f"The goat goes first.\n\\boxed{{{MOVES}}}"),
    (WOLF, json.dumps({"why": "The goat is the trouble.", "answer": STEPS})),
    (WOLF, json.dumps({"solution": {"moves": MOVES}})),
    (WOLF, wolf_with("</li>", "<li>")),
    (WOLF, wolf("{x} $\\rightarrow$", "{x} $\\leftarrow$", "farmer $\\leftarrow$")),
    (WOLF, wolf("Take the {x} east", "Take the {x} west", "Go to the west bank on his own")),
    *[
        (WOLF, wolf(there, back, "{n}. **Return.**" + gap + "He goes back alone."))
        for gap in (" ", "\n   ")
        for there in ["{n}. **Take the {x}.**" + gap + "He takes the {x} to the far side."]
        for back in ["{n}. **Bring the {x} back.**" + gap + "He returns with the {x}."]
    ],
    (MC, mc("Step {n}: M={m}, C={c}")),
    (MC, mc("{words} cross").replace("1 missionary and 1 cannibal", "One of each")),
    (MC, mc("({ml},{cl},{side})")),
    (MC, "(3M, 3C, L)\n" + mc("({ml}M, {cl}C, {side})")),
    (MC, mc("({m}M, {c}C, {side})")),
    (MC, mc("{ml}M {cl}C | {mr}M {cr}C B", "{ml}M {cl}C B | {mr}M {cr}C")),
    (MC, "|Step|Left (M, C)|Right (M, C)|\n" + mc("|{n}|({ml}, {cl})|({mr}, {cr})|")),
    (MC, "|Step|Missionaries|Cannibals|Direction|\n" + mc("|{n}|{m}|{c}|→|", "|{n}|{m}|{c}|←|")),
    (COUPLES, "Wives 1 and 2 ->\na₁ <-\n\\(A_{1}\\), \\(A_{2}\\) ->\nA₁ <-\nH1 W1 ->"),
    (BRIDGE, bridge(TIMES, "{} & {} go over = {t}", "{} comes back = {t}")),
    (BRIDGE, bridge(TIMES, "The {}-minute and {}-minute people cross", "{} returns")),
    (BRIDGE, bridge("ABCD", "{1}, {0} cross - {t} min (total: 9 min)", "{} returns. Time: {t}")),
    (
        BRIDGE,
        "Let A = 1, B = 2, C = 5, D = 10.\n" + bridge("ABCD", "{n}. {1}, {0} ({t})", "{n}. {}"),
    ),
    (TIN, "Take the tin-compatible microchip up one floor\nTake the tin generator and its chip up"),
]
LENGTHS = {WOLF: 7, FOX: 7, MC: 11, COUPLES: 5, BRIDGE: 5, LIFT: 3, TIN: 2}


def judged(text, puzzle):
    """The number of trips if it is valid, the fault if it is not, and None if it is unreadable."""
    try:
        plan = parse_plan(text, puzzle, on_warning=lambda _: None)
    except InputError:
        return None
    return plan.fault() or len(plan)


@pytest.mark.parametrize("case", range(len(RIGHT)))
def test_a_right_plan_is_valid(case):
    puzzle, text = RIGHT[case]
    plan = parse_plan(text, puzzle, on_warning=lambda _: None)
    assert (len(plan), plan.fault()) == (LENGTHS[puzzle], None), text


@pytest.mark.parametrize(
    ("puzzle", "text", "trip"),
    [
        (WOLF, STEPS.replace("3. Take the wolf", "3. Take the goat"), 3),
        (WOLF, "Here is how to move the goat:\n1. Take the wolf.\n2. Return.\nAll are across.", 1),
        (WOLF, "Solution\nTake the goat (left bank: wolf, cabbage)\nGo back alone", None),
        (WOLF, f"moves = {MOVES}\nFinal answer: {MOVES[2:]}", 1),
        (WOLF, "FWGC |\nWC | FG\nFWC | G\nC | FWG\nFC | WG", 4),
        (WOLF, STEPS + "\n8. Bring the goat back.", None),
        (MC, "Move 2 missionaries", 1),
        (MC, "CCC ->\n<- C", 1),
        (MC, "CC ->\n<- M", 2),
        (MC, "(3,3,L)\n(2,2,R)\n(3,2,L)\n(2,1,R)", 3),
        (BRIDGE, "1, 2, 5 ->", 1),
        (LIFT, "HG HM up\nHG down\nHM up", 3),
    ],
)
def test_a_wrong_plan_that_is_understood_is_invalid(puzzle, text, trip):
    assert judged(text, puzzle).trip == trip


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (WOLF, "Take the goat and return\nTake the wolf"),
        (WOLF, "Take the goat\nGo back and take the wolf"),
        (WOLF, "goat; back; wolf"),
        (WOLF, "goat, back\nwolf"),
        (WOLF, STEPS.replace("goat across", "goat across (wolf too)")),
        (WOLF, STEPS.replace("goat across", "goat across (twice)")),
        (WOLF, STEPS.replace("Take the wolf", "Do not take the wolf")),
        (WOLF, STEPS.replace("7. Take", "Then he fetches")),
        (WOLF, STEPS + "\nThen he rows the gaot back"),
        (WOLF, STEPS + "\nWait, step 3 is wrong."),
        (WOLF, STEPS + "\nOr:\n" + STEPS.replace("wolf", "cabbage")),
        (WOLF, f"moves = {MOVES}\nmoves = {MOVES[1:]}"),
        (WOLF, "First he must get rid of the horned one.\nReturn alone\nTake the wolf"),
        (WOLF, "-> goat\n-> alone\n-> wolf"),
        (WOLF, "left: goat\nright: alone\nleft: wolf"),
        (WOLF, "farmer, wolf, goat, cabbage\nwolf, cabbage"),
        (WOLF, "(0,0,0,0)\n(1,1,0,0)\n(0,1,0,0)"),
        (WOLF, json.dumps([{"items": ["goat"], "repeat": 2}])),
        (MC, "(3,3,L)\n" + mc("({cl},{ml},{side})")),
        (MC, "2 cannibals cross\nOne returns"),
        (MC, "Cannibals cross"),
        (MC, "CC\nReturn alone"),
        (builtin_puzzle("bridge-and-torch", times=[2, 3, 7, 9]), "2, 3 ->\n2 <-"),
        (BRIDGE, "1, 2\n1\n3, 10"),
        (BRIDGE, "Let A = 10, B = 5, C = 2, D = 1.\n" + bridge("DCBA", "{n}. {} {}", "{n}. {}")),
        (BRIDGE, bridge(["D (1)", "C (2)", "B (5)", "A (10)"], "{} and {} cross", "{} returns")),
        (BRIDGE, bridge(TIMES, "{}, {}, {t}", "{}, {t}")),
        (BRIDGE, bridge("ABCD", "{} {} {t}", "{} {t}")),
        (WOLF, "He picks up the goat.\nHe crosses.\nHe returns alone.\nHe picks up the wolf."),
        (WOLF, "Take the goat across.\nThe farmer leaves the goat.\nReturn alone."),
        (WOLF, wolf_with(".\nLeft: {left}", "")),
        (WOLF, "from,to\nleft,right\nright,left"),
        (MC, "Move 2 cannibals - 3M 1C"),
        (MC, mc("{ml}M {cl}C")),
        (LIFT, "HG HM to floor 1\nHG HM to floor 2\nHG HM to floor 3"),
        (LIFT, "HG HM to floor 2\nHG up to floor 1"),
    ],
)
def test_what_may_mean_another_plan_is_unreadable(puzzle, text):
    assert judged(text, puzzle) is None


def test_a_puzzle_has_aliases_of_its_own():
    puzzle = parse_puzzle(
        'items = [{name = "dog", count = 2, aliases = ["hound", ["Rex", "Fido"]]}]\n'
        "vehicle.capacity = 2"
    )
    trips = parse_plan("hound 2\nFido\ntwo hounds", puzzle).trips
    assert [trip.items for trip in trips] == [("dog 2",), ("dog 2",), ("dog 1", "dog 2")]


ADDED = [
    *["My solution", "Step | Move", "7", "11 moves", "Hope that helps!", "# checked twice"],
    *["(the goat is the problem)", "Note: the boat holds two.", "Nobody gets eaten here"],
]
NOTES = [" (easy)", " (2 to go)", " [safe]", " (the wolf stays)", " - done", "  # sure", " ✓"]


@pytest.mark.parametrize("seed", range(8))
def test_an_addition_leaves_a_right_plan_valid_or_unreadable(seed):
    rng = random.Random(seed)
    for _ in range(80):
        puzzle, text = rng.choice(RIGHT)
        lines = text.split("\n")
        at = rng.randrange(len(lines))
        if rng.random() < 0.3:
            lines[at] += rng.choice(NOTES)
        elif rng.random() < 0.2:
            lines += [rng.choice(["", "Again:"]), text]
        else:
            lines.insert(rng.choice([0, at, len(lines)]), rng.choice(ADDED))
        assert judged("\n".join(lines), puzzle) in (None, LENGTHS[puzzle]), lines
