"""The best boards and bounds that symfold has reached. No search may import this module.

They stand in `results.jsonl`, which `benchmarks/results.py` writes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files

import msgspec

from symfold.boards.formats import parse_shape, parse_shapes
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.reports.commands import confirm_command, prove_command
from symfold.boards.reports.records import best_known
from symfold.boards.reports.scores import Fields, board_fields
from symfold.text.errors import InputError
from symfold.text.escape import quoted

KINDS = {"hex": "hexagons", "square": "squares", "triangle": "triangles", "king": "kings"}
DATA_FILE = "results.jsonl"

# docs/results.md gives the sources.
_PUBLISHED_SUMS = {
    "square": dict(enumerate([1, 7, 20, 39, 63, 93, 128, 170, 216, 269], 1)),
    "triangle": dict(enumerate([1, 6, 13, 26, 43, 62], 1)),
}
_LAST_PUBLISHED_PROOF = {"hex": 11, "square": 8, "triangle": 6, "king": 0}
_COLUMNS_OF_WORDS = ("Shape", "Optimal", "Confirmed", "New")


@dataclass(frozen=True)
class KnownResult:
    """The best board and the bound that symfold has reached on one plain shape.

    Attributes:
        board: The board, verified when it was read.
        least_penalty: It is proved that no board has a lower penalty.
        confirmed: Whether the second prover has proved that too.
        proof_seconds, confirm_seconds: The CPU seconds that each prover took, if recorded.
    """

    board: Board
    least_penalty: int
    confirmed: bool = False
    proof_seconds: float | None = None
    confirm_seconds: float | None = None

    @property
    def optimal(self) -> bool:
        """Whether the board meets the bound."""
        return self.board.penalty == self.least_penalty

    @property
    def published_sum(self) -> int | None:
        """The best sum that others have published, if we know of one."""
        shape = self.board.shape
        if (raw := best_known(shape)) is not None:
            return raw + shape.size
        return _PUBLISHED_SUMS.get(shape.kind, {}).get(shape.height)

    @property
    def new(self) -> tuple[str, ...]:
        """Which of "board", "proof" and "bound" the published sources lack."""
        shape = self.board.shape
        new = []
        if self.board.sum > (self.published_sum or 0):
            new.append("board")
        if self.least_penalty and shape.height > _LAST_PUBLISHED_PROOF[shape.kind]:
            new.append("proof" if self.optimal else "bound")
        return tuple(new)

    @property
    def commands(self) -> dict[str, str | None]:
        """Those that `repeat` the proof and `confirm` it. The second is None for kings."""
        shape = self.board.shape
        return {
            "repeat": prove_command(shape, cost=self.proof_seconds),
            "confirm": confirm_command(shape, self.least_penalty, self.confirm_seconds),
        }

    def summary(self) -> str:
        """One line: the theorem, and how the board stands against it."""
        board = self.board
        theorem = f"no board has a penalty below {self.least_penalty}"
        if self.confirmed:
            theorem += " (confirmed by the second prover)"
        standing = "optimal" if self.optimal else "not proved optimal"
        scores = f"sum {board.sum}, penalty {board.penalty}"
        return f"{board.shape.name}: {theorem}; this one has {scores}, and is {standing}"

    def to_dict(self) -> Fields:
        """What `board results --json` prints."""
        fields = board_fields(self.board, len(self.board.shape.edges) - self.least_penalty)
        names = "least_penalty", "confirmed", "proof_seconds", "confirm_seconds", "published_sum"
        fields |= {name: getattr(self, name) for name in names}
        return fields | {"new": list(self.new), "commands": self.commands}

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


class _Line(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """A result in the data file. What the board shows, such as its sum, is not repeated."""

    shape: str
    least_penalty: int
    confirmed: bool = False
    proof_seconds: float | None = None
    confirm_seconds: float | None = None
    cells: str  # a digit for each, in reading order


def known_results(kind: str | None = None) -> tuple[KnownResult, ...]:
    """The results that come with this release of symfold. Each board is verified again.

    Args:
        kind: "hex", "square", "triangle" or "king", or one shape or a range such as "hex:12-16".
            The default is all of them.

    Returns:
        A result for each shape, by kind and then by size.

    Raises:
        InputError: There is no result for what was asked, or the installed file is damaged.
    """
    results = decode_results(files(__package__).joinpath(DATA_FILE).read_bytes())
    if kind is None:
        return results
    name, colon, _ = kind.strip().lower().partition(":")
    if name not in KINDS:
        choices = f"{', '.join(KINDS)}, or shapes such as hex:12 or hex:12-16"
        raise InputError(f"there are no results for {quoted(kind)}; choose {choices}")
    held = {each.board.shape: each for each in results if each.board.shape.kind == name}
    shapes = parse_shapes(kind) if colon else list(held)
    for shape in shapes:
        if shape not in held:
            first, *_, last = held
            cause = f"they go from {first.name} to {last.name}"
            raise InputError(f"there is no result for {shape.name}; {cause}")
    return tuple(held[shape] for shape in shapes)


def results_table(results: Iterable[KnownResult], *, aligned: bool = True) -> str:
    """The table that `board results` prints, in Markdown. It has no column that would be empty.

    Args:
        results: Its rows.
        aligned: Pad the cells, so that the columns line up as plain text.
    """
    rows = [_cells(result) for result in results]
    titles = [title for title in rows[0] if any(row[title] for row in rows)] if rows else []
    columns = [_column(title, [row[title] for row in rows], aligned) for title in titles]
    return "\n".join(f"|{'|'.join(line)}|" for line in zip(*columns, strict=True))


def decode_results(data: bytes) -> tuple[KnownResult, ...]:
    results = []
    for number, text in enumerate(data.splitlines(), 1):
        try:
            results.append(_checked(msgspec.json.decode(text, type=_Line)))
        except (msgspec.DecodeError, ValueError) as error:
            raise InputError(f"the results are damaged: {error}", DATA_FILE, number) from None
    return tuple(results)


def encode_results(results: Iterable[KnownResult]) -> bytes:
    lines = [
        _Line(
            shape=each.board.shape.name,
            least_penalty=each.least_penalty,
            confirmed=each.confirmed,
            proof_seconds=each.proof_seconds,
            confirm_seconds=each.confirm_seconds,
            cells="".join(map(str, each.board.values.tolist())),
        )
        for each in results
    ]
    return msgspec.json.Encoder().encode_lines(lines)


def _checked(line: _Line) -> KnownResult:
    board = Board(parse_shape(line.shape), list(map(int, line.cells)))
    if not is_valid(board):
        raise ValueError(f"the board of {line.shape} is invalid")
    if board.penalty < line.least_penalty:
        raise ValueError(f"the board of {line.shape} beats its bound")
    costs = line.proof_seconds, line.confirm_seconds
    return KnownResult(board, line.least_penalty, line.confirmed, *costs)


def _cells(result: KnownResult) -> dict[str, str]:
    return {
        "Shape": result.board.shape.name,
        "Sum": str(result.board.sum),
        "Penalty": str(result.board.penalty),
        "Proved least penalty": str(result.least_penalty),
        "Optimal": "yes" if result.optimal else "",
        "Confirmed": "yes" if result.confirmed else "",
        "Proof (CPU s)": _cost(result.proof_seconds),
        "Confirmation (CPU s)": _cost(result.confirm_seconds),
        "Published sum": str(result.published_sum or ""),
        "New": ", ".join(result.new),
    }


def _cost(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:,.0f}" if seconds >= 10 else f"{seconds:.1f}"


def _column(title: str, cells: Sequence[str], aligned: bool) -> list[str]:
    """The title, the rule under it, and the cells. Numbers keep to the right."""
    width = max(map(len, [title, *cells])) if aligned else 1
    is_words = title in _COLUMNS_OF_WORDS
    pad = str.ljust if is_words else str.rjust
    head, *body = (f" {pad(text, width) if aligned else text} " for text in [title, *cells])
    return [head, "-" * (width + 1) + ("-" if is_words else ":"), *body]
