"""Edge lists, as people type them and as NetworkX, pandas and spreadsheets write them."""

import re
from itertools import chain, islice

from symfold.boards.formats.graph_text import Fields, ShapeText, in_order, is_count, split_fields
from symfold.boards.formats.rows import as_integer
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_COLUMN = re.compile(r"source|target|src|dst|from|to|head|tail|(?:node|vertex|id)[ _]?[12ab]", re.I)
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+|inf|nan)(?:e[-+]?[0-9]+)?", re.I)
_NUMBERED = re.compile(r"[0-9]+(?:\.0*)?|-?[0-9][0-9.eE+]* -?[0-9][0-9.eE+]*")
_DATA_IN_NAME = re.compile(r"(\w+)(?::? +[-0-9.]+| *[(\[{].*)")  # as in `a -> b: 3`
_NO_NAME = re.compile(
    r"|[=()\[\]{}]+|.*:|#[A-Z/0]+[!?]?|[0-9]+(?:[ :]+[0-9.]+)+|[(\[{\"][^)\]}\"]*"
)


def read_edges(file: ShapeText) -> Shape:
    """Two names on each line, and perhaps data. One name alone is an isolated node."""
    rows = _without_wrapping(file.fields) if re.search(r"[(\[{]", file.raw) else file.fields
    _refuse_matrix(list(rows.values()))
    named = _under_column_names(rows, file)
    rows = _without_words(named or rows, file)
    rows = rows if named else _without_title(rows, file)
    if max(map(len, rows.values())) > 2:
        rows = _without_data(rows, file)
    whole = {name: as_integer(name) for name in dict.fromkeys(chain(*rows.values()))}
    for name in filter(_NO_NAME.fullmatch, whole):
        raise _no_edge(file, next(line for line in rows if name in rows[line]))
    for found in map(_DATA_IN_NAME.fullmatch, whole):
        if found and found[1] in whole:
            file.notices.add(f"read {quoted(found[0])} as a name; if it ends in data, remove that")
    if not all(map(str.isdecimal, whole)) and all(map(str.isdecimal, whole.values())):
        rows = {line: [whole[name] for name in row] for line, row in rows.items()}  # 2.0 is 2
    edges = [row for row in rows.values() if len(row) == 2]
    last = max(rows)
    if not edges:
        file.notices.add("the graph has no edges: each line names one node")
    elif len(rows[last]) == 1 and rows[last][0] in chain(*edges):
        file.notices.add("the last line names one node, and may be an edge cut short", last)
    for line, text in enumerate(file.lines, 1):  # a name such as `#3` or `rem` starts a comment
        if len(rows.get(line, ())) < 2 and text.strip() != file.live.get(line, ""):
            words = re.findall(r"[^\s,;\"]+", text)
            if len(words) < 4 and whole.keys() & words[:2] and not re.match(r"\W+ |.* # ", text):
                file.notices.add(f"read a comment, not a node, in {quoted(text)}", line)
    return file.graph(in_order(chain(*rows.values())), edges)


def _no_edge(file: ShapeText, line: int) -> InputError:
    cause = f"expected the two ends of an edge, not {quoted(file.live[line])}"
    return InputError(f"{cause}; --format names the file's format", line=line)


def _without_wrapping(rows: Fields) -> Fields:
    """No brackets around a whole edge, as in `(1, 2),`, and no dictionary of data after it."""
    nodes_are_tuples = any(len(row) > 1 and row[0][:1] == "(" for row in rows.values())
    bare = {}
    for line, row in rows.items():
        if len(row) == 1 and not nodes_are_tuples and re.fullmatch(r"[(\[{][^,]*,.*[)\]}]", row[0]):
            row = split_fields(row[0][1:-1])
        bare[line] = row[:-1] if len(row) > 2 and re.match(r"\{(?:\}|.*:)", row[-1]) else row
    return bare


def _refuse_matrix(rows: list[list[str]]) -> None:
    if [row[0] for row in rows[1:]] == list(filter(None, rows[0])):
        rows = [row[1:] for row in rows[1:]]  # labelled, as by pandas
    if all(len(row) == len(rows) > 2 and as_integer(row[i]) == "0" for i, row in enumerate(rows)):
        raise InputError("this is an adjacency matrix, which is not read; list the graph's edges")


def _under_column_names(rows: Fields, file: ShapeText) -> Fields:
    """The two columns that a line near the top names as the ends. Empty if no line does."""
    for head, names in islice(rows.items(), 5):
        below = next((line for line in rows if line > head), head)
        if file.lines[head - 1][:1].isspace() and not file.lines[below - 1][:1].isspace():
            names = ["", *names] if len(rows[below]) > len(names) else names  # a nameless index
        columns = [column for column, name in enumerate(names) if _COLUMN.fullmatch(name)][:2]
        if len(columns) == 2 and not _is_header(names, columns, head, rows, file):
            continue
        if len(columns) < 2 < len(names) and head == min(rows) and rows[below][0] and not names[0]:
            columns = [1, 2]  # any names after an index
        if len(columns) < 2:
            continue
        if others := [name for column, name in enumerate(names) if name and column not in columns]:
            file.notices.add(f"ignored the columns {quoted(', '.join(others))}")
        body = {}
        for line, row in rows.items():
            if line < head:
                file.notices.add(f"skipped {quoted(file.live[line])}, above the column names", line)
            elif line > head and (len(row) <= columns[0] or len(row) > len(names) > 2):
                raise _no_edge(file, line)
            elif file.live[line].count('"') % 2 and any(name[:1] == '"' for name in row):
                raise _no_edge(file, line)  # a quoted field goes on over the line's end
            elif row != rows[head]:  # tables that were joined repeat their column names
                body[line] = row if len(names) == 2 else [row[c] for c in columns if c < len(row)]
        if not body:
            raise InputError("found no edges under the column names", line=head)
        return body
    return {}


def _is_header(names: list[str], ends: list[int], head: int, rows: Fields, file: ShapeText) -> bool:
    """`Roads from A to B` is a title, and `node1 node2` above `node3 node4` is an edge."""
    first, second = (names[column] for column in ends)
    later = [row for line, row in islice(rows.items(), 999) if line > head and row != rows[head]]
    is_sentence = ends != [0, 1] and file.live[head].split() == names
    if is_sentence and all(len(row) < len(names) for row in later):
        return False
    is_series = first[:-1] == second[:-1] and all(map(_NUMBER.fullmatch, names[2:]))
    if is_series and any(name[:-1] == first[:-1] for name in chain(*later)):
        file.notices.add("read this line as an edge, and not as the column names", head)
        return False
    recurs = not {first, second}.isdisjoint(chain(*later))
    if recurs and head == min(rows):
        file.notices.add("read this line as the column names, and not as an edge", head)
    return not recurs or head == min(rows)


def _without_words(rows: Fields, file: ShapeText) -> Fields:
    """Words above or below edges between numbered nodes are no edge."""
    numeric = [line for line, row in rows.items() if _NUMBERED.fullmatch(" ".join(row[:2]))]
    outside = rows.keys() - numeric
    if 2 * len(numeric) <= len(rows) or any(numeric[0] < n < numeric[-1] for n in outside):
        return rows
    is_mixed = any(len(rows[n]) == 2 and any(map(_NUMBER.fullmatch, rows[n])) for n in outside)
    for line in outside:
        verb = "read" if is_mixed else "skipped"
        file.notices.add(f"{verb} {quoted(file.live[line])}, where other nodes are numbers", line)
    return rows if is_mixed or not outside else {line: rows[line] for line in numeric}


def _without_title(rows: Fields, file: ShapeText) -> Fields:
    """A first line whose names are in no other edge may be a title, or the names of the columns."""
    line = min(rows)
    first, *body = rows.values()
    if not body or any(name in row[:2] for row in body for name in first[:2]):
        return rows
    numbers = [[bool(_NUMBER.fullmatch(word)) for word in row] for row in (first, body[0])]
    is_pandas_default = first[:2] == ["0", "1"] and not numbers[1][0]
    is_above_numbers = len(first) > 2 and first[1] and any(numbers[1]) and not any(numbers[0])
    if is_pandas_default or is_above_numbers:
        file.notices.add(f"skipped {quoted(file.live[line])} as the column names", line)
        return dict(islice(rows.items(), 1, None))
    if not all(numbers[0][:2]):
        cause = f"read {quoted(file.live[line])} as part of the graph"
        file.notices.add(f"{cause}; if it is a title or the column names, start it with #", line)
    return rows


def _without_data(rows: Fields, file: ShapeText) -> Fields:
    """Further fields are skipped only if they can be no index, neighbours or words of a name."""
    table = list(rows.values())
    wide = next(line for line, row in rows.items() if len(row) > 2)
    if not file.is_named and all(
        len(row) > 2 and row[0] == str(index) and is_count(row[1]) == is_count(row[2])
        for index, row in enumerate(table)
    ):
        if not is_count(table[0][1]) and (len(table[0]) == 3 or _is_data([r[1:] for r in table])):
            return {line: row[1:3] for line, row in rows.items()}
        if re.search(r"[\t,;]", file.live[wide]) or any(row[0] == row[1] for row in table):
            cause = "the first column may number the lines; if so, put `,source,target` above them"
            raise InputError(f"{cause}, and if not, give --format edges", line=wide)
    if not (file.is_named or _is_data(table)):
        raise _no_edge(file, wide)
    file.notices.add("ignored all from the third column on: edges have no weights here")
    return {line: row[:2] for line, row in rows.items()}


def _is_data(rows: list[list[str]]) -> bool:
    edges = [row for row in rows if len(row) > 1]
    nodes = {name for row in edges for name in row[:2]}
    data = {word for row in edges for word in row[2:]}
    is_table = len(set(map(len, edges))) == 1
    are_numbers = all(map(_NUMBER.fullmatch, data))
    if any(len(row) == 1 and row[0] in nodes for row in rows):
        return False  # the end of an adjacency list
    if is_table and are_numbers and len(edges[0]) == 3:
        return True
    if all(map(is_count, nodes)):
        return not any(map(is_count, data)) or (is_table and not data <= nodes)
    # In sentences no name recurs, and in names with spaces the same two words do.
    is_graph = len(nodes) < 2 * len({frozenset(row[:2]) for row in edges}) == 2 * len(edges)
    return not data & nodes and (are_numbers or (is_table and is_graph))
