"""The reader of elevator layouts. It decides the kind of text, and accounts for all of it."""

import os
import re
from collections import Counter
from collections.abc import Callable

from symfold.text.decode import read_text, source_name
from symfold.transport.elevator.layout import PART_TWO_ELEMENTS, Layout
from symfold.transport.formats import skipped
from symfold.transport.formats.building import Building
from symfold.transport.formats.items import Row, names_item, read_items
from symfold.transport.formats.page import OnWarning, Page, open_page
from symfold.transport.formats.rows import (
    bare_rows,
    diagram_rows,
    list_rows,
    numbered_rows,
    require_plain_order,
)
from symfold.transport.formats.sentences import LIST_NUMBER, elevator_rows, sentence_rows

MAX_LETTERS = 4 << 20  # comments aside; the largest layout takes a twentieth of this

_LINE_BREAK = re.compile(r"<br ?/?>|</(?:p|li|tr)>|\\n")
_MARKUP = re.compile(
    r"</?(?:b|i|p|em|li|ol|ul|td|tr|div|pre|code|span|strong)\b[^<>\n]{0,200}>"
    r"|&nbsp;|&amp;(?=\s)|\\[rt]|[_*`]"
)
_ITEM_AS_TUPLE = re.compile(
    r"""(?i)[(\[]\W?(\w+)\W?, ?\W?([gm]|generator|microchip|chip)\W?[)\]]"""
)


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
        on_warning: Told of each thing skipped or assumed that could matter. By default these go
            to Python's `warnings`.
        on_read: Given one line that says what was read: the format, and the items on each floor.

    Returns:
        The layout, on as many floors as the text names and at least four.

    Raises:
        InputError: The text holds no layout, or is ambiguous.
    """
    live, commented, remarks = open_page(text, source, on_warning).split_comments()
    if len(live.text) > MAX_LETTERS:
        raise live.error(f"larger than the limit of {MAX_LETTERS >> 20} MiB for a layout")
    if found := _read(live):
        skipped.account_for_comments(commented)
    elif len(commented.text) <= MAX_LETTERS and (found := _read(commented)):
        skipped.account_for_rest(live, [], found[1].floors, strict=True)
    else:
        strays = [offset for offset, line in live.lines() if names_item(line)]
        raise live.error(
            "found no layout: expected sentences such as 'The first floor contains a barium "
            "generator.' or rows such as 'F1 E BG BM'",
            min(strays, default=0),
        )
    skipped.account_for_comments(remarks)
    kind, layout = found
    live.deliver()
    if on_read:
        on_read(_summary(source, kind, layout))
    return layout


def with_part_two(layout: Layout, on_warning: OnWarning) -> Layout:
    """Part 2 of a layout that was read, which may hold the extra pairs already."""
    present = [pair.element for pair in layout.pairs if pair.element in PART_TWO_ELEMENTS]
    if present:
        on_warning(f"{' and '.join(present)}: already in the layout, so not added again for part 2")
        return layout.part_two()
    downstairs = [pair.element for pair in layout.pairs if pair[1:] == (1, 1)]
    short = [
        next((element for element in downstairs if name.startswith(element.lower())), "")
        for name in PART_TWO_ELEMENTS
    ]
    if not all(short):
        return layout.part_two()
    if {"A", "B", "C"} <= {pair.element for pair in layout.pairs}:
        on_warning("D and E are taken as letters, not as the extra pairs, which part 2 adds")
        return layout.part_two()
    on_warning(
        f"{' and '.join(short)} are taken as elerium and dilithium, so part 2 adds nothing; "
        "rename them if they are other elements"
    )
    return layout


def _read(page: Page) -> tuple[str, Layout] | None:
    """The kind of the text and its layout, or None if it holds no floor."""
    plain = _MARKUP.sub(" ", _LINE_BREAK.sub(" ;", page.text))
    page = page.with_text(_ITEM_AS_TUPLE.sub(r"\1 \2", plain))
    starts = elevator_rows(page)
    page, blocks = _find_rows(_without(page, starts))
    if not blocks:
        return None
    rows, *others = blocks.values()
    building = Building(page, rows)
    for diagram in others:
        _merge(building, Building(page, diagram), diagram[0].start)
    rest = page
    for block in blocks.values():
        rest = _without(rest, block)
    labelled = "sentences" in blocks or "a diagram" in blocks
    if not labelled:  # a line with items is a damaged row, so name the word that is to blame
        for offset, line in rest.lines():
            if names_item(line):
                list(read_items(rest, offset, offset + len(line)))
    if "bare rows" in blocks:
        require_plain_order(building, rows)
    if "bare rows" in blocks or "numbered rows" in blocks:
        skipped.account_for_neighbours(building, rows, bare="bare rows" in blocks)
    for start in starts:
        building.place_elevator(start.floor, start.start)
    layout = building.layout()
    strict = not labelled or bool(building.missing_floors())
    skipped.account_for_rest(rest, [*blocks.values()], layout.floors, strict=strict)
    return " and ".join(blocks), layout


def _find_rows(page: Page) -> tuple[Page, dict[str, list[Row]]]:
    """The rows of each kind on the page. Only sentences and a diagram can stand together."""
    if page.text.lstrip().startswith("{") and (rows := list_rows(page)):
        return page, {"nested lists": rows}  # its keys would pass for labels
    diagram = diagram_rows(page)
    unnumbered = page.without(number.span() for number in LIST_NUMBER.finditer(page.text))
    sentences = sentence_rows(_without(unnumbered, diagram))
    if sentences or diagram:
        labelled = {"sentences": sentences, "a diagram": diagram}
        return unnumbered, {kind: rows for kind, rows in labelled.items() if rows}
    kinds = {"nested lists": list_rows, "numbered rows": numbered_rows, "bare rows": bare_rows}
    for kind, find in kinds.items():
        if rows := find(page):
            return page, {kind: rows}
    return page, {}


def _without(page: Page, rows: list[Row]) -> Page:
    return page.without((row.start, row.stop) for row in rows)


def _merge(sentences: Building, diagram: Building, offset: int) -> None:
    """Add what only the diagram says, provided that it shows the same layout."""
    said, shown = (Counter(pair[1:] for pair in each.pairs) for each in (sentences, diagram))
    if said != shown or len({sentences.elevator, diagram.elevator} - {None}) > 1:
        cause = "the diagram and the sentences give different layouts: keep one of them"
        raise diagram.page.error(cause, offset)
    sentences.elevator = sentences.elevator or diagram.elevator
    sentences.floors |= diagram.floors


def _summary(source: str | None, kind: str, layout: Layout) -> str:
    on_floor = Counter(layout.starts.values())
    counts = ", ".join(str(on_floor[floor]) for floor in layout.places)
    return (
        f"read {source or 'the text'} as {kind}: {counts} items on floors 1 to {layout.floors}, "
        f"elevator on floor {layout.elevator}"
    )
