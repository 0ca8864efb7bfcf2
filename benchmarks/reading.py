"""How fast `board check` reads the largest board, and refuses input past a limit.

python benchmarks/reading.py [--order N] [--only WORD]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

MIB = 2**20
Case = tuple[str, Iterable[str], int, float]  # name, text, exit code, seconds allowed


def hexagon(order: int, between_cells: str, row_form: str) -> Iterator[str]:
    """A valid board: 1s, with a 2 at every other place of each row."""
    for length in [*range(order, 2 * order - 1), *range(2 * order - 1, order - 1, -1)]:
        yield row_form.format(between_cells.join(("12" * order)[:length]))


def small_hexagons(count: int) -> Iterator[str]:
    """Valid boards: 1s, with some 2s that are never side by side in a row."""
    rng = random.Random(0)
    for _ in range(count):
        rows = ([1 + at % 2 * rng.randrange(2) for at in range(n)] for n in (3, 4, 5, 4, 3))
        yield ", ".join(f"({','.join(map(str, row))})" for row in rows) + ";\n"


def filled(piece: str, mebibytes: int) -> Iterator[str]:
    """In pieces, since a child's peak memory starts from its parent's."""
    for _ in range(mebibytes):
        yield piece * (MIB // len(piece))


def cases(order: int) -> Iterator[Case]:
    yield f"hexagon of order {order}", hexagon(order, ",", "({}), "), 0, 3
    yield "the same, a row per line", hexagon(order, " ", "{}\n"), 0, 3
    yield "60,000 hexagons of order 3", small_hexagons(60_000), 0, 6
    yield "file of 64 MiB", filled("1 ", 64), 2, 2
    yield "hexagon of order 290", hexagon(290, ",", "({}), "), 2, 2
    yield "hexagon of order 1,600", hexagon(1600, ",", "({}), "), 2, 2
    yield "one row of 16 MiB", filled("1,", 16), 2, 2
    yield "one column of 16 MiB", filled("1\n", 16), 2, 2
    yield "16 MiB of tiny rows", filled("(1),", 16), 2, 2
    yield "260,000 rows between blank lines", ["1 2\n\n" * 260_000], 2, 2
    yield "brackets 200,000 deep", ["(" * 200_000, "1", ")" * 200_000], 2, 2
    yield "JSON 200,000 deep", ['{"rows":' * 200_000, "1", "}" * 200_000], 2, 2


def check(path: Path) -> tuple[int, float, float, float]:
    """The whole command's exit code, wall seconds, CPU seconds and peak MiB."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "symfold", "board", "check", str(path)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    peak = usage.ru_maxrss / (MIB if sys.platform == "darwin" else 1024)
    return child.returncode, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--order", type=int, default=270)
    parser.add_argument("--only", default="", help="run the cases whose names hold this word")
    arguments = parser.parse_args()
    print("| Input | Result | Seconds | CPU seconds | Peak MiB | Target |")
    print("|---|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.txt")
        for name, text, wanted, allowed in cases(arguments.order):
            if arguments.only not in name:
                continue
            with path.open("w") as file:
                file.writelines(text)
            code, wall, cpu, peak = check(path)
            result = {0: "valid", 2: "refused"}.get(code, f"exit code {code}")
            verdict = "met" if code == wanted and wall < allowed and peak < 500 else "missed"
            figures = f"{wall:.2f} | {cpu:.2f} | {peak:.0f}"
            print(f"| {name} | {result} | {figures} | {allowed} s, 500 MiB: {verdict} |")


if __name__ == "__main__":
    main()
