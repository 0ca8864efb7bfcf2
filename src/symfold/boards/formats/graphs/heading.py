"""What stands above the edges of a list: titles, and the names of its columns."""

import re
from itertools import chain, islice, takewhile

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.shape_text import Fields, ShapeText, form_of, is_number
from symfold.text.errors import InputError
from symfold.text.escape import quoted

DATA_COLUMN = re.compile(r"w|weight|cost|length|dist(?:ance)?|capacity|time(?:stamp)?", re.I)
_NODE = r"(?:[ _]?(?:node|vertex))?(?:[ _]?(?:id|name))?"
_ENDS = [  # the usual names of the two columns
    (rf"source{_NODE}", rf"(?:target|dest(?:ination)?){_NODE}"),
    (rf"src{_NODE}", rf"(?:dst|dest|tgt|trg){_NODE}"),
    (rf"from{_NODE}", rf"to{_NODE}"),
    ("tail", "head"),
    (r"(?:node|vertex|id)[ _]?[1a]", r"(?:node|vertex|id)[ _]?[2b]"),
]
_INDEX = re.compile(r"|Unnamed: 0|index", re.IGNORECASE)
_MOST_LINES = 10


def split_heading(rows: Fields, file: ShapeText) -> tuple[list[str], Fields]:
    """The names of the columns, if there are any, and the rows below with their ends first."""
    head = None if file.header is False else _known_head(rows, file) or _other_head(rows, file)
    if head is None:
        return [], rows
    body = {line: row for line, row in rows.items() if line > head and row != rows[head]}
    if not body:
        raise InputError("found no edges under the column names", line=head)
    for line in takewhile(head.__gt__, rows):
        _skip_title(line, rows[line], body, file)
    for line in rows.keys() - body.keys():
        if line > head and not file.is_named and _adds_edges(body, line):
            remedy = "give one graph per file, or --format edges to join them"
            raise doubt("this table", "a second graph or more of the first", remedy, line)
    return _with_ends_first(rows[head], head, body, file)


def known_ends(names: list[str]) -> list[int]:
    """The two columns whose names say that they hold the ends. Empty if there are none."""
    for pair in _ENDS:
        found = [
            [column for column, name in enumerate(names) if re.fullmatch(end, name, re.IGNORECASE)]
            for end in pair
        ]
        if all(found):
            return sorted(columns[0] for columns in found)
    return []


def _known_head(rows: Fields, file: ShapeText) -> int | None:
    for line, names in islice(rows.items(), _MOST_LINES):
        if not (ends := known_ends(names)):
            continue
        others = [row for other, row in rows.items() if row != names and other > line]
        if file.live[line].split() == names and all(len(row) < len(names) for row in others):
            continue  # a sentence, such as `Roads from A to B`
        first, second = (names[column] for column in ends)
        nodes = set(chain(*others))
        is_series = first[:-1] == second[:-1] and any(node[:-1] == first[:-1] for node in nodes)
        if file.header or not (is_series or nodes & {first, second}):
            return line
        if line == min(rows):
            raise _header_doubt(file, line)
    return None


def _other_head(rows: Fields, file: ShapeText) -> int | None:
    """Unknown names are column names if they cannot be an edge like the others."""
    line = min(rows)
    first, *body = rows.values()
    if file.header:
        if len(first) < 2 or file.separator_of(line) != file.separator_of(max(rows)):
            cause = f"{quoted(file.live[line])} names no columns; start a title with #"
            raise InputError(cause, line=line)
        return line
    body = [row for row in body if row != first]
    if not body:
        return None
    if (len(first) > 2 and not first[0] and body[0][0]) or _has_unseen_index(line, rows, file):
        return line  # after the nameless column of an index
    if not set(first[:2]).isdisjoint(name for row in body for name in row[:2]):
        return None
    words = list(takewhile(lambda line: not all(map(is_number, rows[line][:2])), rows))
    if words and len(words) <= min(_MOST_LINES, len(rows) / 2 + 1) and len(words) < len(rows):
        return words[-1] if _is_in_words(rows[words[-1]]) else None  # above numbered nodes
    is_numbered = all(map(is_number, body[0][:2]))
    if first[:2] == ["0", "1"]:  # what pandas calls columns that have no names
        if not is_numbered:
            return line
        if file.separator_of(line) != " " or all("2" not in row[:2] for row in body):
            raise _header_doubt(file, line)
    has_numbers = any(all(map(is_number, column)) for column in zip(*body, strict=False))
    if has_numbers and len(first) == len(body[0]) and not any(map(is_number, first)):
        return line
    is_series = all(form_of(name) == form_of(body[0][0]) and "0" in form_of(name) for name in first)
    if is_numbered or (is_series and [name[-1] for name in first] != ["1", "2"]):
        return None
    raise _header_doubt(file, line)


def _has_unseen_index(head: int, rows: Fields, file: ShapeText) -> bool:
    """Whether white space stands for the name of a first column, as in a printed table."""
    below = next(line for line in rows if line > head)
    is_indented = file.lines[head - 1][:1].isspace() and not file.lines[below - 1][:1].isspace()
    return is_indented and len(rows[below]) > len(rows[head]) > 1


def _is_in_words(row: list[str]) -> bool:
    """Whether the line is no edge of a numbered node, as `s 1` and `Graph 1` may be."""
    has_letter = any(map(str.isalpha, "".join(row)))
    return has_letter and (len(row) > 3 or not any(map(is_number, row[:2])))


def _header_doubt(file: ShapeText, line: int) -> InputError:
    remedy = "give --header or --no-header, or start a title with #"
    return doubt(quoted(file.live[line]), "a heading or a part of the graph", remedy, line)


def _skip_title(line: int, words: list[str], body: Fields, file: ShapeText) -> None:
    is_short = len(words) <= len(next(iter(body.values())))
    if all(map(is_number, words)) or (is_short and set(words[:2]) & set(chain(*body.values()))):
        raise doubt(quoted(file.live[line]), "a title or a part of the graph", "delete it", line)
    file.notices.add(f"skipped the title {quoted(file.live[line])}", line)


def _adds_edges(body: Fields, line: int) -> bool:
    above = {tuple(row) for other, row in body.items() if other < line}
    return any(tuple(row) not in above for other, row in body.items() if other > line)


def _with_ends_first(
    names: list[str], head: int, body: Fields, file: ShapeText
) -> tuple[list[str], Fields]:
    below, row = next(iter(body.items()))
    if _has_unseen_index(head, {head: names, below: row}, file):
        names = ["", *names]
    is_longer = all(len(row) < len(names) for row in body.values())
    is_sentence = is_longer and file.separator_of(head) == " "
    ends = [] if is_sentence else known_ends(names)
    if not ends and (is_sentence or file.separator_of(head) != file.separator_of(below)):
        file.notices.add(f"skipped the title {quoted(file.live[head])}", head)
        return [], body
    ends = ends or ([1, 2] if len(names) > 2 and _INDEX.fullmatch(names[0]) else [])
    chosen = [names[column] for column in ends] or names[:2]
    if any(len(name) > 1 and DATA_COLUMN.fullmatch(name) for name in chosen):
        raise InputError("name the columns of the two ends `source` and `target`", line=head)
    if len(names) < 3:
        return names, body
    for line, row in body.items():
        is_open = file.live[line].count('"') % 2 and any(name[:1] == '"' for name in row)
        is_remark = len(row) > 1 and file.separator_of(line) != file.separator_of(head)
        if is_open or is_remark or not min(ends, default=0) < len(row) <= len(names):
            cause = f"expected the two ends of an edge, not {quoted(file.live[line])}"
            raise InputError(cause, line=line)
    if not ends:
        return names, body
    if others := [name for column, name in enumerate(names) if name and column not in ends]:
        file.notices.add(f"ignored the columns {quoted(', '.join(others))}")
    return names, {line: [row[end] for end in ends if end < len(row)] for line, row in body.items()}
