"""Trips whose parts have names: the rows of a table with a header, and JSON objects."""

import re
from collections.abc import Iterable, Iterator

from symfold.text.errors import InputError
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.plans.vocabulary import Vocabulary, sorts_of

_ROUTE = {"from": "from", "origin": "from", "to": "to", "target": "to", "destination": "to"}
_ROUTE |= {"from floor": "from", "to floor": "to", "floor": "floor"}
_TRIP = re.compile(
    r"items?(?: moved| carried)?|load|cargo|passengers?|people|who|action|description|"
    r"(?:boat )?direction|(?:in |on )?boat|(?:item|passenger) ?\d"
)
_NUMBER = re.compile(r"|#|no\.?|n|number|step|trip|index|move|crossing")
_ASIDE = re.compile(
    r"notes?|comments?|reason|why|explanation|state|safe\??|boat (?:position|location|side)|"
    r"(?:total |elapsed |cumulative )?(?:time|cost)\b.*|total"
)
_HEADING = re.compile(r"[^\d|\t;,]*[|\t;,](?:\D*|.*\b(?:item|passenger).*)\Z", re.IGNORECASE)
_LEGEND = re.compile(r"(?<=\w) ?\((\w+), ?(\w+)\)$")
_OTHER = "(other)"  # stands for a heading that is not known
_NO_TRIP = re.compile(r"(?i)(?:step )?\d*(?:\.0?)?|-|start|initial(?: state)?|end")


def cells_as_words(cells: Iterable[tuple[str, str]], vocabulary: Vocabulary) -> str:
    """The cells as a line: the trip if they have one, or else the state that they show."""
    trip = []
    route = []
    state = []
    has_counts = has_side = False
    for heading, cell in cells:
        name = _plain(heading)
        cell = _with_kinds(cell, heading)
        if name == "boat" and _is_place(cell.casefold(), vocabulary):
            has_side = True
        elif name in _ROUTE:
            route += [f"{_ROUTE[name]} {cell}"] if cell else []
        elif _NUMBER.fullmatch(name):
            trip += [] if _NO_TRIP.fullmatch(cell) else [cell]
        elif _TRIP.fullmatch(name):
            trip += [cell] if cell.isdecimal() or not _NO_TRIP.fullmatch(cell) else []
        elif _is_place(name, vocabulary):
            state.append(f"{name.removesuffix(' after')}: {cell}")
        elif name == _OTHER:
            trip += [f"({cell})"] if cell else []  # and so is judged as any note in brackets
        elif not _ASIDE.fullmatch(name):
            has_counts = True
            trip.append(f"{cell} {name}")  # a count of a kind, or else a word to be refused
    if has_counts and has_side:
        raise InputError("do the counts give a trip or a state? For a trip, write 'to' for 'boat'")
    return ", ".join(trip + route) or " | ".join(state)


def without_tables(lines: Iterable[Passage], vocabulary: Vocabulary) -> Iterator[Passage]:
    """The lines, with each row under a header as words, and the header left out."""
    headings: list[str] = []
    mark = ""
    for line in lines:
        cells = _cells(line.text, mark) if headings else []
        if cells and (len(cells) == len(headings) or (mark != "|" and len(cells) > len(headings))):
            cells[len(headings) - 1 :] = [", ".join(cells[len(headings) - 1 :])]
            words = cells_as_words(zip(headings, cells, strict=False), vocabulary)
            if re.search(r"\w", line.text):
                number = cells[0].removesuffix(".0")
                is_numbered = number.isdecimal() and _NUMBER.fullmatch(_plain(headings[0]))
                yield Passage(f"{number}. {words}" if is_numbered else words, line.line)
            continue
        if len(line.text) < 200 and _HEADING.match(line.text):
            divider = next(each for each in "|\t;," if each in line.text)
            if found := _headings(_cells(line.text, divider), vocabulary):
                headings, mark = found, divider
                continue
        yield line


def _cells(text: str, mark: str) -> list[str]:
    """A mark inside quotation marks divides nothing."""
    import csv

    row = text.strip().removeprefix("|").removesuffix("|") if mark == "|" else text
    cells = next(csv.reader([row[:100_000]], delimiter=mark, skipinitialspace=True), [""])
    return [cell.strip(" *`") for cell in cells]


def _headings(cells: list[str], vocabulary: Vocabulary) -> list[str] | None:
    """The names of the columns, if the cells are a header. Three known ones let others be."""
    names = [_plain(cell) for cell in cells]
    counts = [name for name in names if name != "people" and _names_items(name, vocabulary)]
    if counts and "direction" not in names:  # then they may count those on a bank
        return None
    known = [
        name
        for name in names
        if name in (*_ROUTE, *counts)
        or any(pattern.fullmatch(name) for pattern in (_TRIP, _NUMBER, _ASIDE))
        or _is_place(name, vocabulary)
    ]
    if len([*filter(None, known)]) < (2 if known == names else 3):
        return None
    return [cell if name in known else _OTHER for cell, name in zip(cells, names, strict=True)]


def _names_items(name: str, vocabulary: Vocabulary) -> bool:
    return "I" in sorts_of(vocabulary.tokens(name))


def _with_kinds(cell: str, heading: str) -> str:
    """Under a heading such as `Left (M, C)`, the cell `(3, 1)` is `3 M, 1 C`."""
    legend = _LEGEND.search(heading)
    if not legend or not (counts := re.fullmatch(r"\(?(\d+), ?(\d+)\)?", cell)):
        return cell
    return f"{counts[1]} {legend[1]}, {counts[2]} {legend[2]}"


def _is_place(name: str, vocabulary: Vocabulary) -> bool:
    entries = vocabulary.spellings.get(name.removesuffix(" after"), ())
    return any(token.sort == "P" for _, token in entries)


def _plain(heading: str) -> str:
    return _LEGEND.sub("", heading).casefold().replace("_", " ").strip()
