"""Update the results in the package, and write docs/results.md and examples/boards from them.

python benchmarks/results.py --stores a.db b.db --costs hex:17=41 --confirmed hex:12-16 hex:17=95
python benchmarks/results.py --solve hex:28-50 --prove king:1-8 --time 60

The better board and the better bound of each shape are kept, so a short run loses nothing. A new
bound starts with no cost, and unconfirmed. Only --solve and --prove search.
"""

import argparse
import math
import re
from dataclasses import replace
from pathlib import Path

from symfold import (
    KnownResult,
    format_boards,
    parse_shape,
    parse_shapes,
    prove,
    results_table,
    solve,
    stored_boards,
)
from symfold.boards.reports.commands import is_confirmable
from symfold.boards.reports.results import DATA_FILE, KINDS, decode_results, encode_results

ROOT = Path(__file__).parent.parent
DATA = Path("src/symfold/boards/reports", DATA_FILE)
PAGE = Path("docs/results.md")


def keep(results, found):
    """Take what is better in a search's result or a stored board, if its shape is a plain one."""
    shape = found.board.shape
    if shape.kind not in KINDS or shape != parse_shape(f"{shape.kind}:{shape.height}"):
        return
    held = results.get(shape, KnownResult(found.board, 0))
    if found.board.raw > held.board.raw:
        held = replace(held, board=found.board)
    if (least := len(shape.edges) - found.bound) > held.least_penalty:
        held = KnownResult(held.board, least)
    results[shape] = held


def named(results, words):
    """Each result that words such as `hex:12-16` and `hex:17=41` name, with its seconds if any."""
    for word in words:
        spec, equals, seconds = word.partition("=")
        if equals and not 0 <= float(seconds) < math.inf:
            raise ValueError(f"{word}: a cost is a number of seconds")
        for shape in parse_shapes(spec):
            if shape not in results:
                raise ValueError(f"there is no result for {shape.name}")
            yield results[shape], float(seconds) if equals else None


def annotate(results, costs, confirmed):
    for result, seconds in named(results, costs):
        if seconds is None:
            raise ValueError("--costs takes SHAPE=SECONDS")
        results[result.board.shape] = replace(result, proof_seconds=seconds)
    for result, seconds in named(results, confirmed):
        shape = result.board.shape
        if not is_confirmable(shape):
            raise ValueError(f"the second prover does not take {shape.name}")
        cost = result.confirm_seconds if seconds is None else seconds
        results[shape] = replace(result, confirmed=True, confirm_seconds=cost)


def contents(results, page):
    """The bytes of each file that is made from the results. `page` gives the prose."""
    files = {}
    ordered = []
    for kind, name in KINDS.items():
        rows = [each for each in results if each.board.shape.kind == kind]
        rows.sort(key=lambda row: row.board.shape.height)
        ordered += rows
        boards = format_boards(row.board for row in rows)
        files[Path("examples/boards", f"{name}.txt")] = f"{boards}\n".encode()
        page = with_table(page, name.title(), results_table(rows, aligned=False))
    data = encode_results(ordered)
    decode_results(data)  # it refuses a board that is invalid, or that beats its bound
    return files | {DATA: data, PAGE: page.encode()}


def with_table(page, heading, table):
    """The page with this in place of the section's first table that begins as it does."""
    section = rf"^## {heading}\n(?:(?!## ).*\n)*?(\| Shape \| Sum \| Penalty \|.*\n(?:\|.*\n)*)"
    found = re.search(section, page, re.MULTILINE)
    if found is None:
        raise ValueError(f"{PAGE} has no table under {heading!r}")
    return f"{page[: found.start(1)]}{table}\n{page[found.end(1) :]}"


def write(results):
    """Write every file, and print each result that has changed."""
    before = decode_results((ROOT / DATA).read_bytes())
    page = (ROOT / PAGE).read_text(encoding="utf-8")
    for path, data in contents(results.values(), page).items():
        (ROOT / path).write_bytes(data)
    for result in results.values():
        if result not in before:
            print(result.summary(), flush=True)


def main(words=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name, metavar, text in [
        ("--stores", "FILE", "take their better boards and bounds"),
        ("--costs", "SHAPE=SECONDS", "the CPU seconds of each proof"),
        ("--confirmed", "RANGE[=SECONDS]", "the second prover has proved these rows' bounds"),
        ("--solve", "RANGE", "search for better boards"),
        ("--prove", "RANGE", "search for better bounds"),
    ]:
        parser.add_argument(
            name, nargs="*", action="extend", default=[], metavar=metavar, help=text
        )
    parser.add_argument("--time", type=float, default=10, help="seconds for each shape")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(words)
    results = {each.board.shape: each for each in decode_results((ROOT / DATA).read_bytes())}
    try:
        for store in options.stores:
            for stored in stored_boards(store):
                keep(results, stored)
        annotate(results, options.costs, options.confirmed)
        write(results)
    except ValueError as error:
        parser.error(str(error))
    running = {"budget": options.time, "workers": options.workers, "seed": options.seed}
    for search, ranges in ((solve, options.solve), (prove, options.prove)):
        for shape in (shape for spec in ranges for shape in parse_shapes(spec)):
            held = results.get(shape)
            if held is None or not held.optimal:
                keep(results, search(shape, start=held and held.board, **running))
                write(results)


if __name__ == "__main__":
    main()
