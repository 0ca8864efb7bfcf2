"""Edge lists, as people type them and as NetworkX, pandas and spreadsheets write them."""

import re
from itertools import chain, islice, pairwise

from symfold.boards.formats.cut import counts_up
from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.graphs import strays
from symfold.boards.formats.graphs.heading import DATA_COLUMN, known_ends, split_heading
from symfold.boards.formats.rows import as_integer
from symfold.boards.formats.shape_text import (
    Fields,
    ShapeText,
    in_order,
    is_count,
    is_number,
    split_fields,
)
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_NO_NAME = re.compile(
    r"|[-=.*_~()\[\]{}]+|.*:|.*\": .*|#[A-Z/0]+[!?]?|[0-9]+(?:[ :]+[0-9.]+)+|[(\[{\"][^)\]}\"]*"
)


def read_edges(file: ShapeText) -> Shape:
    """Two names on each line, and perhaps data. One name alone is an isolated node."""
    rows = edge_rows(file.fields, file)
    nodes = in_order(chain(*rows.values()))
    strays.refuse_more_nodes(len(nodes), rows, file)
    edges = [row for row in rows.values() if len(row) == 2]
    if not (edges or file.is_named):
        remedy = "give two ends on each line, or --format edges"
        raise doubt("this", "a graph with no edges or a list of something else", remedy, min(rows))
    return file.graph(nodes, edges)


def edge_rows(rows: Fields, file: ShapeText) -> Fields:
    """The lines that are edges or nodes, with just those. All others are plain, or are refused."""
    if re.search(r"[(\[{]", file.raw):
        rows = _without_wrapping(rows)
    strays.refuse_counts(rows, file)
    _refuse_matrix(rows, file)
    names, body = split_heading(rows, file)
    if body is not rows:
        strays.refuse_counts(body, file)
    rows = strays.without_ending(body, file)
    if max(map(len, rows.values())) > 2:
        rows = _without_data(rows, names, file)
    whole = {name: as_integer(name) for name in dict.fromkeys(chain(*rows.values()))}
    for name in filter(_NO_NAME.fullmatch, whole):
        raise _no_edge(file, next(line for line in rows if name in rows[line]))
    if not all(map(str.isdecimal, whole)) and all(map(str.isdecimal, whole.values())):
        rows = {line: [whole[name] for name in row] for line, row in rows.items()}  # 2.0 is 2
    strays.refuse_two_sides(rows, names, file)
    strays.refuse_strays(rows, file)
    return rows


def _refuse_matrix(rows: Fields, file: ShapeText) -> None:
    """A wide table with many a 0 may be a matrix that is damaged, or has other labels on top."""
    top = list(islice(rows.values(), 99))
    entries = [as_integer(word) for row in top if len(row) > 3 for word in row[1:]]
    is_sparse = len(top) > 2 and 3 * entries.count("0") >= len(entries) > 2 * len(top)
    if is_sparse and not (file.is_named or any(map(known_ends, top[:9]))):
        cause = "this looks like a matrix, but is no square of numbers with the same labels above"
        raise InputError(f"{cause} and beside it; mend it, or give --format edges", line=min(rows))


def _no_edge(file: ShapeText, line: int) -> InputError:
    cause = f"expected the two ends of an edge, not {quoted(file.live[line])}"
    return InputError(f"{cause}; start a remark with #, or name the --format", line=line)


def _without_wrapping(rows: Fields) -> Fields:
    """No brackets around a whole edge, as in `(1, 2),`, and no dictionary of data after it."""
    nodes_are_tuples = any(len(row) > 1 and row[0][:1] == "(" for row in rows.values())
    bare = {}
    for line, row in rows.items():
        if len(row) == 1 and not nodes_are_tuples and re.fullmatch(r"[(\[{][^,]*,.*[)\]}]", row[0]):
            row = split_fields(row[0][1:-1])
        bare[line] = row[:-1] if len(row) > 2 and re.match(r"\{(?:\}|.*:)", row[-1]) else row
    return bare


def _without_data(rows: Fields, names: list[str], file: ShapeText) -> Fields:
    """Further fields are skipped only if they can be no index, neighbours or words of a name."""
    table = list(rows.values())
    wide = next(line for line, row in rows.items() if len(row) > 2)
    if not file.is_named:
        if _numbers_named_edges(table):
            return {line: row[1:3] for line, row in rows.items()}
        if len(names) < 3 and not _is_data(table):
            raise _no_edge(file, wide)
        if not any(map(DATA_COLUMN.fullmatch, names[2:3])) and _may_have_index(table, names):
            remedy = "name the ends `source` and `target` above them, or give --format edges"
            raise doubt("the first column", "an index or an end of each edge", remedy, wide)
        if line := _first_absent_edge(rows):
            remedy = "delete the pairs that are not joined, or give --format edges"
            raise doubt("this pair", "an edge of weight 0 or no edge", remedy, line)
    file.notices.add("ignored all columns but the two ends: edges have no weights here")
    return {line: row[:2] for line, row in rows.items()}


def _is_data(rows: list[list[str]]) -> bool:
    edges = [row for row in rows if len(row) > 1]
    nodes = {name for row in edges for name in row[:2]}
    data = {word for row in edges for word in row[2:]}
    is_table = len(set(map(len, edges))) == 1
    are_numbers = all(map(is_number, data))
    if any(len(row) == 1 and row[0] in nodes for row in rows):
        return False  # the end of an adjacency list
    if is_table and are_numbers and len(edges[0]) == 3:
        return True
    if all(map(is_count, nodes)):
        return not any(map(is_count, data)) or (is_table and not data <= nodes)
    # In sentences no name recurs, and in names with spaces the same two words do.
    is_graph = len(nodes) < 2 * len({frozenset(row[:2]) for row in edges}) == 2 * len(edges)
    return not data & nodes and (are_numbers or (is_table and is_graph))


def _numbers_named_edges(rows: list[list[str]]) -> bool:
    """Whether the first column counts the lines, and the next two share names of nodes."""
    if min(map(len, rows)) < 3 or not counts_up([row[0] for row in rows]):
        return False
    shared = {row[1] for row in rows} & {row[2] for row in rows}
    return bool(shared) and not any(map(is_number, shared))


def _may_have_index(rows: list[list[str]], names: list[str]) -> bool:
    """Whether the first column could number the lines, and the next two be the ends."""
    if not all(len(row) > 2 and is_count(row[1]) == is_count(row[2]) for row in rows):
        return False
    if len({row[0] for row in rows}) < len(rows):
        return False
    if names and re.fullmatch(r"id|no\.?|nr\.?|row|edge.*|link.*", names[0], re.IGNORECASE):
        return True
    if not all(is_count(row[0]) for row in rows):
        return False
    steps = list(pairwise(rows))
    is_path = all(above[1] == below[0] for above, below in steps)
    if is_path and not all(above[2] == below[1] for above, below in steps):
        return False
    return all(int(above[0]) < int(below[0]) for above, below in steps) and int(rows[0][0]) < 2


def _first_absent_edge(rows: Fields) -> int | None:
    """A matrix written a pair to a line has a 0 for each pair that is not joined."""
    values = {line: as_integer(row[2]).lower() for line, row in rows.items() if len(row) == 3}
    absent = [line for line, value in values.items() if value in ("0", "false", "no")]
    is_yes_or_no = len(set(values.values())) == 2
    if absent and (is_yes_or_no or any(rows[line][0] == rows[line][1] for line in absent)):
        return absent[0]
    return None
