"""The two tuple solvers as tasks for the workers.

Each component has two probes. One climbs from the best completion, so there is always something to
show. The other aims at the bound and lowers it, which prunes far harder.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from symfold.boards.completion.components import Component, components, look_up
from symfold.boards.model.board import Board
from symfold.boards.model.lattice import Ints
from symfold.boards.model.marks import Marks
from symfold.boards.model.shape import Shape
from symfold.boards.search.protocol import Findings
from symfold.text.errors import InputError

SLICE_WORK = 60_000_000
MAX_PROBES_PER_SLICE = 64


@dataclass
class Standing:
    """What is known of a component's gain: -1 for no completion yet, and a bound of -1 for none."""

    bound: int
    gain: int = -1
    values: Ints | None = None

    @property
    def settled(self) -> bool:
        return self.gain >= self.bound

    def merge(self, other: "Standing") -> None:
        self.bound = min(self.bound, other.bound)
        if other.gain > self.gain:
            self.gain = other.gain
            self.values = other.values


@dataclass
class Probe:
    """One paused search of one component."""

    number: int
    component: Component
    climbs: bool
    standing: Standing
    target: int = 0
    state: Any = field(default=None, repr=False)

    def advance(self, solver: Any, work: int) -> None:
        layout = self.component.layout
        tables = look_up(self.component.positions)
        standing = self.standing
        while work and not standing.settled:
            target = standing.gain + 1 if self.climbs else standing.bound
            if self.state is None or target < self.target:  # what was pruned may now qualify
                self.state = solver.start(layout, tables)
            best = np.zeros(layout.open_count, dtype=np.int64)
            self.target, work = solver.search(
                layout, tables, self.state, target, standing.bound, work, best
            )
            if self.target > target:
                standing.gain = self.component.gain(best)
                standing.values = best
            if work:
                standing.bound = min(standing.bound, self.target - 1)
                self.state = None


@dataclass(frozen=True)
class Cut:
    """The first task: cut the board into components."""

    marks: Marks
    seed: int

    def __call__(self) -> list[Component]:
        return components(self.marks, np.random.default_rng(self.seed))


@dataclass(frozen=True)
class Slice:
    """A fraction of a second, shared among some probes."""

    solver: str
    probes: list[Probe]

    def __call__(self) -> list[Probe]:
        from symfold.boards.completion import pencilmarks, subgrid

        for probe in self.probes:
            share = SLICE_WORK // len(self.probes) + 1000 * len(probe.component.layout.marks)
            probe.advance(subgrid if self.solver == "tuples" else pencilmarks, share)
        return self.probes


def require_hexagon(shape: Shape, solver: str) -> None:
    if shape.kind != "hex" or shape.wrap or shape.blocked or shape.weights:
        raise InputError(
            f"the {solver} solver takes only whole hexagons with no wrap-around or weights, "
            f"not {shape.title}; the sat solver takes any shape"
        )


class TupleCompletion:
    """Hands out the tasks of the solver `tuples` or `pencilmarks`, and adds up their results."""

    def __init__(self, marks: Marks, solver: str, rng: np.random.Generator) -> None:
        self._marks = marks
        self._solver = solver
        self._cut: Cut | None = Cut(marks, int(rng.integers(1 << 32)))
        self._values = np.array([choices[0] for choices in marks.choices])
        self._components: list[Component] = []
        self._standings: list[Standing] = []
        self._waiting: deque[Probe] = deque()
        self._fixed_score = 0

    def next_task(self, best: Board | None) -> Cut | Slice | None:
        if cut := self._cut:
            self._cut = None
            return cut
        probes: list[Probe] = []
        while self._waiting and len(probes) < MAX_PROBES_PER_SLICE:
            if probes and self._waiting[0].climbs != probes[0].climbs:
                break
            if self._is_needed(probe := self._waiting.popleft(), best):
                probes.append(probe)
        return Slice(self._solver, probes) if probes else None

    def absorb(self, task: Any, result: Any) -> Findings:
        if isinstance(task, Cut):
            self._begin(result)
        else:
            for probe in result:
                self._standings[probe.number].merge(probe.standing)
            self._waiting.extend(result)
        return self._findings()

    def _begin(self, cut: list[Component]) -> None:
        self._components = cut
        self._standings = [Standing(component.ceiling) for component in cut]
        open_gain = sum(component.gain(self._values[component.cells]) for component in cut)
        self._fixed_score = self._marks.score(Board(self._marks.shape, self._values)) - open_gain
        self._waiting.extend(
            Probe(number, component, climbs, Standing(component.ceiling))
            for climbs in (False, True)
            for number, component in enumerate(cut)
        )

    def _is_needed(self, probe: Probe, best: Board | None) -> bool:
        """Bring the probe up to date, and tell whether it still has work of its own."""
        standing = self._standings[probe.number]
        if best is not None:
            values = best.values[probe.component.cells]
            standing.merge(Standing(standing.bound, probe.component.gain(values), values))
        probe.standing.merge(standing)
        same_target = standing.gain + 1 == standing.bound
        return not standing.settled and not (probe.climbs and same_target)

    def _findings(self) -> Findings:
        if any(standing.bound < 0 for standing in self._standings):
            return Findings(bound=self._marks.floor - 1)
        bound = self._fixed_score + sum(standing.bound for standing in self._standings)
        for component, standing in zip(self._components, self._standings, strict=True):
            if standing.values is None:
                return Findings(bound=bound)
            self._values[component.cells] = standing.values
        return Findings([Board(self._marks.shape, self._values)], bound)
