"""The reader of elevator layouts. Text that is in no row is skipped only if it cannot matter."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable

from symfold.text.decode import read_text, source_name
from symfold.text.notices import Notices, OnWarning
from symfold.transport.formats.passage import MAX_LETTERS, Passage, reading, set_comments_apart
from symfold.transport.formats.rows import (
    NUMBER,
    START,
    STATE,
    Row,
    divide,
    names_item,
    read_entries,
)
from symfold.transport.model.layout import MAX_FLOORS, MAX_PAIRS, PART_TWO_ELEMENTS, Layout, Pair

_HALF_A_FLOOR = r"""(?ix)
    \W*+(?: (?:the\ +)?\w+\ +(?:fl\w{1,4}\b|\w+\ +contains\b)    # a heading with a word misspelt
          | (?:the\ +\w+(?:\ f\w*)?|th?e?|floor)\s*$             # a heading cut short
          | (?:f|[^\W\d]\d\d?|f[^\s\d])(?:\s|$) )                # a damaged label
    | .*(?:contains\ nothing|(?<!\S)\.(?!\S)|\[\ ?\](?!\s*\w))   # an empty floor, cell or list
    | [\s,]*+\]                                                  # the end of a list"""
_REMARK = rf"""(?ix)
    floor\b(?![,;\t]) | {STATE}
  | (?:lev|vator|lift|capacity|floors).{{0,40}}?(?:\b(?:{NUMBER})\b|top|null)
  | (?:\d|\b(?:{NUMBER}))\W{{1,3}}(?:floors|levels|stor[eiy])"""
# What may be a damaged row, if it touches the others: any line but a rule, or any but a title.
_DAMAGED = {"bare rows": r"(?!\s*[-=~+]{3,}\s*$)", "numbered rows": r"(?!.*(\w{3}|,,|--|==))"}


def read_layout(
    path: str | os.PathLike[str],
    *,
    on_warning: OnWarning | None = None,
    on_read: Callable[[str], object] | None = None,
) -> Layout:
    """Read the start of an elevator puzzle from a file.

    Args:
        path: The file, or "-" for standard input.
        on_warning: As for `parse_layout`.
        on_read: As for `parse_layout`.

    Returns:
        The layout.

    Raises:
        InputError: The file cannot be read, or `parse_layout` refuses its text.
    """
    text = read_text(path)
    return parse_layout(text, source=source_name(path), on_warning=on_warning, on_read=on_read)


def parse_layout(
    text: str,
    *,
    source: str | None = None,
    on_warning: OnWarning | None = None,
    on_read: Callable[[str], object] | None = None,
) -> Layout:
    """Read the start of an elevator puzzle from text.

    Args:
        text: Sentences, a diagram, both, nested lists, or a row of items for each floor.
        source: What messages call the text, such as its file's name.
        on_warning: Told of what is skipped or assumed. The default is Python's `warnings`.
        on_read: Given one line that says what was read: the format, and the items on each floor.

    Returns:
        The layout, on as many floors as the text names and at least four.

    Raises:
        InputError: The text holds no layout, or is ambiguous.
    """
    with reading(text, source, on_warning) as notices:
        live, commented, remarks = set_comments_apart(text)
        rows, rest = divide(live)
        if not rows and len(commented.text) <= MAX_LETTERS:
            rows, rest = divide(commented)
            rest.append(live)
            commented = Passage("")
        if not rows:
            expected = "sentences such as 'The first floor contains a barium generator.'"
            culprit = next((line for line in live.lines() if names_item(line.text)), live)
            raise culprit.error(f"found no layout: expected {expected} or rows such as 'F1 E BG'")
        block = [row for row in rows if row.kind == rows[0].kind]
        _check_floors(block, notices)
        _account_for([line for piece in rest for line in piece.lines()], block, notices)
        layout = _layout(rows, notices)
        if diagram := [row for row in rows if row.kind not in (rows[0].kind, START)]:
            shown = Counter(pair[1:] for pair in _layout(diagram, Notices()).pairs)
            if shown != Counter(pair[1:] for pair in layout.pairs):
                raise diagram[0].items.error("the diagram and the sentences give different layouts")
        for comment, line in commented.lines() + remarks.lines():
            if comment and (names_item(comment) or re.match(_HALF_A_FLOOR, comment)):
                notices.add("skipped a commented line that looks like part of the layout", line)
                break
    if on_read:
        kinds = rows[0].kind + (" and a diagram" if diagram else "")
        counts = ", ".join(str([*layout.starts.values()].count(floor)) for floor in layout.places)
        floors = f"floors 1 to {layout.floors}, elevator on floor {layout.elevator}"
        on_read(f"read {source or 'the text'} as {kinds}: {counts} items on {floors}")
    return layout


def _check_floors(rows: list[Row], notices: Notices) -> None:
    """Speak up for a floor that is described twice, not at all, or only in part."""
    for _, floor, items in rows:
        if not 1 <= floor <= MAX_FLOORS:
            raise items.error(f"no floor {floor}: count from 1 to the limit of {MAX_FLOORS} floors")
    firsts = {row.floor: row for row in reversed(rows)}
    repeats = {row.floor: row.items for row in rows if row is not firsts[row.floor]}
    for floor, items in repeats.items():
        if rows[0].kind != "sentences" or len(repeats) == len(firsts) > 1:
            raise items.error(f"floor {floor} has a second row: keep one layout in a file")
        notices.add(f"floor {floor} is described again; the items are added to it", items.line)
    if missing := [str(floor) for floor in range(1, max(firsts)) if floor not in firsts]:
        notices.add(f"not described, and taken as empty: floor {', '.join(missing)}")
    odd = [row.items for row in rows if re.match(r"(?=.*\w)(?:.*[.#]|[^\[]*\])", row.items.text)]
    if rows[0].kind == "bare rows" and len(odd) == 1 < len(rows):  # a line end may have been lost
        notices.add("skipped a stray mark: is this line one floor?", odd[0].line)
    *others, last = (row.items.text for row in rows)
    widths = {len(row.split()) for row in others}
    lacks_cells = len(widths) == 1 and " . " in others[0] and len(last.split()) < min(widths)
    lacks_stop = all(re.search(r"\w\.", row) for row in others) and "." not in last
    if others and (lacks_stop or lacks_cells):
        notices.add("the last floor looks unfinished: is the file cut short?", rows[-1].items.line)


def _account_for(rest: list[Passage], rows: list[Row], notices: Notices) -> None:
    """Speak up for each line, or part of one, that is in no row and could belong to one."""
    is_labelled = rows[0].kind in ("sentences", "a diagram")
    is_complete = len({row.floor for row in rows}) == max(row.floor for row in rows)
    span = range(rows[0].items.line, rows[-1].items.line + 1)
    for line in filter(lambda line: line.text.strip(), rest):
        is_half_a_floor = re.match(_HALF_A_FLOOR, line.text)
        touches = rows[0].kind in _DAMAGED and line.line in (span.start - 1, span.stop)
        if names_item(line.text):
            if not is_labelled:
                list(read_entries(line))  # a damaged row, so name the word that is to blame
            if is_half_a_floor or not is_labelled or not is_complete or line.line in span:
                raise line.error(f"cannot tell which floor {line} belongs to")
            notices.add(f"skipped {line}: these items belong to no floor", line.line)
        elif is_half_a_floor or re.search(_REMARK, line.text):
            notices.add(f"skipped a remark that is not understood: {line}", line.line)
        elif touches and re.match(_DAMAGED[rows[0].kind], line.text):
            notices.add(f"skipped {line}, which is taken to be no floor", line.line)


def _layout(rows: list[Row], notices: Notices) -> Layout:
    """The layout that the rows describe. Items count only in rows of the first row's kind."""
    elevator = None
    by_element = defaultdict(list)
    for row in rows:
        for entry in read_entries(row.items):
            if entry["elevator"]:
                if elevator not in (None, row.floor):
                    raise row.items.error(f"the elevator is on floors {elevator} and {row.floor}")
                elevator = row.floor
            elif row.kind == rows[0].kind and (spelling := entry["name"] or entry["stem"]):
                by_element[spelling.casefold()].append((spelling, entry, row))
            if len(by_element) > MAX_PAIRS + len(PART_TWO_ELEMENTS):
                raise row.items.error(f"more than the limit of {MAX_PAIRS:,} pairs")
    pairs = [pair for items in by_element.values() for pair in _pairs(items, notices)]
    top = max(Layout.floors, *(row.floor for row in rows if row.kind != START))
    return Layout(tuple(pairs), top, elevator=1 if elevator is None else elevator)


def _pairs(items: list[tuple[str, re.Match[str], Row]], notices: Notices) -> list[Pair]:
    """Case tells elements apart only where each spelling has a whole pair: CoG CoM COG COM."""
    by_case = len(items) > 2 and set(Counter(item[0] for item in items).values()) == {2}
    first, entry, _ = items[0]
    usual = first.upper() if len(first) <= (3 if entry["stem"] else 2) else first.lower()
    floors: dict[str, dict[str, int]] = defaultdict(dict)
    for spelling, entry, row in items:
        element = spelling if by_case else usual
        kind = "generator" if "g" in (entry["kind"] or entry["letter"]).lower() else "microchip"
        if kind in floors[element]:
            cause = f"the {element} {kind} ({element}{kind[0].upper()}) is listed twice"
            raise row.items.error(f"{cause}; give each element a name of its own", entry.end())
        floors[element][kind] = row.floor
    if len(items) == 1:
        if row[:2] == ("bare rows", 1) and row.items.text.strip() == entry[0]:
            raise row.items.error(f"is {row.items} a title or an item? If an item, label it F1")
        partner = "microchip" if kind == "generator" else "generator"
        notices.add(f"the {element} {kind} has no {partner}; is that a typo?", row.items.line)
    return [Pair(name, at.get("generator"), at.get("microchip")) for name, at in floors.items()]
