"""From the rows of a page, of whatever kind, to the layout that they describe."""

from collections import defaultdict

from symfold.text.errors import InputError
from symfold.transport.elevator.layout import MAX_FLOORS, MAX_PAIRS, PART_TWO_ELEMENTS, Layout, Pair
from symfold.transport.formats.items import Item, Row, read_items
from symfold.transport.formats.page import Page

USUAL_FLOORS = 4
MAX_ITEMS = 2 * (MAX_PAIRS + len(PART_TWO_ELEMENTS))
PARTNER = {"generator": "microchip", "microchip": "generator"}


class Building:
    """The floors that some rows describe, and what is on them."""

    def __init__(self, page: Page, rows: list[Row]) -> None:
        self.page = page
        self.floors = {row.floor for row in rows}
        self.elevator: int | None = None
        self.pairs: list[Pair] = []
        self.unpartnered: list[Item] = []
        self._floor_of: dict[Item, int] = {}
        for row in rows:
            self._read_row(row)
        elements = defaultdict(list)
        for item in self._floor_of:
            elements[item.element.casefold()].append(item)
        for items in elements.values():
            self._add_element(items)

    def place_elevator(self, floor: int, offset: int) -> None:
        if self.elevator not in (None, floor):
            cause = f"the elevator is on both floor {self.elevator} and floor {floor}"
            raise self.page.error(cause, offset)
        self._require_floor(floor, offset)
        self.elevator = floor

    def missing_floors(self) -> list[int]:
        return [floor for floor in range(1, max(self.floors)) if floor not in self.floors]

    def layout(self) -> Layout:
        if not self.pairs:
            raise self.page.error("no floor holds a generator or a microchip")
        if missing := ", ".join(map(str, self.missing_floors())):
            self.page.warn(f"not described, and taken as empty: floor {missing}")
        for _, element, kind, offset in self.unpartnered:
            self.page.warn(f"the {element} {kind} has no {PARTNER[kind]}; is that a typo?", offset)
        top = max(*self.floors, USUAL_FLOORS)
        try:
            return Layout(tuple(self.pairs), top, elevator=self.elevator or 1)
        except InputError as error:
            raise self.page.error(error.cause) from None

    def _read_row(self, row: Row) -> None:
        self._require_floor(row.floor, row.items_start)
        for item in read_items(self.page, row.items_start, row.stop):
            if item.kind == "elevator":
                self.place_elevator(row.floor, item.offset)
            elif len(self._floor_of) < MAX_ITEMS:
                self._floor_of[item] = row.floor
            else:
                raise self.page.error(f"more than the limit of {MAX_PAIRS:,} pairs", item.offset)

    def _require_floor(self, floor: int, offset: int) -> None:
        if floor == 0:
            raise self.page.error("there is no floor 0: number the floors from 1", offset)
        if floor > MAX_FLOORS:
            raise self.page.error(f"floor {floor} is past the limit of {MAX_FLOORS} floors", offset)

    def _add_element(self, items: list[Item]) -> None:
        """Case tells elements apart only where each spelling has a whole pair: CoG CoM COG COM."""
        spellings = defaultdict(list)
        for item in items:
            spellings[item.spelling].append(item)
        if len(spellings) > 1 and all(len(pair) == 2 for pair in spellings.values()):
            for spelling, pair in spellings.items():
                self._add_pair(spelling, pair)
        else:
            self._add_pair(items[0].element, items)

    def _add_pair(self, element: str, items: list[Item]) -> None:
        kinds: dict[str, Item] = {}
        for item in items:
            first = kinds.setdefault(item.kind, item)
            if first is not item:
                short_form = element + item.kind[0].upper()
                raise self.page.error(
                    f"the {element} {item.kind} ({short_form}) is listed twice, first on line "
                    f"{self.page.line_at(first.offset)}; give each element a name of its own",
                    item.offset,
                )
        floors = {item.kind: self._floor_of[item] for item in items}
        self.pairs.append(Pair(element, floors.get("generator"), floors.get("microchip")))
        if len(items) == 1:
            self.unpartnered += items
