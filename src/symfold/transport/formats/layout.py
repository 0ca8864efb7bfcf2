"""The one reader of elevator layouts: sentences, a diagram, both, or bare rows of items."""

import os
import re
from collections import Counter
from dataclasses import replace

from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError
from symfold.transport.elevator.layout import PART_TWO_ELEMENTS, Layout
from symfold.transport.formats.items import Building, mention
from symfold.transport.formats.page import OnWarning, Page, blank_out, open_page, split_comments
from symfold.transport.formats.rows import read_bare_rows, take_diagram
from symfold.transport.formats.sentences import read_sentences, report_skipped, take_elevator

USUAL_FLOORS = 4
MAX_WARNINGS = 5
MAX_LETTERS = 4 << 20  # comments aside; the largest layout takes a twentieth of this

_MARKUP = re.compile(
    r"</?(?:b|i|p|br|em|li|ol|ul|td|tr|div|pre|code|span|strong)\b[^<>]{0,200}>"
    r"|&nbsp;|&amp;(?=\s)|\\[nrt]|[_*`]"
)


def read_layout(path: str | os.PathLike[str], *, on_warning: OnWarning | None = None) -> Layout:
    """The layout in a file, or on standard input for "-". See `parse_layout`."""
    return parse_layout(read_text(path), source=source_name(path), on_warning=on_warning)


def parse_layout(
    text: str, *, source: str | None = None, on_warning: OnWarning | None = None
) -> Layout:
    """The layout in a text, on as many floors as it names and at least four.

    What is ambiguous raises `InputError`. What was skipped or assumed, and could matter, goes to
    `on_warning`, or else to Python's `warnings`.
    """
    live, commented = split_comments(open_page(text, source, on_warning))
    if len(live.text) > MAX_LETTERS:
        raise live.error(f"larger than the limit of {MAX_LETTERS >> 20} MiB for a layout")
    building = _read_building(live)
    if building and (skipped := mention(commented.text)):
        commented.warn("skipped a commented line that names an item", skipped.start())
    if not building and (building := _read_building(commented)):
        report_skipped(live, 0, len(live.text), inside=True)
    if not building:
        stray = mention(live.text)
        raise live.error(
            "found no layout: expected sentences such as 'The first floor contains a barium "
            "generator.' or rows such as 'F1 E BG BM'",
            stray.start() if stray else 0,
        )
    return _layout(building)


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


def _read_building(page: Page) -> Building | None:
    if not page.text.strip():
        return None
    page, start = take_elevator(page.with_text(_MARKUP.sub(blank_out, page.text)))
    page, diagram = take_diagram(page)
    building = read_sentences(page)
    if building and diagram:
        _merge(building, diagram)
    elif diagram:
        report_skipped(page, 0, len(page.text), inside=" . " in page.text)
    building = building or diagram or read_bare_rows(page)
    if building and start:
        building.place(start[1], start[0])
    return building


def _merge(sentences: Building, diagram: Building) -> None:
    """Add what only the diagram says, provided that it shows the same layout."""
    said, shown = (Counter(pair[1:] for pair in each.pairs()) for each in (sentences, diagram))
    elevators = {sentences.elevator, diagram.elevator} - {None}
    if said != shown or len(elevators) > 1:
        cause = "the diagram and the sentences give different layouts: keep one of them"
        raise diagram.page.error(cause, min(diagram.described.values()))
    sentences.elevator = sentences.elevator or diagram.elevator
    sentences.described = diagram.described | sentences.described


def _layout(building: Building) -> Layout:
    page, top = building.page, max(building.described)
    if not (pairs := building.pairs()):
        raise page.error("no floor holds a generator or a microchip", building.described[top])
    if missing := [str(floor) for floor in range(1, top) if floor not in building.described]:
        page.warn(f"not described, and taken as empty: floor {', '.join(missing)}")
    alone = building.unpartnered()
    for element, kind, offset in alone[:MAX_WARNINGS]:
        partner = "microchip" if kind == "generator" else "generator"
        page.warn(f"the {element} {kind} has no {partner}; is that a typo?", offset)
    if len(alone) > MAX_WARNINGS:
        page.warn(f"{len(alone) - MAX_WARNINGS} more items have no partner")
    try:
        layout = Layout(pairs, max(top, USUAL_FLOORS))
        return replace(layout, elevator=building.elevator) if building.elevator else layout
    except InputError as error:
        raise page.error(error.cause) from None
