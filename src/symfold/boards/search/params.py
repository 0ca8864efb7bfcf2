"""Every number that decides which task runs next.

No number here can make a result wrong, only late. An effort is in seconds on one core, estimated
from counted work and never read from a clock, so that a seed repeats its run.
`benchmarks/schedule.py` fits the numbers of the forecasts, and shows what each rule is worth.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScheduleParams:
    """The settings of the portfolio, and of the methods that forecast their gains.

    Sharing the workers:
        worth_power: A unit of score is worth 1 / ceiling to this power. At 1 that is its worth in
            the contest's points, and at 0 all shapes are alike.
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
        bound_wait: The effort per shape before the cheap bounds and the beam's first pass.
        bound_wait_of_many: The same in a run of several shapes, whose bounds add up to seconds.
        windows_handicap: The price of windows per second of fruitless effort.
        provable_cells: A proof's price per second of fruitless effort is 1 at this many cells. It
            grows with the fourth power of the size.

    On any other shape:
        opening_effort: Annealing runs for this long before the others compete. On a small shape
            that falls to a tenth, plus `opening_per_edge` for each edge. The beam waits half
            as long, and the lattice search only for `compiled_wait`.
        borderless_opening_effort: The same on a graph or a wrapped grid, where the others are weak.
            On a small one it falls to that tenth, plus `opening_per_cycle` for each edge beyond
            those of a spanning tree.
        tiny_edges: With no more edges than this, a proof is tried before annealing is loaded.
        aside_handicap: The price of windows, the beam and the proof, against annealing's 1.
        leading_handicap: The proof's price in `prove`, on hexagons too.

    The lattice search:
        first_patience: A build's first board may take this many times the effort of its cores.
        patience_growth: That grows so many times with each build that stalls.
        upper_layers_share: What layers 3 to 5 add to the first two, in the narrowest scope.
        first_spread: The error of that, as a share of what they add.
        widening_share: The share of the upper layers' penalty that a wider scope saves.
        widening_spread: The error of that, as a share of their penalty.
        least_spread: The error of any forecast beyond those, in penalties.
        widening_discount: What is left of a scope's chance for each scope that it contains.
        slack_growth: The effort grows so many times with each unit of slack.
        rework_handicap: The price of reworking a board per second of fruitless effort, at the
            least size for it. It falls with the area, as whole scopes grow harder to settle.

    The beam's forecast:
        beam_optimism: How many penalties a new try may save on the best one so far.
        beam_spread: That forecast's error.
        beam_chance: The chance that the top layers fit, on a first try. It falls with each try.
        beam_growth: Each try of a course is this many times wider than the last.
    """

    worth_power: float = 0.7
    crowding: float = 1.0
    luck_forgives: float = 0.75
    least_fruitless: float = 0.2
    given_board_credit: float = 5.0
    restart_effort: float = 2.0

    compiled_wait: float = 0.4
    bound_wait: float = 2.0
    bound_wait_of_many: float = 5.0
    windows_handicap: float = 1000.0
    provable_cells: float = 60.0

    opening_effort: float = 4.0
    opening_per_edge: float = 0.005
    borderless_opening_effort: float = 10.0
    opening_per_cycle: float = 0.03
    tiny_edges: int = 100
    aside_handicap: float = 2.0
    leading_handicap: float = 0.2

    first_patience: float = 3.0
    patience_growth: float = 3.0
    upper_layers_share: float = 0.07
    first_spread: float = 0.15
    widening_share: float = 0.24
    widening_spread: float = 0.016
    least_spread: float = 0.7
    widening_discount: float = 0.25
    slack_growth: float = 14.0
    rework_handicap: float = 0.3

    beam_optimism: float = 0.5
    beam_spread: float = 0.6
    beam_chance: float = 0.3
    beam_growth: float = 1.3

    def patience(self, stalls: int) -> float:
        """That of a build after so many have stalled."""
        return self.first_patience * self.patience_growth ** min(stalls, 20)


DEFAULT_PARAMS = ScheduleParams()
