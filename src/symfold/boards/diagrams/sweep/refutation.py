"""Whether any board is within a budget: stage after stage, until no path is left or one is a board.

Each stage that ends gives a bound, since the best board within the budget has a rotation among its
paths. For the same reason the budget may be lowered at any time.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np

from symfold.boards.diagrams.meter import Meter, Overrun
from symfold.boards.diagrams.prices import BARRED, Prices
from symfold.boards.diagrams.sweep.kernels import Level
from symfold.boards.diagrams.sweep.levels import undecided
from symfold.boards.diagrams.sweep.passes import Setting, StagePass, first_turns, level_key
from symfold.boards.diagrams.sweep.shelf import Shelf
from symfold.boards.diagrams.sweep.stages import Measured, Position, Stage, Standing

_MAX_LAYERS = 7  # a label has four bits for each, and four for the value
_MAX_CHARGE = 15
_FIRST_DIVING_LAYER = 4  # a path of fewer than three layers can seldom be finished
_DIVES = 12
_LEAST_DIVING_WORK = 3 * 10**7

Plan = Callable[[Sequence[Measured]], Stage | None]


def can_charge(prices: Prices, degree: int, budget: int) -> bool:
    """Whether the costs fit the few bits that the arcs have for them."""
    dearest = max(*prices.equal, *prices.doubled)
    fits_label = len(prices.equal) <= _MAX_LAYERS and degree * dearest <= _MAX_CHARGE
    return fits_label and budget < BARRED


class Refutation:
    """`standing` is what an earlier run saved with the shelf, at this budget or a higher one."""

    def __init__(self, setting: Setting, plan: Plan, standing: Standing | None = None) -> None:
        route = setting.route
        if not can_charge(setting.prices, int(route.shape.degrees.max()), setting.budget):
            raise AssertionError("the prices are too large for a sweep")
        self._setting = setting
        self._plan = plan
        self._pass: StagePass | None = None
        self._last_stage = Stage(len(setting.prices.equal), int(route.rings.max()), is_closed=True)
        self.standing = replace(standing or Standing(0), budget=setting.budget)
        self.values: list[int] | None = None  # by turn, of a board within the budget
        self.has_ended = False  # whether no stage is left
        if standing is None and setting.budget >= 0:
            limits = route.limits(setting.budget)
            for turn in first_turns(route):
                setting.shelf[level_key(turn)] = undecided(np.array([limits[turn]], np.int16))

    @property
    def is_settled(self) -> bool:
        return self.standing.is_refuted or self.has_ended or self.values is not None

    def step(self) -> None:
        """A few seconds' work at the most. After it, the standing may be saved with the shelf."""
        meter = self._setting.meter
        work_before = meter.arcs
        if self.standing.position is None:
            self._begin_stage()
        else:
            self._go_on(self.standing.position)
        self.standing = replace(self.standing, work=self.standing.work + meter.arcs - work_before)

    @property
    def share_of_stage(self) -> float:
        """Roughly how much of the present stage is done, going by its levels."""
        position = self.standing.position
        if not (position and self._pass):
            return 0.0
        levels = len(self._pass.turns)
        if position.end is None:
            return position.restarts[-1] / levels / 3
        return 1 - 2 * position.end / levels / 3

    def path(self, random: Random) -> Iterator[tuple[int, Level]]:
        """Each turn of the lap that has a level, with one arc of a path that is drawn by chance."""
        node = spent = 0
        for turn in range(self._setting.route.lap):
            if level_key(turn) in self._setting.shelf:
                level = Level(*self._setting.shelf[level_key(turn)])
                arcs = np.flatnonzero(level.sources == node)
                targets = np.searchsorted(level.starts, arcs, side="right") - 1
                fitting = np.flatnonzero(spent + level.costs[arcs] <= level.allowances[targets])
                choice = random.choice(fitting.tolist())
                node = targets[choice]
                arc = arcs[choice : choice + 1]
                spent += int(level.costs[arc[0]])
                alone = undecided(level.allowances[node : node + 1].copy())
                yield turn, alone._replace(labels=level.labels[arc], costs=level.costs[arc])

    def _begin_stage(self) -> None:
        done = self.standing.done
        stage = self._plan(done)
        if stage is None:
            self.has_ended = True
            if done and done[-1].stage == self._last_stage:
                self.values = [int(arc.labels[0]) & 15 for _, arc in self.path(Random(0))]
            return
        is_after_whole_layer = bool(done) and done[-1].stage == replace(
            self._last_stage, layer=stage.layer - 1
        )
        position = Position(stage, keeps_only_best=stage == self._last_stage)
        if is_after_whole_layer and stage.layer >= _FIRST_DIVING_LAYER:
            self.values = self._dive(position)
        self.standing = replace(self.standing, position=position)

    def _go_on(self, position: Position) -> None:
        standing = self.standing
        self._pass = self._pass or StagePass(self._setting, standing.done, position)
        position = self._pass.step(position)
        least = max(standing.least, min(position.least, standing.budget + 1))
        if position.end != 0:
            self.standing = replace(standing, position=position, least=least)
            return
        measured = Measured(position.stage, position.made, position.kept, position.kept_at_start)
        least = least if position.kept else standing.budget + 1
        self.standing = Standing(
            standing.budget, (*standing.done, measured), None, least, standing.work
        )
        self._pass = None

    def _dive(self, position: Position) -> list[int] | None:
        """A board, if luck brings one soon. The higher layers are added to single paths.

        Where there are boards within the budget, those layers have very many.
        """
        meter = self._setting.meter
        most = _LEAST_DIVING_WORK + self.standing.work // 8
        share = Meter(most, meter.memory - self._setting.shelf.size)
        random = Random(len(self.standing.done))
        with suppress(Overrun):
            for _ in range(_DIVES):
                shelf = Shelf(None, share.memory)
                for turn, arc in self.path(random):
                    shelf[level_key(turn)] = arc
                setting = replace(self._setting, shelf=shelf, meter=share)
                narrow = Refutation(setting, self._plan, replace(self.standing, position=position))
                while not narrow.is_settled:
                    narrow.step()
                if narrow.values:
                    return narrow.values
        meter.charge(share.arcs)
        return None
