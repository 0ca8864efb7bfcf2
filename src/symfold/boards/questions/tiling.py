"""Periodic patterns, and how they are printed and saved."""

from dataclasses import dataclass

import numpy as np

from symfold.boards.model import lattice
from symfold.boards.questions.result import Result
from symfold.boards.reports.saving import is_picture, save_boards, save_text
from symfold.boards.reports.scores import Fields, against_bound
from symfold.text.errors import InputError
from symfold.text.notices import OnWarning
from symfold.text.outputs import FilePath
from symfold.text.plural import counted


@dataclass(frozen=True)
class Pattern:
    """One period of a pattern.

    Attributes:
        grid: "hex", "square" or "king".
        rows: The values. On the six-neighbour grid, (r+1, c) and (r+1, c+1) lie below (r, c).
    """

    grid: str
    rows: tuple[tuple[int, ...], ...]

    @property
    def mean(self) -> float:
        """The mean value of a cell."""
        return float(np.mean(self.rows))

    @property
    def raw(self) -> int:
        """The raw score per period."""
        return int((np.array(self.rows) - 1).sum())

    @property
    def penalty(self) -> int:
        """The unused edges of the infinite grid, per period."""
        edges = int(np.size(self.rows)) * len(lattice.STEPS[self.grid]) // 2
        return edges - self.raw

    def text(self) -> str:
        """The rows. On the six-neighbour grid each starts half a cell left of the one above."""
        lines = []
        for number, row in enumerate(self.rows, 1):
            indent = len(self.rows) - number if self.grid == "hex" else 0
            lines.append(" " * indent + " ".join(map(str, row)))
        return "\n".join(lines)


@dataclass(frozen=True)
class Tiling:
    """Equally good patterns, no two alike under shifts, rotations and mirrors.

    Attributes:
        patterns: The patterns.
        score: The score of one period: its weighted sum if `weighted`, and else its raw score.
        bound: No pattern of this period scores more.
        complete: Whether these are all the optimal patterns.
        weighted: Whether the values had weights.
        cut: The best board cut from the patterns, if a shape was given for it.
        interrupted, lost: As in `Result`.
    """

    patterns: tuple[Pattern, ...]
    score: int
    bound: int
    complete: bool
    interrupted: bool = False
    lost: int = 0
    weighted: bool = False
    cut: Result | None = None

    @property
    def optimal(self) -> bool:
        """Whether the patterns meet the bound."""
        return self.score >= self.bound

    def summary(self) -> str:
        """One line: the scores per period, the bound and the number of patterns."""
        first = self.patterns[0]
        if self.weighted:
            scores = f"weighted sum {self.score} per period"
        else:
            scores = f"mean {first.mean:.4g}, raw {first.raw}, penalty {first.penalty} per period"
        subject = f"{first.grid} grid, period {len(first.rows)}x{len(first.rows[0])}"
        standing = against_bound(self.score, self.bound, weighted=self.weighted)
        extent = "in all" if self.complete else "shown, and there may be more"
        return f"{subject}: {scores}, {standing}; {counted(len(self.patterns), 'pattern')} {extent}"

    def text(self) -> str:
        """The summary, and then each pattern."""
        return "\n\n".join([self.summary(), *(pattern.text() for pattern in self.patterns)])

    def save(self, path: FilePath, *, on_warning: OnWarning | None = None) -> None:
        """Write the cut board to `path` as `save_boards` does, or if there is none, `text()`.

        Raises:
            InputError: The file cannot be written, or it is a picture and no board was cut.
        """
        if self.cut:
            save_boards(self.cut, path, on_warning=on_warning)
        elif is_picture(path):
            raise InputError("a picture needs a board that is cut from the patterns", str(path))
        else:
            save_text(self.text(), [], path, on_warning)

    def to_dict(self) -> Fields:
        """`patterns` holds what `board tile --json` prints, and `cut` what it does with `--cut`."""
        fields: Fields = {"patterns": [self._pattern_fields(each) for each in self.patterns]}
        if self.cut:
            fields["cut"] = self.cut.to_dict()
        return fields

    def _pattern_fields(self, pattern: Pattern) -> Fields:
        fields: Fields = {"grid": pattern.grid, "period": list(np.shape(pattern.rows))}
        fields |= {"mean": pattern.mean, "sum": sum(map(sum, pattern.rows))}
        fields |= {"raw": pattern.raw, "penalty": pattern.penalty, "bound": self.bound}
        if self.weighted:
            fields["bound"] = pattern.raw + pattern.penalty
            fields |= {"weighted_sum": self.score, "weighted_bound": self.bound}
        fields |= {"optimal": self.optimal, "complete": self.complete}
        if self.lost:
            fields["lost"] = self.lost
        return fields | {"rows": [list(row) for row in pattern.rows]}
