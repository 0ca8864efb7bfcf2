"""Bounds for any grid with a border, from its outer rings. `diagrams/band.py` has the argument."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from symfold.boards.diagrams.meter import Meter
from symfold.boards.model.lattice import HEX_STEPS, STEPS
from symfold.boards.search.goal import ARCS_PER_SECOND, Goal, Outcome, Terms

_LEAST_CELLS = 100  # the whole diagram of a smaller shape is no dearer than its band
_MAX_OPENING_ARCS = 10**8
_MAX_ARCS_ASIDE = 10**8  # where the proof is not the run's purpose
_LAPS = 3
_MAX_RINGS = 24
_FIRST_RINGS = {1: 9, 2: 8, 3: 5, 4: 3}  # by the number of layers
_ARCS_PER_RING = 2.3  # the growth of the first layer's diagram with each ring
_OVERDRAFT = 4  # a task may make this many times the arcs expected of it
_FAILURE_FACTOR = 4  # a ladder whose last task gained nothing looks this much dearer


class _Report(NamedTuple):
    arcs: int
    overran: bool
    is_out_of_memory: bool


@dataclass(frozen=True, eq=False)
class BorderTask:
    """Bound the score by a band. The bound that it proves is no lower than `target - 1`."""

    goal: Goal
    rings: int
    layers: int
    laps: int
    target: int
    most_arcs: float
    memory: float
    effort: float

    def __call__(self) -> Outcome:
        from symfold.boards.diagrams.band import band_of, least_cost

        prices = self.goal.bounding_prices()
        meter = Meter(self.most_arcs, self.memory)
        band = band_of(self.goal.shape, self.rings, self.laps)
        cost = least_cost(band, prices, self.layers, max(prices.budget(self.target), 0), meter)
        report = _Report(meter.arcs, meter.overran, meter.is_out_of_memory)
        return Outcome(prices.score(cost), notes=report)

    def describe(self) -> str:
        return f"bounding by the outer {self.rings} rings, through layer {self.layers}"


@dataclass(frozen=True)
class Ladder:
    """The bands for one number of layers."""

    rings: int
    step: int  # the scores to refute at once
    arcs: int  # expected of the next task
    laps: int = _LAPS
    has_gained: bool = True
    memory: int = 0  # what proved too little

    @property
    def price(self) -> int:
        return self.arcs * (1 if self.has_gained else _FAILURE_FACTOR)


@dataclass(frozen=True)
class BorderNotes:
    opened: int  # the opening passes that are done
    ladders: dict[int, Ladder]  # by the number of layers


class BorderBound:
    """Opens with two quick passes over layer 1, once round the band.

    After that each number of layers has a ladder of ever wider bands, walked for several laps.
    The ladder whose next task looks cheapest goes next.
    """

    name = "bands"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        shape = goal.shape
        self._goal = goal
        self._terms = terms
        self._bound = goal.ceiling
        self._opening: list[int] = []
        self._most_rings = 0
        ladders = {}
        if shape.kind != "graph" and not shape.wrap and shape.size >= _LEAST_CELLS:
            self._most_rings = min(max(1, int(shape.rings.max()) - 1), _MAX_RINGS)
            widths = (8, 10) if STEPS[shape.kind] is HEX_STEPS else (6, 8)
            self._opening = sorted({min(rings, self._most_rings) for rings in widths})
            for layers, rings in _FIRST_RINGS.items():
                if layers <= min(goal.layers or layers, shape.top_value):
                    ladders[layers] = self._ladder(layers, min(rings, self._most_rings))
        self.notes = BorderNotes(0, ladders)

    @property
    def applies(self) -> bool:
        return bool(self._opening)

    @property
    def is_opening(self) -> bool:
        return self.notes.opened in range(len(self._opening))

    def task(self, score: int, bound: int) -> BorderTask | None:
        self._bound = bound
        if self.is_opening:
            rings = self._opening[self.notes.opened]
            expected = min(self._first_layer_arcs(rings), _MAX_OPENING_ARCS)
            return self._task(rings, 1, 1, score + 1, _MAX_OPENING_ARCS, expected)
        ladders = {layers: self._renewed(ladder) for layers, ladder in self.notes.ladders.items()}
        self.notes = replace(self.notes, ladders=ladders)
        open_layers = [layers for layers in ladders if self._is_open(ladders[layers])]
        if not open_layers:
            return None
        layers = min(open_layers, key=lambda layers: ladders[layers].price)
        ladder = ladders[layers]
        target = max(score + 1, bound - (ladder.step - 1) * self._goal.grain)
        most = _OVERDRAFT * ladder.arcs
        if not self._terms.leading:
            most = min(most, 2 * _MAX_ARCS_ASIDE)
        return self._task(ladder.rings, layers, ladder.laps, target, most, ladder.arcs)

    def absorb(self, task: BorderTask, outcome: Outcome) -> None:
        notes = self.notes
        if self.is_opening:
            self.notes = replace(notes, opened=notes.opened + 1)
        else:
            ladder = self._after(notes.ladders[task.layers], task, outcome)
            self.notes = replace(notes, ladders=notes.ladders | {task.layers: ladder})

    def _after(self, ladder: Ladder, task: BorderTask, outcome: Outcome) -> Ladder:
        assert outcome.bound is not None
        report = outcome.notes
        ladder = replace(ladder, has_gained=outcome.bound < self._bound)
        shorter = max(1, ladder.step // 2)
        if outcome.bound < task.target:
            is_flat = report.arcs < ladder.arcs  # each score more may double the work
            step = min(2 * ladder.step if is_flat else shorter, self._longest_step(task.layers))
            return replace(ladder, arcs=2 * report.arcs, step=step)
        if report.is_out_of_memory:
            return replace(ladder, laps=task.laps - 1, step=1, memory=int(task.memory))
        if report.overran and ladder.step > 1:
            return replace(ladder, step=shorter, has_gained=True)  # the shorter step is untried
        if report.overran:  # the work soars as the budget nears the most that a band can prove
            return replace(ladder, rings=min(task.rings + 1, self._most_rings), arcs=report.arcs)
        arcs = report.arcs * (task.layers + 1)  # this band has given all that it can
        return replace(ladder, rings=task.rings + 1, arcs=arcs, step=shorter)

    def _ladder(self, layers: int, rings: int) -> Ladder:
        arcs = _LAPS * self._first_layer_arcs(rings) * 6 ** (layers - 1)
        return Ladder(rings, self._longest_step(layers), int(arcs))

    def _longest_step(self, layers: int) -> int:
        """The work of layer 1 hardly grows with the budget. That of the others grows steeply."""
        return self._border_cells() if layers == 1 else 1 + self._border_cells() // 100

    def _renewed(self, ladder: Ladder) -> Ladder:
        """A resumed run that was given more memory may walk all its laps again."""
        has_more = self._terms.memory > 1.5 * ladder.memory > 0
        return replace(ladder, laps=_LAPS, memory=0) if has_more else ladder

    def _is_open(self, ladder: Ladder) -> bool:
        is_affordable = self._terms.leading or ladder.price <= _MAX_ARCS_ASIDE
        return is_affordable and ladder.laps > 0 and 0 < ladder.rings <= self._most_rings

    def _border_cells(self) -> int:
        return int((self._goal.shape.rings == 1).sum())

    def _first_layer_arcs(self, rings: int) -> float:
        cells = min(self._border_cells() * rings, self._goal.shape.size)
        return cells * (500 + 2 * _ARCS_PER_RING**rings)

    def _task(
        self, rings: int, layers: int, laps: int, target: int, most: float, expected: float
    ) -> BorderTask:
        effort = expected / ARCS_PER_SECOND
        return BorderTask(self._goal, rings, layers, laps, target, most, self._terms.memory, effort)
