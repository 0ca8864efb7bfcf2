"""Coverage-guided fuzzing of one reader, with Atheris. Only an InputError may escape.

python benchmarks/fuzz.py {board,shape,layout,puzzle,plan} [--seconds 600] [FILE ...]

The files join the examples as first inputs. Time is counted in CPU seconds. A traceback or a hang
ends the run, and its input is saved in the current directory.
"""

import argparse
import contextlib
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import get_args

import atheris

with atheris.instrument_imports(include=["symfold", "tomllib"]):
    from symfold import ShapeFormat
    from symfold.boards.formats import format_boards, parse_boards, parse_marks, parse_shape
    from symfold.boards.model.check import violations
    from symfold.boards.model.shape import graph, hexagon, square
    from symfold.text.decode import decode
    from symfold.text.errors import InputError
    from symfold.transport.formats.catalogue import builtin_names, builtin_puzzle, builtin_text
    from symfold.transport.formats.layout import parse_layout
    from symfold.transport.formats.plans.reader import parse_plan
    from symfold.transport.formats.puzzle import parse_puzzle
    from symfold.transport.model.plan import start_danger
    from symfold.transport.questions.series import layout_of_part

HANG_SECONDS = 2
MAX_BYTES = 1500
EXAMPLES = Path(__file__).parents[1] / "examples"
SHAPES = [None, None, None, hexagon(2), square(3), square(1), square(3, 1)]
SHAPES += [replace(square(3), blocked=frozenset({4})), graph([("a", "b"), ("b", "c")])]
FORMATS = [option for name in get_args(ShapeFormat) for option in (None, None, name)]
FORMATS_READ = Counter()
PUZZLES = [builtin_puzzle(name) for name in ("wolf-goat-cabbage", "jealous-husbands-island")]
PUZZLES += [builtin_puzzle("missionaries"), parse_layout("F1 E HM LM\nF2 HG\nF3 LG\nF4")]
OTHER_FORMS = [
    "p edge 3 2\ne 1 2\ne 2 3",
    ">>graph6<<DQc",
    ":Fa@x^",
    'graph [ node [ id 1 label "a" ] node [ id 2 ] edge [ source 1 target 2 ] ]',
    '<graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>',
    '*Vertices 3\n1 "a b"\n*Edges\n1 2\n*Arcslist\n3 1 2',
    "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 1",
    "3 2 011\n1 2 5 3 5\n1 1 5\n1 1 5",
    "4\n3\n1 2\n1 3\n1 4",
    "#\n# GMT \na b c\nb\nc",
    "#\n# GMT \na 1\nb {}\nb 0",
    "a: b, c\nb: [c]",
    "(0, 0) (0, 1) {'weight': 1}\n(0, 1) (1, 1) {}",
    ',u,v,w\n0,"a b",c,1\n1,c,d,2',
    "c a set\n1\nb",
    "source,target\n1,2\n2,3",
    "king:2\n.#\n..",
    "shape=graph:3 nodes=a,b,c edges=1-2 max-value=3 weights=1,2 wrap=no\n(1,2,1)",
    '{"shape":"king:2","wrap":true,"max_value":3,"weights":[1,2],"rows":[[1,null],[2,1]]}',
    '{"values":{"a":1,"b":2,"c":1}}',
    "? 567 *\n1 2+3 ?",
    ",0,1,2\n0,1,2,1\n1,2,1,2\n2,1,2,1",
    "1 2\n2 1\n\n1 2\n2 3\n\n7",
    "The elevator starts on floor 2.\n1: AG AM\n2: .",
    'start = [["AG", "AM"], {("B", "G"), ("B", "M")}, set()]',
    '{"F1": ["CoG", "CoM"], "F2": ["COG", "COM"], "elevator": 2}',
    "AG AM\n.\nBG BM",
    'moves = [["ferryman", "goat"], [], ["wolf"]]',
    "F3 . LG\nF2 E HG HM\nF1 . LM\n\nF3 E LG HG HM\nF2 .\nF1 . LM (2)",
    "  1. left bank -> right bank: ferryman, goat\n     | left bank  \\_/ wolf",
    "/* F1 AG */\n# F2 AM",
    "Part 1: 3 trips\nup: HM\n2 -> 1: H generator",
    "2 cannibals\n1 missionary\nwife 1 to island",
    '{"part": 1, "plan": [{"from": 1, "to": 2, "items": ["HM"]}]}',
]


def ignore(warning):
    pass


def board(data, folder):
    """The input's length picks the options. What is read must survive being written and read."""
    text = decode(data)
    shape = SHAPES[len(data) % len(SHAPES)]
    options = {"shape": shape, "zero_based": len(data) % 10 == 9, "on_warning": ignore}
    with contextlib.suppress(InputError):
        parse_marks(text, **options)
    boards = parse_boards(text, **options)
    violations(boards[0])
    try:
        assert parse_boards(format_boards(boards)) == boards
    except InputError as error:
        raise AssertionError("a written board is refused") from error


def shape(data, folder):
    """The input's length picks the format, which is mostly left to the reader."""
    (folder / "shape").write_bytes(data)
    chosen = FORMATS[len(data) % len(FORMATS)]
    parse_shape(folder / "shape", format=chosen, on_warning=ignore, on_read=count_format)


def count_format(description):
    FORMATS_READ[description.split(": ")[1].removeprefix("read as ")] += 1


def layout(data, folder):
    layout_of_part(parse_layout(decode(data), on_warning=ignore), 2, on_warning=ignore)


def puzzle(data, folder):
    start_danger(parse_puzzle(decode(data), on_warning=ignore))


def plan(data, folder):
    for setting in PUZZLES:
        with contextlib.suppress(InputError):
            parse_plan(decode(data), setting, on_warning=ignore).fault()


READERS = {reader.__name__: reader for reader in (board, shape, layout, puzzle, plan)}


def hang(*_):
    raise SystemExit(f"one input took {HANG_SECONDS} CPU seconds")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=READERS)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--seconds", type=float, default=600)
    options = parser.parse_intermixed_args()
    began = time.process_time()
    inputs = 0
    folder = Path(tempfile.mkdtemp())
    corpus = folder / "corpus"
    corpus.mkdir()
    seeds = [text.encode() for text in (*OTHER_FORMS, *map(builtin_text, builtin_names()))]
    files = [path for path in EXAMPLES.iterdir() if path.is_file()]
    seeds += [path.read_bytes() for path in (*files, *options.files)]
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)

    def read(data):
        nonlocal inputs
        if time.process_time() - began > options.seconds:
            print(f"| {options.reader} | {options.seconds:.0f} | {inputs:,} | none |", flush=True)
            for title, count in FORMATS_READ.most_common():
                print(f"{count:,} read as {title}", flush=True)
            shutil.rmtree(folder)
            os._exit(0)  # Atheris would take an exception for a finding
        inputs += 1
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        with contextlib.suppress(InputError):
            READERS[options.reader](data, folder)
        signal.setitimer(signal.ITIMER_PROF, 0)

    signal.signal(signal.SIGPROF, hang)
    atheris.Setup([sys.argv[0], str(corpus), f"-max_len={MAX_BYTES}", "-verbosity=0"], read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
