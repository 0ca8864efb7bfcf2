"""`symfold board tile`."""

import re
from pathlib import Path

import click

from symfold.boards.model.shape import Shape
from symfold.boards.pictures import SUFFIXES
from symfold.boards.questions.tile import (
    TILE_SECONDS,
    Pattern,
    Tiling,
    cut_patterns,
    require_cuttable,
    tile,
)
from symfold.boards.store import Store
from symfold.cli.board_options import BoardOptions, rule_options
from symfold.cli.board_report import save_boards, show_board
from symfold.cli.heartbeat import Stages, heartbeat
from symfold.cli.options import Parsed
from symfold.cli.search_options import SearchOptions, search_options
from symfold.cli.terminal import Exit, command_seconds, note, say, say_json
from symfold.text.atomic import write_atomically
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_PERIOD = re.compile(r"\s*(\d{1,9})\s*(?:[x*\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*)?")
_SEARCH_SHARE = 0.8  # of the time, when the patterns are to be cut afterwards


def _parse_period(text: str) -> tuple[int, int]:
    if not (found := _PERIOD.fullmatch(text.lower())):
        raise InputError(f"{quoted(text)} is not rows by columns, such as 7x7")
    return int(found[1]), int(found[2] or found[1])


@click.command("tile")
@click.argument("grid", metavar="GRID")
@click.option(
    "--period",
    type=Parsed("AxB", _parse_period),
    metavar="AxB",
    required=True,
    help="The rows and columns after which the pattern repeats.",
)
@click.option(
    "--most",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="The most patterns to list.",
)
@click.option("--cut", metavar="SHAPE", help="Print the best board cut from the patterns instead.")
@rule_options
@search_options
def command(
    grid: str,
    period: tuple[int, int],
    most: int,
    cut: str | None,
    options: BoardOptions,
    search: SearchOptions,
) -> Exit:
    """List the best periodic patterns of an infinite grid, in 60 s unless --time says otherwise.

    GRID is hex (or triangle), square or king. No two patterns are alike under shifts, rotations
    and mirrors. A board from --cut is valid, and a start for `board solve --from`.

    \b
    Examples:
      symfold board tile square --period 5x5
      symfold board tile hex --period 7x7 --cut hex:12 --out start.txt
    """
    stages = Stages(search, TILE_SECONDS)
    shape = None if cut is None else options.shape(cut)
    if shape:
        require_cuttable(grid, shape)
    elif Path(search.out or "").suffix.lower() in SUFFIXES:
        raise click.UsageError("a picture needs a board: add --cut SHAPE")
    rules = shape or options
    with heartbeat("searching"):
        tiling = tile(
            grid,
            period,
            max_value=rules.max_value,
            weights=rules.weights,
            listed=most,
            **stages.arguments(_SEARCH_SHARE if shape else 1.0),
        )
    if shape:
        note(_summary(tiling, bool(rules.weights)))
        return _show_cut(tiling, shape, stages)
    _show_patterns(tiling, options, search)
    return Exit.INTERRUPTED if tiling.interrupted else Exit.DONE


def _show_cut(tiling: Tiling, shape: Shape, stages: Stages) -> Exit:
    search, interrupted = stages.search, tiling.interrupted
    try:
        seconds = 0 if interrupted else stages.clock.remaining
        board = cut_patterns(tiling.patterns, shape, seed=search.seed, seconds=seconds)
    except KeyboardInterrupt:
        board, interrupted = cut_patterns(tiling.patterns, shape, seconds=0), True
    if search.out:
        save_boards(search.out, [board])
    show_board(board, bound=shape.ceiling, seconds=command_seconds(), as_json=search.as_json)
    if search.store:
        with Store(search.store) as store:
            store.add(board, "tile")
    return Exit.INTERRUPTED if interrupted else Exit.DONE


def _show_patterns(tiling: Tiling, options: BoardOptions, search: SearchOptions) -> None:
    summary = _summary(tiling, bool(options.weights))
    text = "\n\n".join([summary, *map(_drawn, tiling.patterns)])
    if search.out:
        write_atomically(search.out, text + "\n")
    if search.as_json:
        note(summary)
        for pattern in tiling.patterns:
            say_json(_record(pattern, tiling, bool(options.weights)))
    else:
        say(text)


def _summary(tiling: Tiling, is_weighted: bool) -> str:
    first, count = tiling.patterns[0], len(tiling.patterns)
    parts = [f"mean {first.mean:.4g}", f"raw {first.raw}", f"penalty {first.penalty} per period"]
    if is_weighted:
        parts = [f"weighted sum {tiling.score} per period"]
    parts.append("optimal" if tiling.optimal else f"proved bound {tiling.bound}")
    extent = "in all" if tiling.complete else "shown, and there may be more"
    period = f"{len(first.rows)}x{len(first.rows[0])}"
    patterns = f"{count} pattern{'s' * (count > 1)} {extent}"
    return f"{first.grid} grid, period {period}: {', '.join(parts)}; {patterns}"


def _drawn(pattern: Pattern) -> str:
    """On the six-neighbour grid each row starts half a cell left of the one above."""
    indents = range(len(pattern.rows))[::-1]
    return "\n".join(
        " " * (indent if pattern.grid == "hex" else 0) + " ".join(map(str, row))
        for indent, row in zip(indents, pattern.rows, strict=True)
    )


def _record(pattern: Pattern, tiling: Tiling, is_weighted: bool) -> dict[str, object]:
    period = [len(pattern.rows), len(pattern.rows[0])]
    record: dict[str, object] = {"grid": pattern.grid, "period": period, "mean": pattern.mean}
    record |= {"sum": sum(map(sum, pattern.rows)), "raw": pattern.raw, "penalty": pattern.penalty}
    if is_weighted:
        record |= {"weighted_sum": tiling.score, "weighted_bound": tiling.bound}
    record["bound"] = pattern.raw + pattern.penalty if is_weighted else tiling.bound
    return record | {"optimal": tiling.optimal, "complete": tiling.complete, "rows": pattern.rows}
