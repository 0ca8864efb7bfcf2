"""Edge lists, as people type them and as NetworkX, pandas and spreadsheets write them."""

import re

from symfold.boards.formats.cells import as_integer
from symfold.boards.formats.graphs.table import (
    Record,
    ShapeText,
    in_order,
    is_count,
    simple_graph,
    split_fields,
)
from symfold.boards.model.shape import Shape
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import Notices

_COLUMN = re.compile(
    r"source|target|src|dst|from|to|head|tail|(?:node|vertex|id)[ _]?[12ab]", re.IGNORECASE
)
_NUMBER = re.compile(r"[-+]?(?:[0-9]++(?:[.,][0-9]*+)?|\.[0-9]++|inf|nan)(?:e[-+]?[0-9]++)?", re.I)
_DATA = re.compile(r"\{(?:\}|.*:)")  # NetworkX's dictionary of attributes
_NO_NAME = re.compile(r"|[=()\[\]{}]+|.*:|#[A-Z/0]+[!?]?|[0-9]+[ :]+[0-9.]+|[(\[{\"][^)\]}\"]*")


def looks_like_edges(file: ShapeText) -> bool:
    fields = [record.fields for record in file.records]
    return any(len(row) > 1 or row[0].startswith(("(", "[", "{")) for row in fields) or all(
        re.fullmatch(r"\w*[0-9]\w*", row[0][:99]) for row in fields
    )


def read_edges(file: ShapeText, notices: Notices) -> Shape:
    """Two names on each line, and perhaps data. One name alone is an isolated node."""
    records = _without_wrapping(file.records)
    _refuse_matrix(records)
    columns = _by_column_names(records, file, notices)
    records = _without_words(columns or records, notices)
    if not columns:
        records = _without_title(records, notices)
    if not file.is_named:
        records = _without_index(records, file)
        _require_data_after_ends(records)
    if any(len(record.fields) > 2 for record in records):
        notices.add("ignored all from the third column on: edges have no weights here")
    ends = [record.fields[:2] for record in records]
    whole = {name: as_integer(name) for pair in ends for name in pair}
    if all(map(str.isdecimal, whole.values())):  # so that 2.0 is the node 2
        ends = [[whole[name] for name in pair] for pair in ends]
    for name in filter(_NO_NAME.fullmatch, whole):
        raise _no_edge(next(record for record in records if name in record.fields))
    nodes = in_order(name for pair in ends for name in pair)
    edges = [(pair[0], pair[1]) for pair in ends if len(pair) == 2]
    if not edges:
        notices.add("the graph has no edges: each line names one node")
    elif len(ends[-1]) == 1 and any(ends[-1][0] in edge for edge in edges):
        notices.add("the last line names one node, and may be an edge cut short", records[-1].line)
    _note_comments(file, records, set(nodes), notices)
    return simple_graph(edges, nodes, notices)


def _is_whole(name: str) -> bool:
    return as_integer(name).isdecimal()


def _no_edge(record: Record) -> InputError:
    cause = f"expected the two ends of an edge, not {quoted(' '.join(record.fields))}"
    return InputError(f"{cause}; --format names the file's format", line=record.line)


def _without_wrapping(records: list[Record]) -> list[Record]:
    """No brackets around a whole edge, as in `(1, 2),`, and no dictionary after it."""
    nodes_are_tuples = any(len(fields) > 1 and fields[0][:1] == "(" for _, fields in records)
    bare = []
    for line, fields in records:
        only = fields[0] if len(fields) == 1 else ""
        if only[:1] + only[-1:] in ("()", "[]", "{}") and "," in only and not nodes_are_tuples:
            fields = split_fields(only[1:-1], line)
        if len(fields) > 2 and _DATA.match(fields[-1]):
            fields = fields[:-1]
        bare.append(Record(line, fields))
    return bare


def _refuse_matrix(records: list[Record]) -> None:
    rows = [record.fields for record in records]
    if len(rows) > 2 and [row[0] for row in rows[1:]] == list(filter(None, rows[0])):
        rows = [row[1:] for row in rows[1:]]  # labelled, as by pandas
    elif len(rows) < 3:
        return
    if all(len(row) == len(rows) and as_integer(row[i]) == "0" for i, row in enumerate(rows)):
        raise InputError("this is an adjacency matrix, which is not read; list the graph's edges")


def _by_column_names(records: list[Record], file: ShapeText, notices: Notices) -> list[Record]:
    """The two columns that a line near the top names as the ends. Empty if no line does."""
    for index, (line, names) in enumerate(records[:5]):
        body = records[index + 1 :]
        margins = [file.lines[n - 1][:1].isspace() for n, _ in records[index : index + 2]]
        if margins == [True, False] and max(len(row) for _, row in body) == len(names) + 1:
            names = ["", *names]  # the index has no name
        columns = [column for column, name in enumerate(names) if _COLUMN.fullmatch(name)][:2]
        if index == 0 and len(names) > 2 and not names[0] and len(columns) < 2:
            columns = [1, 2] if body and body[0].fields[0] else []
        if len(columns) < 2:
            continue
        for title in records[:index]:
            cause = f"skipped {quoted(' '.join(title.fields))}, above the column names"
            notices.add(cause, title.line)
        if others := [name for column, name in enumerate(names) if name and column not in columns]:
            notices.add(f"ignored the columns {quoted(', '.join(others))}")
        for record in body:
            if "," in file.live[line] and re.search(
                r'^[^"\t;]++[\t;][^",]*+,', file.live[record.line]
            ):
                raise _no_edge(record)  # it has been cut at another separator than the head's
            if len(record.fields) <= columns[0] or len(record.fields) > len(names) > 2:
                raise _no_edge(record)
        if not body:
            raise InputError("found no edges under the column names", line=line)
        if len(names) == 2:
            return body
        return [Record(n, [row[c] for c in columns if c < len(row)]) for n, row in body]
    return []


def _without_title(records: list[Record], notices: Notices) -> list[Record]:
    """A first line whose names are in no other edge may be a title, or the names of the columns."""
    (line, first), *body = records
    if not body or any(name in record.fields[:2] for name in first[:2] for record in body):
        return records
    is_numbered = all(map(_NUMBER.fullmatch, first[:2]))
    if is_numbered and (first[:2] != ["0", "1"] or _NUMBER.fullmatch(body[0].fields[0])):
        return records
    names_weights = len(first) > 2 and not any(map(_NUMBER.fullmatch, first))
    has_weights = all(all(map(_NUMBER.fullmatch, record.fields[2:3])) for record in body)
    if (names_weights and has_weights) or (first[:2] == ["0", "1"] and len(body[0].fields) > 1):
        notices.add(f"skipped {quoted(' '.join(first))} as a title or the column names", line)
        return body
    cause = f"read {quoted(' '.join(first))} as part of the graph"
    notices.add(f"{cause}; if it is a title or the column names, start it with #", line)
    return records


def _without_words(records: list[Record], notices: Notices) -> list[Record]:
    """Words above or below edges between numbered nodes are no edge."""
    numeric = [i for i, (_, row) in enumerate(records) if all(map(_is_whole, row[:2]))]
    if 2 * len(numeric) <= len(records) or numeric[-1] - numeric[0] >= len(numeric):
        return records
    outside = records[: numeric[0]] + records[numeric[-1] + 1 :]
    is_mixed = any(len(row) == 2 and any(map(str.isdecimal, row)) for _, row in outside)
    for line, fields in outside:
        verb = "read" if is_mixed else "skipped"
        notices.add(f"{verb} {quoted(' '.join(fields))}, where other nodes are numbers", line)
    return records if is_mixed else records[numeric[0] : numeric[-1] + 1]


def _without_index(records: list[Record], file: ShapeText) -> list[Record]:
    """Between numbered nodes, an index before the ends looks like a weight after them."""
    if not _has_index(records):
        return records
    if not is_count(records[0].fields[1]):
        return [Record(line, fields[1:]) for line, fields in records]
    line = records[0].line
    has_loop = any(fields[0] == fields[1] for _, fields in records)
    is_delimited = re.search(r"[\t,;]", file.live[line])  # as pandas writes, unlike NetworkX
    if has_loop or (is_delimited and len(records) > 1):
        cause = "the first column may number the lines; if so, put `,source,target` above them"
        raise InputError(f"{cause}, and if not, give --format edges", line=line)
    return records


def _has_index(records: list[Record]) -> bool:
    """Whether the first column counts the lines from 0, and the next two could be the ends."""
    return all(
        len(fields) > 2 and fields[0] == str(index) and is_count(fields[1]) == is_count(fields[2])
        for index, (_, fields) in enumerate(records)
    )


def _require_data_after_ends(records: list[Record]) -> None:
    """Further fields are skipped only if they can be neither neighbours nor words of a name."""
    edges = [fields for _, fields in records if len(fields) > 1]
    wide = [record for record in records if len(record.fields) > 2]
    nodes = {name for fields in edges for name in fields[:2]}
    data = {field for fields in edges for field in fields[2:]}
    is_table = len(set(map(len, edges))) == 1
    if not wide:
        is_data = True
    elif any(len(fields) == 1 and fields[0] in nodes for _, fields in records):
        is_data = False
    elif is_table and len(edges[0]) == 3 and all(map(_NUMBER.fullmatch, data)):
        is_data = True
    elif all(map(is_count, nodes)):
        is_data = not any(map(is_count, data)) or (is_table and not data <= nodes)
    else:  # in sentences no name recurs, and in names with spaces the same two words do
        pairs = {frozenset(fields[:2]) for fields in edges}
        is_graph = is_table and len(nodes) < 2 * len(pairs) == 2 * len(edges)
        is_data = not data & nodes and (is_graph or all(map(_NUMBER.fullmatch, data)))
    if not is_data:
        raise _no_edge(wide[0])


def _note_comments(
    file: ShapeText, records: list[Record], nodes: set[str], notices: Notices
) -> None:
    """A name such as `#3` or `rem` starts a comment, which would hide its edge."""
    alone = {record.line for record in records if len(record.fields) == 1}
    for line, remark in enumerate(file.comments.remarks.split("\n"), 1):
        if line in alone and len(remark.split()) == 1:
            notices.add(f"read {quoted(remark)} as a comment, not as a node", line)
    for line, comment in enumerate(file.comments.commented.split("\n"), 1):
        if not comment or re.match(r"\W++(?<= )", file.lines[line - 1]):
            continue
        words = re.findall(r"[^\s,;\"]+", comment)
        if len(words) < 4 and nodes.intersection(words[:2]):
            notices.add(f"skipped {quoted(file.lines[line - 1])} as a comment", line)
