"""Every number that decides which task runs next.

No number here can make a result wrong, only late. An effort is in seconds on one core, estimated
from counted work and never read from a clock, so that a seed repeats its run.
`benchmarks/schedule.py` fits the numbers of the forecasts, and shows what each rule is worth.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScheduleParams:
    """The settings of the portfolio, and of the two methods that forecast their gains.

    Sharing the workers:
        worth_power: A unit of score is worth 1 / ceiling to this power. At 1 that is its worth in
            the contest's points, and at 0 all shapes are alike.
        patience_per_cell: A shape that resists is likely to have its best board. Its prices double
            once it has taken this effort per cell with no gain, and then grow steeply.
        crowding: Each task that is running on a shape adds this share to its prices, since one
            task's success can make the others pointless.
        luck_forgives: The share of a method's fruitless effort that an improvement wipes out.
        least_fruitless: However lucky a method is, this share of its effort counts as fruitless.
            So no method can starve another.
        given_board_credit: The effort for which a user's board is worked on first.
        restart_effort: A pointless task that is shorter than this is left to end, since a killed
            worker takes as long to replace.

    On a plain hexagon:
        compiled_wait: The effort per shape before a method that may need the compiler competes.
        bound_wait: The effort per shape before the cheap bounds are taken.
        windows_handicap, polish_handicap: Their price per second of fruitless effort.
        provable_cells: A proof's price per second of fruitless effort is 1 at this many cells. It
            grows with the fourth power of the size.

    On any other shape:
        opening_effort: Annealing runs for this long before the others compete. On a small shape
            that falls to a tenth, plus `opening_per_edge` for each edge.
        tiny_edges: With no more edges than this, a proof is tried before annealing is loaded.
        aside_handicap: The price of windows, the beam and the proof, against annealing's 1.
        leading_handicap: The proof's price in `prove`, on hexagons too.

    A family's forecast, in penalties:
        third_layer_per_order: What layer 3 adds, until the run has measured it.
        inexact_gap: How far a bound that is not exact lies below the optimum.
        carried_saving: The share of a saving in two layers that is left in three.
        widening_saving: What any wider family saves.
        freedom_saving: What confining the 3s costs, per order, over their free rings.
        top_layers_per_order: What layers 4 and 5 add if the 4s are free.
        confined_fours_cost: What they add besides, per order, over the rings of free 4s.
        unseen_spread, shallow_spread, deep_spread: The forecast's error on a lattice with no
            survey, before the family's survey of three layers, and after it.
        saving_spread: That error grows by this share of the saving that the forecast assumes.
        stall_discount: What is left of a family's chance after an attempt runs out of effort.
        wider_discount: The same for a family that is wider than the narrow one, until its
            survey of three layers.
        later_discount: The same again for each step past the first widths.
        patience_ratio: A first attempt may take this many times the family's surveys.

    The beam's forecast:
        beam_optimism: How many penalties a new try may save on the best one so far.
        beam_spread: That forecast's error.
        beam_chance: The chance that the top layers fit, on a first try. It falls with each try.
        beam_growth: Each try of a course is this many times wider than the last.
    """

    worth_power: float = 1.0
    patience_per_cell: float = 0.025
    crowding: float = 1.0
    luck_forgives: float = 0.75
    least_fruitless: float = 0.2
    given_board_credit: float = 5.0
    restart_effort: float = 2.0

    compiled_wait: float = 0.4
    bound_wait: float = 2.0
    windows_handicap: float = 300.0
    polish_handicap: float = 300.0
    provable_cells: float = 60.0

    opening_effort: float = 3.0
    opening_per_edge: float = 0.002
    tiny_edges: int = 100
    aside_handicap: float = 2.0
    leading_handicap: float = 0.2

    third_layer_per_order: float = 0.17
    inexact_gap: float = 1.0
    carried_saving: float = 0.6
    widening_saving: float = 0.2
    freedom_saving: float = 0.3
    top_layers_per_order: float = 0.015
    confined_fours_cost: float = 0.12
    unseen_spread: float = 3.0
    shallow_spread: float = 0.7
    deep_spread: float = 0.5
    saving_spread: float = 0.4
    stall_discount: float = 0.5
    wider_discount: float = 0.7
    later_discount: float = 0.08
    patience_ratio: float = 3.0

    family_chance: float = 0.01

    opening_excess: float = 0.06
    upper_layers_share: float = 0.06
    first_spread: float = 0.2
    widening_share: float = 0.15
    widening_spread: float = 0.08
    widening_effort: float = 1.3
    built_spread: float = 0.4
    slack_discount: float = 0.3
    first_patience: float = 4.0
    patience_growth: float = 3.0

    beam_optimism: float = 0.5
    beam_spread: float = 0.6
    beam_chance: float = 0.03
    beam_growth: float = 1.3


DEFAULT_PARAMS = ScheduleParams()
