"""Bounds for any grid with a border, from its outer rings. `diagrams/band.py` has the argument."""

from dataclasses import dataclass
from typing import Any, NamedTuple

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


class BorderBound:
    """Opens with two quick passes over layer 1, once round the band.

    After that each number of layers has a ladder of ever wider bands, walked for several laps.
    The ladder whose next task looks cheapest goes next.
    """

    name = "border"

    def __init__(self, goal: Goal, terms: Terms) -> None:
        shape = goal.shape
        self._goal = goal
        self._terms = terms
        self._bound = goal.ceiling
        self._opening: list[int] = []
        self._most_rings = 0
        ladders: dict[str, Any] = {}
        if shape.kind != "graph" and not shape.wrap and shape.size >= _LEAST_CELLS:
            self._most_rings = min(max(1, int(shape.rings.max()) - 1), _MAX_RINGS)
            widths = (8, 10) if STEPS[shape.kind] is HEX_STEPS else (6, 8)
            self._opening = sorted({min(rings, self._most_rings) for rings in widths})
            for layers, rings in _FIRST_RINGS.items():
                if layers <= min(goal.layers or layers, shape.top_value):
                    ladders[str(layers)] = self._ladder(layers, min(rings, self._most_rings))
        self.notes: dict[str, Any] = {"opened": 0, "ladders": ladders}

    @property
    def applies(self) -> bool:
        return bool(self._opening)

    @property
    def is_opening(self) -> bool:
        return self.notes["opened"] in range(len(self._opening))

    def task(self, score: int, bound: int) -> BorderTask | None:
        self._bound = bound
        if self.is_opening:
            rings = self._opening[self.notes["opened"]]
            expected = min(self._first_layer_arcs(rings), _MAX_OPENING_ARCS)
            return self._task(rings, 1, 1, score + 1, _MAX_OPENING_ARCS, expected)
        ladders = self.notes["ladders"]
        open_layers = [layers for layers in ladders if self._is_open(ladders[layers])]
        if not open_layers:
            return None
        layers = min(open_layers, key=lambda layers: _price(ladders[layers]))
        ladder = ladders[layers]
        target = max(score + 1, bound - (ladder["step"] - 1) * self._goal.grain)
        most = _OVERDRAFT * ladder["arcs"]
        if not self._terms.leading:
            most = min(most, 2 * _MAX_ARCS_ASIDE)
        rings = ladder["rings"]
        return self._task(rings, int(layers), ladder["laps"], target, most, ladder["arcs"])

    def absorb(self, task: BorderTask, outcome: Outcome) -> None:
        if self.is_opening:
            self.notes["opened"] += 1
            return
        assert outcome.bound is not None
        report = outcome.notes
        ladder = self.notes["ladders"][str(task.layers)]
        ladder["gained"] = outcome.bound < self._bound
        if outcome.bound < task.target:
            is_flat = report.arcs < ladder["arcs"]  # each score more may double the work
            step = 2 * ladder["step"] if is_flat else max(1, ladder["step"] // 2)
            ladder.update(arcs=2 * report.arcs, step=min(step, self._longest_step(task.layers)))
        elif report.is_out_of_memory:
            ladder.update(laps=task.laps - 1, step=1, memory=int(task.memory))
        elif report.overran and ladder["step"] > 1:
            ladder.update(step=ladder["step"] // 2, gained=True)  # the shorter step is untried
        elif report.overran:  # the work soars as the budget nears the most that a band can prove
            ladder.update(rings=min(task.rings + 1, self._most_rings), arcs=report.arcs)
        else:  # this band has given all that it can
            arcs = report.arcs * (task.layers + 1)
            ladder.update(rings=task.rings + 1, arcs=arcs, step=max(1, ladder["step"] // 2))

    def _ladder(self, layers: int, rings: int) -> dict[str, Any]:
        arcs = _LAPS * self._first_layer_arcs(rings) * 6 ** (layers - 1)
        return {
            "rings": rings,
            "laps": _LAPS,
            "step": self._longest_step(layers),  # the scores to refute at once
            "arcs": int(arcs),  # expected of the next task
            "gained": True,
            "memory": 0,  # what proved too little
        }

    def _longest_step(self, layers: int) -> int:
        """The work of layer 1 hardly grows with the budget. That of the others grows steeply."""
        return self._border_cells() if layers == 1 else 1 + self._border_cells() // 100

    def _is_open(self, ladder: dict[str, Any]) -> bool:
        if self._terms.memory > 1.5 * ladder["memory"] > 0:  # a resumed run was given more
            ladder.update(laps=_LAPS, memory=0)
        is_affordable = self._terms.leading or _price(ladder) <= _MAX_ARCS_ASIDE
        return is_affordable and ladder["laps"] > 0 and 0 < ladder["rings"] <= self._most_rings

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


def _price(ladder: dict[str, Any]) -> float:
    return float(ladder["arcs"] * (1 if ladder["gained"] else _FAILURE_FACTOR))
