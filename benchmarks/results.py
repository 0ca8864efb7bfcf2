"""Fill examples/boards and the tables of docs/results.md, from stores and from new runs.

python benchmarks/results.py [--stores FILE ...] [--solve hex:3-50] [--prove king:1-8] [--time S]

The better board and the better bound of each shape are kept, so a short run loses nothing.
"""

import argparse
import re
from pathlib import Path

from symfold import (
    best_known,
    format_boards,
    parse_shape,
    parse_shapes,
    prove,
    read_boards,
    solve,
    stored_boards,
)

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "results.md"
FILES = {"hex": "hexagons", "square": "squares", "triangle": "triangles", "king": "kings"}
ROW = re.compile(r"^\| (\w+:\d+) \| \d+ \| \d+ \| (\d+) \|", re.MULTILINE)
HEADER = "| Shape | Sum | Penalty | Proved least penalty | Optimal | Published sum | New |\n"
HEADER += "|---|--:|--:|--:|---|--:|---|\n"

# docs/results.md gives the sources.
PUBLISHED_SUMS = {
    "square": dict(enumerate([1, 7, 20, 39, 63, 93, 128, 170, 216, 269], 1)),
    "triangle": dict(enumerate([1, 6, 13, 26, 43, 62], 1)),
}
LAST_PUBLISHED_PROOF = {"hex": 11, "square": 8, "triangle": 6, "king": 0}


def path_of(kind):
    return ROOT / "examples" / "boards" / f"{FILES[kind]}.txt"


def published_sum(shape):
    if (raw := best_known(shape)) is not None:
        return raw + shape.size
    return PUBLISHED_SUMS.get(shape.kind, {}).get(shape.height)


def row(board, least):
    shape = board.shape
    published = published_sum(shape)
    is_optimal = board.penalty == least
    news = []
    if published is None or board.sum > published:
        news.append("board")
    if shape.height > LAST_PUBLISHED_PROOF[shape.kind] and least:
        news.append("proof" if is_optimal else "bound")
    optimal = "yes" if is_optimal else ""
    cells = shape.name, board.sum, board.penalty, least, optimal, published or "", ", ".join(news)
    return "| " + " | ".join(map(str, cells)) + " |\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--stores", nargs="*", default=[])
    parser.add_argument("--solve", nargs="*", default=[], metavar="RANGE")
    parser.add_argument("--prove", nargs="*", default=[], metavar="RANGE")
    parser.add_argument("--time", type=float, default=10, help="seconds for each shape")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    least = {parse_shape(name): int(bound) for name, bound in ROW.findall(PAGE.read_text())}
    held = [path_of(kind) for kind in FILES if path_of(kind).exists()]
    boards = {board.shape: board for path in held for board in read_boards(path)}

    def keep(found):
        shape = found.board.shape
        if shape.kind in FILES and shape == parse_shape(f"{shape.kind}:{shape.height}"):
            boards[shape] = max(boards.get(shape, found.board), found.board, key=lambda b: b.raw)
            least[shape] = max(least.get(shape, 0), len(shape.edges) - found.bound)

    for store in arguments.stores:
        for stored in stored_boards(store):
            keep(stored)
    write(boards, least)
    for search, ranges in ((solve, arguments.solve), (prove, arguments.prove)):
        for shape in (shape for spec in ranges for shape in parse_shapes(spec)):
            start = boards.get(shape)
            if start is None or start.penalty > least.get(shape, 0):
                keep(search(shape, budget=arguments.time, start=start, workers=arguments.workers))
                write(boards, least)
                print(row(boards[shape], least[shape]), end="", flush=True)


def write(boards, least):
    page = PAGE.read_text()
    for kind, name in FILES.items():
        shapes = sorted((shape for shape in boards if shape.kind == kind), key=lambda s: s.height)
        if shapes:
            path_of(kind).write_text(format_boards(boards[shape] for shape in shapes) + "\n")
            table = HEADER + "".join(row(boards[shape], least.get(shape, 0)) for shape in shapes)
            section = rf"(## {name.title()}\n(?:[^|#\n].*\n|\n)*)(?:\|.*\n)+"
            page = re.sub(section, lambda match, table=table: match[1] + table, page)
    PAGE.write_text(page)


if __name__ == "__main__":
    main()
