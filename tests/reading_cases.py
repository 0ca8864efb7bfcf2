"""Texts that the page's reader and the library's must take alike."""

import json
import random

ROWS = "(3,2,1), (1,7,6,4), (3,4,5,3,2), (2,1,2,1), (4,3,4)"
LINES = "3 2 1\n1 7 6 4\n3 4 5 3 2\n2 1 2 1\n4 3 4"
SQUARE = "(1,2), (2,1)"
MASK = "shape=king:2x3 wrap weights=1,5,9\n(1,x,2), (3,2,1)"
GRAPH = "shape=graph:3 nodes=a,b,c edges=1-2\n(1,2,?)"
MASK_JSON = {
    "shape": "king:2x3",
    "wrap": True,
    "weights": [1, 5, 9],
    "rows": [[1, None, 2], [3, 2, 1]],
}

# Each text, and its boards in the contest's format.
READ = {
    ROWS.replace(", ", ",\n"): ROWS,
    ROWS.replace(", ", "\n").replace("(", "{").replace(")", "}"): ROWS,
    f"hex:3: valid, sum 58, raw 39, penalty 3, equals the best known (39)\n{ROWS}\n": ROWS,
    f"\x1b[1m{LINES}\x1b[0m\nhex:3: valid, sum 58, raw 39, penalty 3, optimal\n{ROWS}": ROWS,
    f"\ufeff# a comment, (1,2)\r\nScore 39\r\n{LINES}".replace(" ", "\t"): ROWS,
    f"39\n{LINES}": ROWS,
    f"39\n{ROWS},": ROWS,
    f"Best: {ROWS}  // so far": ROWS,
    LINES.replace(" ", ""): ROWS,
    LINES.replace(" ", "\xa0"): ROWS,
    "3,2,1,,\n1,7,6,4,\n3,4,5,3,2\n,2,1,2,1\n,,4,3,4\n": ROWS,
    ". 1 .\n1 2\n2 3 1": "(1), (1,2), (2,3,1)",
    "2;1;3;1\n1;3;2;2\n2;2;1;1": "(2,1,3,1), (1,3,2,2), (2,2,1,1)",
    "```csv\nMy board,,\n,,\n,1.0,2,\n,2E+00,1,\n,,\n```": SQUARE,
    "2 1 2\n1 3 2\n2 1 1\n1 2 2": "(2,1,2), (1,3,2), (2,1,1), (1,2,2)",
    "board = [[1, 2],\n  [2, 1]]": SQUARE,
    "[[1 2]\n [2 1]]": SQUARE,
    "array([[1, 2], [2, 1]])": SQUARE,
    "[[[1, 2], [2, 1]],\n [[1, 2], [2, 1]]]": f"{SQUARE};\n{SQUARE}",
    f"{SQUARE}; {SQUARE};": f"{SQUARE};\n{SQUARE}",
    f"{SQUARE}\n{SQUARE}": SQUARE,
    f"{ROWS}\n{ROWS.replace('7', '6')}": f"{ROWS};\n{ROWS.replace('7', '6')}",
    f"{LINES}\n\n1 2\n2 1\n\n1 1\n2 1": f"{ROWS};\n{SQUARE};\n(1,1), (2,1)",
    ROWS.replace("7", "567"): ROWS.replace("7", "5+6+7"),
    ROWS.replace("7", "12"): ROWS.replace("7", "12"),
    "(12,?), (*,21)": "(1+2,?), (*,1+2)",
    "? 1 2\n1 * 3\n2 2+3 1": "(?,1,2), (1,*,3), (2,2+3,1)",
    f"{MASK};\nshape=square:2\n{SQUARE}": f"{MASK};\nshape=square:2\n{SQUARE}",
    json.dumps(MASK_JSON, indent=1): MASK,
    '{"status": "limit"}\n{"rows": [[1, 2], [2, 1]]}': SQUARE,
    f"# {GRAPH}": GRAPH,
}

# Each text, and what both say of it.
REFUSED = {
    "": "the text is empty",
    "hello": "line 1: found no board; expected rows such as (2,1), (1,2), not 'hello'",
    "(1,2),(3": "line 1: found no board; expected rows such as (2,1), (1,2), not '(1,2),(3'",
    '{"rows":[]}': '"rows" must be a list of rows',
    '{"rows":5}': '"rows" must be a list of rows',
    '{"rows":[[1,2],[2': "damaged JSON",
    '{"values":{"a":1}}': "values by node need their graph",
    '{"rows":[[4,null],[null,null]],"outside":[]}': "does not tell * from a blocked cell",
    f"{SQUARE},(3": "is a row of the board or a caption",
    f"{SQUARE}, 1,2)": "is a row of the board or a caption",
    f"{SQUARE},": "since it ends with a comma, one cut short",
    "[[1,2], [2,1]": "a bracket is never closed",
    "(1,2,3)": "a flat list",
    "(1,x), (2,1)": "whether x is a blocked cell or an unknown one",
    "(1,2),\n(2,a)": "line 2: row 2 has 'a' where a whole number of 1 or more belongs",
    "1 -2\n2 1": "row 1 has '-2' where a whole number of 1 or more belongs",
    "(0,1), (1,0)": "row 1 has a 0: the values seem to start at 0",
    "(1,2), (3,4,5,6), (1,2)": "row 2 has 4 cells where a rectangle like the rest has 2",
    ROWS.replace("7,", ""): "row 2 has 3 cells where a hexagon of order 3 has 4",
    LINES.replace("5 ", ""): "line 3: row 3 has 4 cells where a hexagon of order 3 has 5",
    f"shape=hex:4\n{ROWS}": "row 1 has 3 cells where hex:4 has 4",
    f"shape=cube:3\n{ROWS}": "'cube:3' is no grid",
    f"shape=hex:3 wrap wrap\n{ROWS}": "the header's 'wrap' is unknown, malformed or repeated",
    "shape=triangle:2 wrap\n(1), (1,2)": "a triangle cannot wrap around",
    "shape=graph:2 nodes=a,a edges=1-2\n(1,2)": "the header must name 2 different nodes",
    f"shape=king:2\n{SQUARE};\n(1,1), (1,1)": "is plain or under the header above",
    f"A king board\n{SQUARE}": "whether 'king' is a rule or a remark",
    "1 2 1\n2 1 2\n# 1 2\n": "a comment or a row of the board",
    "1 2 1\n2 1 2\n\n1 2 2\n1 1 1": "cannot tell whether this is",
    "1 2 1 2\n2 1 2 2\n3 2 1 1": "whether the first column is cells or row numbers",
    "1 2   2 1\n2 1   1 2\n1 1   1 1": "one board or two side by side",
}

_SLIPS = [*'0123489?*x+-.,;:|#/()[]"a \t\n', "\n\n", "12", "Score 3\n", "shape=square:2\n", ""]


def with_slips(count, seed):
    """The texts that are read, each with a character or two put in or replaced."""
    rng = random.Random(seed)
    for text in rng.choices(list(READ), k=count):
        for _ in range(rng.choice([1, 1, 2])):
            place = rng.randrange(len(text) + 1)
            text = text[:place] + rng.choice(_SLIPS) + text[place + rng.randrange(2) :]
        yield text
