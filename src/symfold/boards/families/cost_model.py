"""What is known of a family, and from that, rough guesses at its next task's cost and chance.

The guesses only order the work. Their constants are fitted to traces of whole contests.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from symfold.boards.families.family import ANY, Width, first_widths
from symfold.boards.model.shape import Shape
from symfold.boards.sat.cores import Core

SURVEY_CONFLICTS = {2: 2000, 3: 6000}  # by the number of layers
_FIRST_CONFLICTS = 70_000
# How much likelier a target gets with each penalty allowed, before and after the last survey.
_ODDS_PER_PENALTY = (3.0, 5.0)
_CHANCE_PER_STALL = 0.6
_SHALLOW = 7  # a family with no greater depth is about as easy as one with the rim alone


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
    stalls: int = 0  # attempts that ran out of conflicts
    needs_fifth_layer: bool = False  # the last attempt's board missed its target in that layer

    @property
    def conflicts(self) -> int:
        return _FIRST_CONFLICTS << min(self.stalls // 2, 14)  # a fresh shuffle is often enough


def likely_best(notes: Notes, width: Width, narrowest: Notes, order: int) -> float:
    """The family's least penalty, judged also by the narrowest family on its lattice.

    A bound that is not exact may be low only because the cores are hard to find.
    """
    if notes.layers == 3 and notes.exact:
        return notes.floor + (0.2 if notes is narrowest else 0.5)
    if narrowest.layers < 3:
        guess = narrowest.first_bound + order / 6  # layer 3 adds more the larger the board
    else:
        guess = narrowest.bound + (0.4 if narrowest.exact else 1)
    if notes is not narrowest:
        gain = narrowest.first_bound - notes.first_bound if notes.layers > 1 else 0.5
        added = guess - narrowest.first_bound  # by layer 3; a freer interior saves a share of it
        more_rings = width.threes - first_widths(order)[0].threes
        share = min(0.3, 0.035 * more_rings) + 0.1 * (width.depth > _SHALLOW)
        guess -= 0.3 + 0.7 * min(gain, 3) + share * added
    if notes.layers == 3:
        guess = max(guess - 0.5, (guess + notes.bound + 2) / 2, notes.bound + 1.9)
    return max(guess, notes.floor + 0.7)


def likely_gain(notes: Notes, likely_best: float, to_beat: int) -> float:
    """How many penalties the family saves, counting a board at `to_beat` as one."""
    base = _ODDS_PER_PENALTY[notes.layers == 3]
    targets = range(max(notes.floor, to_beat - 2), to_beat + 1) or [to_beat]
    gain = sum(1 / (1 + base ** min(likely_best - target, 30)) for target in targets)
    return float(gain * _CHANCE_PER_STALL**notes.stalls)


def chance_of_width(step: int, order: int) -> float:
    """The first widths are about as likely as each other. The later ones are a long shot."""
    later = step - len(first_widths(order))
    return 1.0 if later < 0 else 0.15 * 0.85**later


def efforts(notes: Notes, width: Width, shape: Shape, target: int) -> list[float]:
    """The seconds of the family's next task, and of those after it up to its next attempt."""
    thousands = shape.size / 1000
    freedom = (1 + (width.threes == ANY) + (width.depth > _SHALLOW)) / 2
    corners = 0.004 * max(0, width.corner - 1) ** 4  # their cost does not depend on the order
    slack = min(max(0, target - notes.bound), 9) if notes.layers == 3 else 0.5
    limit = notes.conflicts * (8e-5 + 4e-5 * thousands)
    first_survey, survey = 0.02 + 0.1 * thousands + corners / 2, thousands * freedom + corners
    attempt = limit if notes.stalls else min(limit, 0.02 + survey * 2.2**slack)
    return [first_survey, 0.02 + survey, attempt][notes.layers - 1 :]
