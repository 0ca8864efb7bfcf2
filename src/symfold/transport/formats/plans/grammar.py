"""The grammar of one line of a plan. The sorts in its patterns are listed in `vocabulary`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.formats.names import suggestion
from symfold.transport.formats.plans.times import without_times
from symfold.transport.formats.plans.vocabulary import Choice, Token, Vocabulary, sorts_of
from symfold.transport.formats.remarks import ORDINALS
from symfold.transport.model.layout import Layout
from symfold.transport.model.plan import Place

MAX_LINE = 100_000  # letters: twice what the largest load takes

_ORDINAL = re.compile(rf"(?i)^[ *-]*(?:{'|'.join(ORDINALS)})(?: (?:trip|crossing|move|step)\**:|,)")
_REASON = re.compile(r"(?i)(?<=[\w*,)]) (?:because|since|so|otherwise|-(?=.* (?:is|are) )) .*")
_SIGNED_ONE = re.compile(r"(?<![\w)])([+-])1\b(?! ?[GM]\b)")
_EXPLAINS = re.compile(  # words that make a note about items a description, and no load
    r"(?i)\b(?:leav\w+|left|remain\w*|stay\w*|wait\w*|safe\w*|eat\w*|now|so|because|since|"
    r"otherwise|still|is|are|can\w*|won|would)\b"
)
REPEATS = re.compile(r"(?i)\b(?:repeat\w*|twice|thrice|times|x ?\d+|\d+ ?x)\b")
_STATE = re.compile(r"(?<![FT>])P:|\||OP|^&?L|^[NP]&N&[NP]")
_STATE_AFTER = re.compile(r"(?<=[^FT])(?:[.|][&:]*P:|[>&:]*P:(?=.*P:))[PI&:|.vNEA]*$")
_REMARK_AFTER = re.compile(r"(?<=.)\.[^VR.?]*\?[^VR]{0,200}$")  # sentences with no verb of motion
_LEAVES = r"L(?:I(?:&?I)*|i)(?:A|X|OP)?"
_LEFT_BEHIND = re.compile(  # one who only leaves something makes no trip by that
    rf"(?:(?<=^I)|(?<=\.I)){_LEAVES}[&.]+(?=[VR])|(?:^|(?<=\.))I(?!{_LEAVES}[&.]+[VR]){_LEAVES}"
    rf"|&?{_LEAVES}"
)
_NEXT_CLAUSE = re.compile(r"\.|&(?=[VR])|(?<![IN&])&+(?=[IN][IN&]*[VR])")
_BARE_TIME = re.compile(r"[IN][^INW]*[:<>](N)\.?$")  # as in `1 and 2 cross = 2`
_MOVES = re.compile(r"[INAERBXD<>]|TP")
_WAY = re.compile(r"[PDX<>]")
_MISFIT = re.compile(
    r"[|iL]|OP|[VR].*[VR]|[FT](?!:?P)|P.*P.*P|X.*&B"
    r"|[IN]&*[^INVRW&][^INVRW]*[IN]"  # two lists of items, and no verb or `with` between them
)


class Said(NamedTuple):
    """What the words say about one trip.

    Attributes:
        load: The items.
        numbers: Bare numbers that stand for items, each with whether its kind's name precedes it.
        direction: 1 or -1, along the puzzle's places.
        implies_driver: Whether the words leave the only driver to be understood.
        is_loose: Whether a single place is named, and no word says that it is the end of the trip.
        is_by_arrow: Whether an arrow alone gives the direction.
        is_bare: Whether it is only a list of items, or only a route.
        is_back: Whether a word calls it a return.
        doubt: Why this reading may be wrong. It then cannot make a plan invalid.
    """

    load: tuple[Choice, ...] = ()
    origin: Place | None = None
    target: Place | None = None
    direction: int = 0
    numbers: tuple[tuple[float, bool], ...] = ()
    implies_driver: bool = False
    is_loose: bool = False
    is_by_arrow: bool = False
    is_bare: bool = False
    is_back: bool = False
    doubt: str = ""


def read_trips(text: str, vocabulary: Vocabulary) -> tuple[Said, ...]:
    """The trips of a line: none if it says nothing. Any word out of place is an `InputError`."""
    if len(text) > MAX_LINE:
        raise InputError(f"a line of more than {MAX_LINE:,} letters is no trip")
    text, reason = _without_reason(_reworded(text, vocabulary), vocabulary)
    tokens, doubt = _without_notes(text, vocabulary)
    if reason:
        doubt = f"does {quoted(reason)} change the trip? Take it out"
    if remark := _REMARK_AFTER.search(sorts_of(tokens)):
        words = " ".join(token.value for token in tokens[remark.start() :] if token.sort == "?")
        if _EXPLAINS.search(words) and not REPEATS.search(words):
            del tokens[remark.start() :]
            doubt = "does the sentence after the trip change it? Take it out"
    for token in tokens:
        if token.sort == "?":
            raise _unknown(token, vocabulary)
    has_items = "I" in sorts_of(tokens)
    for note in (_STATE_AFTER, _LEFT_BEHIND):
        for found in reversed([*note.finditer(sorts_of(tokens))]):
            del tokens[found.start() : found.end()]
    clauses, doubt_of_split = _clauses([token for token in tokens if token.sort != "v"])
    if has_items and not clauses:
        raise InputError("this line is neither a trip nor a plain state")
    return tuple(_trip(clause, doubt or doubt_of_split, vocabulary) for clause in clauses)


def _reworded(text: str, vocabulary: Vocabulary) -> str:
    text = _ORDINAL.sub("", text)
    if vocabulary.puzzle.is_timed:
        return without_times(text)
    if isinstance(vocabulary.puzzle, Layout):
        return _SIGNED_ONE.sub(lambda sign: " up " if sign[1] == "+" else " down ", text)
    if _is_counted(vocabulary):
        each = ", ".join(f"1 {kind}" for kind in vocabulary.kinds)
        return re.sub(r"(?i)\b(?:one|1) of each\b", lambda _: each, text)
    return text


def _without_reason(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """A trip's own words, and a reason after them such as `because the wolf would eat it`."""
    if not (reason := _REASON.search(text)) or REPEATS.search(reason[0]):
        return text, ""
    trip = text[: reason.start()]
    sorts = sorts_of(vocabulary.tokens(reason[0]))
    is_in_brackets = trip.count("(") > trip.count(")")
    if "?" not in sorts or re.search("[VRB]", sorts) or is_in_brackets:
        return text, ""
    if not re.search("[VR]", sorts_of(vocabulary.tokens(trip))):
        return text, ""
    return trip, reason[0].strip()


def _unknown(token: Token, vocabulary: Vocabulary) -> InputError:
    if token.doubt:
        return InputError(f"{quoted(token.value)} is ambiguous: give the whole name as it is spelt")
    hint = suggestion(token.value.casefold(), vocabulary.spellings)
    return InputError(f"unknown item or place {quoted(token.value)}{hint}")


def _without_notes(text: str, vocabulary: Vocabulary) -> tuple[list[Token], str]:
    """The tokens outside brackets, with those inside that belong to the trip, and any doubt."""
    pieces = _cut_at_brackets(text)
    if len(pieces) == 1:
        return vocabulary.tokens(text), ""
    read = [vocabulary.tokens(piece) for piece in pieces]
    outside = [token for tokens in read[::2] for token in tokens]
    is_load = "IAE" if isinstance(vocabulary.puzzle, Layout) else "INAE"
    has_load = any(token.sort in is_load for token in outside)
    has_trip = has_load or re.search("[VRB]", sorts_of(outside))
    doubt = ""
    for index in range(1, len(pieces), 2):
        note, sorts = pieces[index], sorts_of(read[index])
        is_count = sorts == "N" or (sorts == "N&N" and _is_counted(vocabulary))
        is_echo = all(token in outside for token in read[index] if token.sort != "&")
        if REPEATS.search(note) or re.search(r"[)\]}][\s,;]*[(\[{]", note):
            raise InputError("is this one trip or several? Give each trip a line or a list")
        if has_trip and (is_echo or _STATE.search(sorts) or (has_load and is_count)):
            read[index] = []
            if sorts_of(read[index - 1]).endswith(">") and not vocabulary.numbered and not is_echo:
                read[index - 1].pop()  # it points at the state
        elif "?" in sorts and has_trip and ("I" not in sorts or _EXPLAINS.search(note)):
            read[index] = []
            doubt = f"does the note {quoted(note)} change the trip? Take it out"
        elif any(sort in sorts for sort in is_load[:-2]) and not re.match("[W&]|.*[RB]W", sorts):
            if has_load:
                cause = f"is {quoted(note)} a note, more of the load, or another trip?"
                raise InputError(f"{cause} Give each trip a line, with no items in brackets")
            if vocabulary.driver and re.search("[RB]", sorts_of(outside)):
                doubt = f"is {quoted(note)} the load or a note? Take the brackets away"
        elif "I" not in sorts and has_load and re.fullmatch("P|[N&]+", sorts):
            doubt = f"is {quoted(note)} a part of the trip, or a note? Take the brackets away"
        has_load |= any(token.sort in is_load for token in read[index])
    return [token for tokens in read for token in tokens], doubt


def _cut_at_brackets(text: str) -> list[str]:
    """The text outside and inside its outermost brackets, in turn."""
    edges = [0]
    depth = 0
    for bracket in re.finditer(r"[()\[\]{}]", text):
        opens = bracket[0] in "([{"
        if depth == (0 if opens else 1):
            edges.append(bracket.start() + (not opens))
        depth = max(0, depth + (1 if opens else -1))
    if depth:
        raise InputError(f"'{text[edges[-1]]}' is never closed")
    return [text[start:stop] for start, stop in pairwise([*edges, len(text)])]


def _clauses(tokens: list[Token]) -> tuple[list[list[Token]], str]:
    """The tokens of each trip. Two clauses are two trips only where they cannot be one."""
    sorts = sorts_of(tokens)
    edges = [0, *(found.start() for found in _NEXT_CLAUSE.finditer(sorts)), len(sorts)]
    clauses: list[list[Token]] = []
    doubt = ""
    is_new_sentence = False
    for start, stop in pairwise(edges):
        this = sorts[start:stop]
        is_new_sentence |= "." in this
        if not _MOVES.search(this) and not (clauses and re.search("[VP]", this)):
            continue
        last = sorts_of(clauses[-1]) if clauses else ""
        returns = re.search("[RB]", this)
        if not last:
            clauses.append(tokens[start:stop])
        elif not re.search("[INAE]", this) and not returns and not _WAY.search(last):
            clauses[-1] += [token for token in tokens[start:stop] if token.sort not in "V&."]
            doubt = "is this one trip or two? Give each trip a line"
        elif _are_two_trips(last, this, is_new_sentence):
            clauses.append(tokens[start:stop])
        else:
            raise InputError("is this one trip or two? Give each trip a line")
        is_new_sentence = False
    return clauses, doubt


def _are_two_trips(first: str, second: str, is_new_sentence: bool) -> bool:
    """`Take the goat and return` may be one trip, and so may `go back and take the wolf`."""
    if is_new_sentence:
        return all(
            re.search("[VRA]|[IN].*(?:[BXD<>]|TP)|[D<>].*[IN]", clause)
            for clause in (first, second)
        )
    if not re.search("[INAE]", first):
        return False
    has_load = re.search("[INAE]", second)
    if re.search("[RB]", second):
        return bool(has_load or _WAY.search(first))
    return bool(
        has_load and (re.search("[RB]", first) or (_WAY.search(first) and _WAY.search(second)))
    )


def _trip(tokens: list[Token], doubt: str, vocabulary: Vocabulary) -> Said:
    is_layout = isinstance(vocabulary.puzzle, Layout)
    if vocabulary.puzzle.is_timed and (time := _BARE_TIME.search(sorts_of(tokens))):
        tokens = tokens[: time.start(1)]
        doubt = "is the last number a time, or one more who goes? Give a time its unit"
    if is_layout:
        tokens = [Token("P", token.value) if token.sort == "N" else token for token in tokens]
    elif _is_counted(vocabulary) and re.fullmatch(r"[^IN]*N&?N[^IN]*", sorts_of(tokens)):
        kinds = iter(vocabulary.kinds.values())
        tokens = [Token("I", Choice(next(kinds), t.value)) if t.sort == "N" else t for t in tokens]
        doubt = "which kind does each number count, and in the boat or on a bank? Name the kinds"
    sorts = sorts_of(tokens)
    load = tuple(token.value for token in tokens if token.sort == "I")
    numbers = tuple((token.value, bool(token.doubt)) for token in tokens if token.sort == "N")
    if numbers and not vocabulary.puzzle.is_timed:
        raise InputError(f"cannot tell what the number {numbers[0][0]} stands for")
    driver = Choice((vocabulary.driver or "",))
    is_not_alone = "E" in sorts or ("A" in sorts and vocabulary.driver)
    if _MISFIT.search(sorts) or (is_not_alone and (numbers or set(load) - {driver})):
        cause = "is this one trip or several, or does it show a state?"
        raise InputError(f"{cause} Write one trip a line, with only the items that it carries")
    if re.search("I&+B", sorts):
        doubt = "is 'back' a trip of its own? Give each trip a line"
    if vocabulary.driver and re.search("[RB]:I&I", sorts):
        doubt = "do the items after the colon travel? Write 'with' before those that do"
    if not (load or numbers or vocabulary.driver or "E" in sorts or (is_layout and "A" in sorts)):
        doubt = "who makes this trip? Name the items, or write 'empty'"
    doubt = _doubt_about_load([each for each in load if each != driver], numbers, sorts) or doubt
    for token in tokens:
        doubt = doubt or ("" if token.sort == "N" else token.doubt)
    said = Said(
        load, numbers=numbers, implies_driver=bool(re.search("[VRWAB]", sorts)), doubt=doubt
    )
    said = said._replace(is_bare=bool(re.fullmatch("[IN&:.]+|P?:[IN&]+|[P<>FT]*P", sorts)))
    said = said._replace(is_back=bool(re.search("[RB]", sorts)))
    return _with_route(said, tokens, is_layout)


def _doubt_about_load(load: list[Choice], numbers: Sequence[object], sorts: str) -> str:
    """What looks like more of the load may be a time, a state, or a second mention."""
    if numbers and (load or len(set(numbers)) < len(numbers)):
        return "is each number one who goes, or is one a time? Give a time its unit"
    kinds = [each.members for each in load if len(each.members) > 1]
    has_counts = any(each.size != 1 for each in load)
    is_empty = load and not any(each.size for each in load)
    if is_empty or (has_counts and len(set(kinds)) < len(kinds)):
        return "do these counts give a trip or a state? Give only the load, each kind once"
    named = [each for each in load if len(each.members) == 1]
    if len(set(named)) < len(named) and not re.fullmatch("[I&]+", sorts):
        return "does this trip carry an item twice, or only mention it again? Name it once"
    return ""


def restates(heading: Said, trip: Said, vocabulary: Vocabulary) -> bool:
    """Whether a trip says again, perhaps more fully, what a heading such as `Goat back` says."""
    driver = {Choice((vocabulary.driver or "",))}
    load, again = (Counter(c for c in said.load if c not in driver) for said in (heading, trip))
    is_same_way = (heading.is_back, heading.direction) == (trip.is_back, trip.direction)
    is_same_way &= heading.target in (None, trip.target)
    return is_same_way and load == again and heading.numbers == trip.numbers


def _is_counted(vocabulary: Vocabulary) -> bool:
    """Whether the items are of just two kinds, so that two numbers can give a load."""
    sizes = [len(members) for members in vocabulary.kinds.values()]
    puzzle = vocabulary.puzzle
    return len(sizes) == 2 and sum(sizes) == len(puzzle.starts) and not puzzle.is_timed


def _with_route(said: Said, tokens: list[Token], is_layout: bool) -> Said:
    """The trip with its ends and its direction. A layout's arrows say nothing of up or down."""
    route = [token for token in tokens if token.sort in "PFT<>"]
    sorts = sorts_of(route)
    places = [token.value for token in route if token.sort == "P"]
    arrows = {1 if sort == ">" else -1 for sort in sorts if sort in "<>"}
    directions = {token.value for token in tokens if token.sort == "D"}
    is_by_arrow = bool(arrows and not (places or directions or is_layout))
    if len(directions) > 1 or (is_by_arrow and len(arrows) > 1):
        raise InputError("this line goes both ways: give each trip a line")
    direction = sum(arrows if is_by_arrow else directions)
    if len(places) == 2:
        is_reversed = re.search("P.*FP|P<+P", sorts) or re.fullmatch("[<>]*TPP[<>]*", sorts)
        origin, target = places[::-1] if is_reversed else places
        return said._replace(origin=origin, target=target, direction=direction)
    if not places:
        return said._replace(direction=direction, is_by_arrow=is_by_arrow)
    said = said._replace(direction=direction, is_loose=not re.search("[FT>]P", sorts))
    if re.search("FP|<P|(?<![T>])P>", sorts):
        return said._replace(origin=places[0])
    return said._replace(target=places[0])
