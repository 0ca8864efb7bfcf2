"""What is known of each family of a hexagon, and from that, forecasts of its next tasks.

A forecast starts from the nearest family that this run has measured, and only orders the work.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from symfold.boards.families.family import ANY, NARROW, Family, Width
from symfold.boards.families.tasks import NO_BOARD, Stripes
from symfold.boards.sat.cores import Core
from symfold.boards.schedule.params import ScheduleParams

# Efforts until the run has measured the width: per order, and per cell whose 3 is free.
_SHALLOW_EFFORT = 0.005
_DEEP_EFFORT = 0.0004
_LEAST_PATIENCE = 0.5
_SHARE_OF_PATIENCE = 0.25  # that an attempt takes on average
_PENALTY_PER_ORDER = 3.3  # through two layers, until the run has measured it


@dataclass
class Notes:
    """A family's checkpoint in the store."""

    layers: int = 1  # surveyed so far
    cores: Sequence[Core] = field(default_factory=list)
    digest: str = ""  # of the formula of the surveyed layers, in which the cores hold
    bound: int = 0  # from the cores
    exact: bool = False  # the surveyed layers can be filled at the bound
    first_bound: int = 0  # through two layers
    floor: int = 0  # the least penalty that no attempt has ruled out; at least the bound
    stalls: int = 0  # attempts that ran out of effort
    efforts: list[float] = field(default_factory=list)  # of each survey so far
    found: int = NO_BOARD  # the least penalty of a board
    stripes: Stripes = field(default_factory=list)  # of that board, or else of a survey
    freedom: float = 1.0  # the share of the stripes that the next attempt leaves open
    idle: int = 0  # attempts that kept some stripes, since the last gain
    last_effort: float = 0.0  # of such an attempt


class Forecast:
    """The forecasts that follow from the notes as they stand."""

    def __init__(self, order: int, notes: dict[Family, Notes], params: ScheduleParams) -> None:
        self._order = order
        self._notes = notes
        self._params = params
        self._surveyed = [family for family, noted in notes.items() if noted.layers > 1]
        self._deep = [family for family in self._surveyed if notes[family].layers == 3]

    def penalty(self, family: Family) -> tuple[float, float]:
        """The likely penalty of the family's best board, and the spread of that guess."""
        params = self._params
        notes = self._notes[family]
        narrower = [other for other in self._surveyed if family.contains(other)]
        through_three, saving = self._through_three(family, narrower)
        spread = params.deep_spread if notes.layers == 3 else params.shallow_spread
        spread += params.saving_spread * abs(saving)
        if not narrower:
            spread = params.unseen_spread
        rate = params.top_layers_per_order + params.confined_fours_cost / family.width.fours
        likely = through_three + rate * self._order
        return max(likely, notes.floor), spread

    def survey_effort(self, family: Family, number: int) -> float:
        """The effort of the family's first survey, its second and so on, counted from 0."""
        efforts = self._notes[family].efforts
        if number < len(efforts):
            return efforts[number]
        if number > 1:
            return 2 * self.survey_effort(family, number - 1)
        width = family.width
        alike = [self._notes[other].efforts for other in self._surveyed if other.width == width]
        if measured := [efforts[number] for efforts in alike if number < len(efforts)]:
            return fmean(measured)
        freedom = (1 + width.corner**2 / 8) * (2 if width.threes == ANY else 1)
        if number == 0:
            return freedom * _SHALLOW_EFFORT * self._order
        return freedom * _DEEP_EFFORT * self._cells_within(width.threes)

    def attempt_effort(self, family: Family) -> float:
        notes = self._notes[family]
        if notes.freedom < 1 and notes.last_effort:
            return notes.last_effort
        return self.patience(family) * _SHARE_OF_PATIENCE

    def patience(self, family: Family) -> float:
        """The most effort for the family's next attempt."""
        notes = self._notes[family]
        width = family.width
        surveys = sum(self.survey_effort(family, n) for n in range(max(2, len(notes.efforts))))
        growth = self._cells_within(width.fours) / self._cells_within(width.threes)
        first = max(_LEAST_PATIENCE, self._params.patience_ratio * surveys * growth)
        if notes.freedom < 1:
            return first / 2
        return float(first * 2 ** min(notes.stalls, 20))

    def _through_three(self, family: Family, narrower: list[Family]) -> tuple[float, float]:
        """The likely optimum of three layers, and the saving from widening that this assumes.

        `narrower` has the surveyed families that lie within this one.
        """
        params = self._params
        if self._notes[family].layers == 3:
            return self._measured(family), 0.0
        through_two = min((self._notes[other].first_bound for other in narrower), default=None)
        deep = [other for other in narrower if self._notes[other].layers == 3] or self._deep
        if not deep:
            through_two = through_two or round(_PENALTY_PER_ORDER * self._order)
            return through_two + params.third_layer_per_order * self._order, 0.0
        nearest = max(deep, key=self._authority)
        theirs = self._notes[nearest].first_bound
        carried = params.carried_saving * (theirs - (through_two or theirs))
        saving = self._saving(nearest.width, family.width)
        return self._measured(nearest) - carried - saving, saving

    def _authority(self, family: Family) -> tuple[int, float]:
        """Families from the narrow width up tell most, and of those the one that did best."""
        return min(family.width.threes, NARROW.threes), -self._measured(family)

    def _measured(self, family: Family) -> float:
        notes = self._notes[family]
        return notes.bound + (0 if notes.exact else self._params.inexact_gap)

    def _saving(self, old: Width, new: Width) -> float:
        """What the new width should save on the old one, in layer 3."""
        if old == new:
            return 0.0
        params = self._params
        freedom = 1 / min(old.threes, self._order) - 1 / min(new.threes, self._order)
        return params.widening_saving + params.freedom_saving * self._order * freedom

    def _cells_within(self, free_rings: int) -> int:
        """About how many cells have variables of their own in a layer with so many free rings."""
        return 3 * (self._order**2 - max(0, self._order - free_rings - 2) ** 2)
