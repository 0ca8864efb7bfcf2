"""Marks that one cell and its neighbours show to be impossible."""

from collections.abc import Sequence
from typing import NamedTuple

from symfold.boards.model.marks import Marks
from symfold.text.plural import counted


class Contradiction(NamedTuple):
    """A cell that can take none of its marks, whatever the rest of the board holds."""

    cell: int
    reason: str


def find_contradiction(marks: Marks) -> Contradiction | None:
    """The first such cell, if there is one. Marks can be impossible without one."""
    for cell, choices in enumerate(marks.choices):
        if not choices:
            return Contradiction(cell, _why_no_choice(marks, cell))
    for cell in marks.inside.tolist():
        least = marks.choices[cell][0]  # a higher value needs all that this one does
        if least == 1:
            continue
        offers = [marks.choices[other] for other in marks.shape.neighbours[cell]]
        if unmet := _unmet_needs(offers, least):
            return Contradiction(cell, _why_unmet(least, unmet, offers))
    return None


def _why_no_choice(marks: Marks, cell: int) -> str:
    least = min((value for value in marks.allowed[cell] or () if value > 0), default=0)
    degree = int(marks.shape.degrees[cell])
    if not least:
        return "it is allowed no value"
    if least > degree + 1:
        return f"a {least} needs {counted(least - 1, 'neighbour')}, and it has {degree}"
    return f"a {least} is above the highest value, {marks.shape.top_value}"


def _why_unmet(value: int, unmet: list[int], offers: list[Sequence[int]]) -> str:
    if len(unmet) == 1:
        return f"a {value} needs a {unmet[0]} beside it, and no neighbour can be one"
    listed = f"{', '.join(map(str, unmet[:-1]))} and {unmet[-1]}"
    how_many = "no neighbour" if all(map(set(unmet).isdisjoint, offers)) else "too few neighbours"
    return f"a {value} needs {listed} beside it, and {how_many} can hold them"


def _unmet_needs(offers: list[Sequence[int]], value: int) -> list[int]:
    """Every lower value that may go short, since too few neighbours can hold it and its rivals."""
    givers: list[list[int]] = [[] for _ in range(value)]
    for neighbour, offer in enumerate(offers):
        for need in offer:
            if need >= value:
                break
            givers[need].append(neighbour)
    given: dict[int, int] = {}
    unmet: set[int] = set()
    for need in range(1, value):
        unmet.update(_match(need, givers, given))
    return sorted(unmet)


def _match(need: int, givers: list[list[int]], given: dict[int, int]) -> list[int]:
    """Give the need a neighbour, by an augmenting path. On failure, return the needs in its way."""
    holder = {value: neighbour for neighbour, value in given.items()}
    wanted_by: dict[int, int] = {}
    rivals = [need]
    for rival in rivals:
        for neighbour in givers[rival]:
            if neighbour in wanted_by:
                continue
            wanted_by[neighbour] = rival
            if neighbour in given:
                rivals.append(given[neighbour])
                continue
            while neighbour >= 0:
                given[neighbour] = wanted_by[neighbour]
                neighbour = holder.get(given[neighbour], -1)
            return []
    return rivals
