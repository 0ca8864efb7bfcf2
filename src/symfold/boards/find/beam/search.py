"""The schedule of the beam: passes over each lattice, ever wider, most where they came near.

Each further pass over a lattice frees other corners, since the best boards often have odd ones.
"""

import math
from dataclasses import asdict, dataclass

import numpy as np

from symfold.boards.diagrams.ordering import MAX_CELLS_DIAGRAM, WIDEST
from symfold.boards.find.beam.course import Lattice, course_of, has_stripes, suits_lattices
from symfold.boards.find.beam.tasks import ARCS_PER_SECOND, Pass, Passed
from symfold.boards.model.board import Board
from symfold.boards.model.patterns import coset_count
from symfold.boards.model.shape import Shape
from symfold.boards.sat.encoding import costly_layers
from symfold.boards.search.forecast import Forecast
from symfold.boards.search.params import DEFAULT_PARAMS, ScheduleParams
from symfold.boards.search.protocol import (
    WORK_VERSION,
    Checkpoints,
    Findings,
    restored,
)
from symfold.text.errors import InputError

_FIRST_ARCS = 3_000_000
_WIDEST_FIRST = 2_000
_NARROWEST = 8
_MAX_NODES = 5_000_000  # in one layer's diagram; it then takes about 200 MB
_ARCS_PER_NODE = 2
_SMALL_GRID = 300  # cells; a larger one is swept only on its lattices, if it has any
_CORNERS = (2, 4, 3, 3)  # of a lattice's tries, in turn


@dataclass
class _Notes:
    """The checkpoint of the passes over one lattice, or over none."""

    tries: int = 0
    reach: int = 0  # the highest of any try
    effort: float = 0.0  # of the last try
    lost: int = 0  # tries that were too wide for the kernel or for the memory


def require_narrow(shape: Shape) -> None:
    """Refuse a shape that no pass can cross."""
    courses = (course_of(shape, _lattice(shape, offset, 0)) for offset in _offsets(shape))
    if any(course and course.is_narrow for course in courses):
        return
    raise InputError(
        f"{shape.title}: the beam is for shapes of at most {MAX_CELLS_DIAGRAM:,} cells, with a"
        f" frontier of at most {WIDEST}, and with scores less than a billion apart"
    )


class BeamSearch:
    """Keeps the `Search`, `Forecasting` and `SometimesCheap` protocols.

    Passes over one lattice may run at once.
    """

    name = "beam"

    def __init__(
        self,
        shape: Shape,
        checkpoints: Checkpoints,
        rng: np.random.Generator,
        params: ScheduleParams = DEFAULT_PARAMS,
    ) -> None:
        self._shape = shape
        self._checkpoints = checkpoints
        self._rng = rng
        self._params = params
        self._notes = {
            offset: _Notes(**restored(checkpoints, _key(offset), asdict(_Notes())))
            for offset in _offsets(shape)
        }
        self._levels = shape.size * costly_layers(shape)  # one for each cell in each layer
        self._running = dict.fromkeys(self._notes, 0)
        self._unit = max([1, *np.diff(sorted(shape.weights or ())).tolist()])
        self._offers: dict[int, list[tuple[float, int | None]]] = {}  # by score, while they hold

    @property
    def is_cheap(self) -> bool:
        """Where no stripes measure the shape, only a first pass can tell what the beam is worth."""
        is_untried = not any(self._tries(offset) or n.lost for offset, n in self._notes.items())
        return is_untried and not has_stripes(self._shape)

    def price(self, best: Board) -> float:
        return min((price for price, _ in self._offers_at(best.score)), default=math.inf)

    def next_task(self, best: Board) -> Pass | None:
        offers = self._offers_at(best.score)
        if not offers:
            return None
        _, offset = min(offers, key=lambda offer: offer[0])
        lattice = _lattice(self._shape, offset, self._tries(offset))
        seed = int(self._rng.integers(1 << 62))
        task = Pass(
            self._shape, lattice, self._width(offset), best.score, seed, self._effort(offset)
        )
        self._running[offset] += 1
        self._offers.clear()
        return task

    def absorb(self, task: Pass, result: Passed | None) -> Findings:
        offset = task.lattice.offset if task.lattice else None
        self._running[offset] -= 1
        self._offers.clear()
        notes = self._notes[offset]
        if result is None:
            notes.lost += 1
            return Findings(effort=0.0)
        notes.reach = max(notes.reach, result.reach) if notes.tries else result.reach
        notes.tries += 1
        notes.effort = result.effort
        self._checkpoints.remember(_key(offset), asdict(notes) | {"lost": 0})
        return Findings([result.board] if result.board else [], effort=result.effort)

    def is_stale(self, task: Pass, best: Board) -> bool:
        return False  # a pass is short, and may beat the new best board too

    def _offers_at(self, score: int) -> list[tuple[float, int | None]]:
        if score not in self._offers:
            usable = [offset for offset, notes in self._notes.items() if not notes.lost]
            self._offers[score] = [(self._price(offset, score), offset) for offset in usable]
        return self._offers[score]

    def _price(self, offset: int | None, score: int) -> float:
        """A lattice that is yet untried is expected to do as well as the best board."""
        params = self._params
        notes = self._notes[offset]
        lead = (notes.reach - score) / self._unit if notes.tries else 0.0
        lead = min(lead, 1) + params.beam_optimism
        chance = params.beam_chance / (1 + self._tries(offset)) ** 2
        return Forecast(lead, params.beam_spread, self._effort(offset), chance).price

    def _tries(self, offset: int | None) -> int:
        return self._notes[offset].tries + self._running[offset]

    def _width(self, offset: int | None) -> int:
        first = _FIRST_ARCS / (_ARCS_PER_NODE * self._levels)
        width = min(first, _WIDEST_FIRST) * self._params.beam_growth ** min(self._tries(offset), 99)
        return max(_NARROWEST, round(min(width, _MAX_NODES / self._shape.size)))

    def _effort(self, offset: int | None) -> float:
        if effort := self._notes[offset].effort:
            return effort * self._params.beam_growth
        arcs = _ARCS_PER_NODE * self._levels * self._width(offset)
        return arcs / ARCS_PER_SECOND


def _offsets(shape: Shape) -> list[int | None]:
    """The lattices to try. None stands for assuming no lattice."""
    if shape.size > MAX_CELLS_DIAGRAM:
        return []
    if has_stripes(shape):  # its lattices are left to the lattice search
        return [None] if shape.size <= _SMALL_GRID else []
    offsets: list[int | None] = list(range(coset_count(shape))) if suits_lattices(shape) else []
    if not offsets or shape.size <= _SMALL_GRID:
        offsets.append(None)
    return offsets


def _lattice(shape: Shape, offset: int | None, tries: int) -> Lattice | None:
    """A small grid begins with the widest corners, which are much of it."""
    if offset is None:
        return None
    turn = tries + (shape.size <= _SMALL_GRID)
    return Lattice(offset, _CORNERS[turn % len(_CORNERS)])


def _key(offset: int | None) -> str:
    return f"beam/{WORK_VERSION}/{offset}"
