"""Lines of a list that may be no part of its graph: counts, end markers, totals and remarks.

Each would make a node or an edge, so it is refused, unless `--format` says that it is one.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from symfold.boards.formats.doubts import doubt
from symfold.boards.formats.graphs.heading import known_ends
from symfold.boards.formats.shape_text import Fields, ShapeText, form_of, is_count, is_number
from symfold.text.errors import InputError
from symfold.text.escape import quoted

_KEYWORD = re.compile(r"end|eof|done|total|nodes|vertices|edges|note|graph|case", re.IGNORECASE)
_DATA_IN_NAME = re.compile(r"(\w+)(?::? +[-0-9.]+|:[0-9.]+| *(?:[(\[{]|<-).*)")  # as in `a -> b: 3`
_STATED = re.compile(r"(?i)\b(?:nodes|vertices|n) ?[:=] *(\d{1,9})|\b(\d{1,9}) (?:nodes|vertices)")


def is_end_marker(row: list[str]) -> bool:
    """Whether it is a line with which programming contests end their input."""
    return row[0].lower() in ("0", "-1", "end", "eof") and len(set(row)) == 1


def refuse_counts(rows: Fields, file: ShapeText) -> None:
    """Not as a doubt, since the formats that have counts may well read the file."""
    line, top = next(iter(rows.items()))
    if not all(map(is_number, top[2:])):
        top = top[:2]  # without a note
    if file.is_named or file.header or len(rows) < 2 or not all(map(is_count, top)):
        return
    starts = _graph_starts(rows)
    if len(starts) > 1:
        cause = f"the file holds {len(starts)} graphs, and the second starts here"
        raise InputError(f"{cause}; give one, or --format edges if all are edges", line=starts[1])
    below = [row for row in rows.values() if row != rows[line]]
    if starts or _may_be_counts(top, below, is_spaced=file.separator_of(line) == " "):
        remedy = "give --format counted or --format edges"
        unsure = doubt(quoted(file.live[line]), "a count or a part of the graph", remedy, line)
        raise InputError(unsure.cause, line=line)


def _graph_starts(rows: Fields) -> list[int]:
    """The line of each `NODES EDGES`, if the whole text is graphs under such lines."""
    lines = [line for line, row in rows.items() if len(row) > 1 and not is_end_marker(row)]
    starts = []
    at = 0
    while at < len(lines):
        if not all(map(is_count, rows[lines[at]])):
            return []
        size, count = map(int, rows[lines[at]][:2])
        ends = {name for line in lines[at + 1 : at + 1 + count] for name in rows[line][:2]}
        is_past = any(is_count(name) and int(name) > size for name in ends)
        if not count or len(ends) > size or is_past:
            return []
        starts.append(lines[at])
        at += 1 + count
    return starts if at == len(lines) else []


def _may_be_counts(top: list[str], below: list[list[str]], is_spaced: bool) -> bool:
    """The counts need not be right: the list may be cut short, or have more lines after it."""
    if len(top) == 1:
        declared = {top[0], *(row[0] for row in below if len(row) == 1)}
        return top != ["0"] and not declared.issuperset(chain(*below))
    size, count = map(int, top[:2])
    ends = {name for row in below[:count] for name in row[:2]}
    if size < 2 or not ends:
        return False
    if not any(map(is_count, ends)) or (count == len(below) and len(ends) == size):
        return True
    if is_spaced and size == len(below) and count == len(set(chain(*below))):
        return True  # the edges first, then the nodes
    if not is_spaced or len(ends) > size or len(below) + 1 < count <= size + 1:
        return False  # more likely an edge between two high nodes
    return count >= max(2, size - 1) and all(is_count(end) and int(end) <= size for end in ends)


def without_ending(rows: Fields, file: ShapeText) -> Fields:
    """Below numbered edges, an end marker or a sentence is no edge."""
    rows = dict(rows)
    while len(rows) > 1:
        line, last = rows.popitem()
        if last[0].lower() == "total" and last[1:2] == [""]:
            continue  # a spreadsheet's sum of the weights
        is_sentence = len(last) > 2 and not any(map(is_number, last[:2]))
        is_marker = is_end_marker(last) and last != ["0"] and not file.is_named
        if not (is_sentence or is_marker) or not _is_below_numbers(last[0], rows):
            return rows | {line: last}
        if is_sentence:
            file.notices.add(f"skipped the remark {quoted(file.live[line])}", line)
    return rows


def _is_below_numbers(name: str, rows: Fields) -> bool:
    numbered = sum(all(map(is_count, row[:2])) for row in rows.values())
    return 2 * numbered > len(rows) and all(name not in row[:2] for row in rows.values())


def refuse_strays(rows: Fields, file: ShapeText, format: str = "edges") -> None:
    if file.is_named:
        return
    uses = Counter(chain.from_iterable(dict.fromkeys(map(tuple, rows.values()))))
    checks = [_unlike(rows, uses), _apart(rows, uses, file), _with_data(rows, uses)]
    checks.append(_misspelt(rows, uses))
    if format == "edges":
        checks += [_cut_short(rows, uses), _commented(rows, uses, file)]
    for line, readings in chain(*checks):
        remedy = f"mend or delete it, or give --format {format} to take it as it stands"
        raise doubt(quoted(file.lines[line - 1].strip()), readings, remedy, line)


Strays = Iterator[tuple[int, str]]  # each with its line and its two readings
_REMARK = "a remark or a part of the graph"


def _unlike(rows: Fields, uses: Counter[str]) -> Strays:
    """A word among numbered nodes, a number among named ones, or a name outside their series."""
    forms = {name: form_of(name) for name in uses}
    ((usual, _),) = Counter(forms.values()).most_common(1)
    odd = {name for name, form in forms.items() if form != usual and (usual or form == "0")}
    if usual != "0":  # such as a hub among v1, v2, ...
        odd = {
            name for name in odd if uses[name] == 1 or is_number(name) or _KEYWORD.fullmatch(name)
        }
    lines = [line for line, row in rows.items() if not odd.isdisjoint(row)] if odd else []
    is_few = len({tuple(rows[line]) for line in lines}) <= 2
    if 2 * len(lines) <= len(rows) and (is_few or usual == "0"):
        yield from ((line, _REMARK) for line in lines)
    if usual != "0":
        yield from ((line, _REMARK) for line in lines if all(map(is_count, rows[line])))


def _apart(rows: Fields, uses: Counter[str], file: ShapeText) -> Strays:
    """Lines that share no name with any other."""
    apart = [line for line, row in rows.items() if uses[row[0]] <= len(row)]
    apart = [line for line in apart if all(uses[n] == rows[line].count(n) for n in rows[line])]
    if not apart:
        return
    joined = min(rows.keys() - apart, default=min(rows))
    first, last = min(rows), max(rows)
    others = uses.keys() - {name for line in apart for name in rows[line]}
    styles = set(map(_style, others))
    edges = sum(len(row) > 1 for row in rows.values())
    totals = [[str(edges)], [str(len(others)), str(edges - 1)]]
    for line in apart:
        row = rows[line]
        separator = file.separator_of(line)
        if line == first and file.header is not None:
            continue
        if is_end_marker(row) and (row != ["0"] or line == last):
            yield line, "an end marker or a node"
        if min(len(row), len(rows[joined])) > 1 and separator != file.separator_of(joined):
            yield line, _REMARK
        if is_number(row[0]):
            if row in totals and (len(row) > 1 or line == last):
                yield line, "a count or a part of the graph"
            continue
        is_prose = separator == " " and len(row) > 1 and not any(map(form_of, row))
        is_other_style = styles and not styles.issuperset(map(_style, row))
        is_heading = _KEYWORD.fullmatch(row[0]) or known_ends(row)
        if is_heading or is_other_style or (is_prose and line != first):
            yield line, _REMARK


def _style(name: str) -> tuple[bool, ...]:
    return name[0].isupper(), name[0].isalpha(), "=" in name


def _with_data(rows: Fields, uses: Counter[str]) -> Strays:
    """Names that end in what may be a weight or a note."""
    stems = {name: found[1] for name in uses if (found := _DATA_IN_NAME.fullmatch(name))}
    spaced = [name for name in uses if " " in name]
    if len(spaced) == 1 and spaced[0].split()[0] in uses:
        stems[spaced[0]] = spaced[0].split()[0]
    for line, row in rows.items() if stems else ():
        for name in filter(stems.__contains__, row):
            if stems[name] in uses or (row[0] not in stems and stems[name][:1].islower()):
                yield line, f"about the node {quoted(name)} or about {quoted(stems[name])}"


def _misspelt(rows: Fields, uses: Counter[str]) -> Strays:
    """A name that is used once, and is another but for capitals, a full stop or leading zeros."""
    spellings: dict[str, str] = {}
    for name in uses:
        other = spellings.setdefault(name.lower().rstrip(".").lstrip("0"), name)
        rarer = min(name, other, key=uses.__getitem__)
        if other != name and len(name + other) > 2 and uses[rarer] == 1:
            line = next(line for line, row in rows.items() if rarer in row)
            yield line, f"about one node or two, spelt {quoted(other)} and {quoted(name)}"


def _cut_short(rows: Fields, uses: Counter[str]) -> Strays:
    line = max(rows)
    if len(rows[line]) == 1 and uses[rows[line][0]] > 1:
        lone = {row[0] for row in rows.values() if len(row) == 1}
        if len(lone) < len(uses):
            yield line, "an edge cut short or a node"


def _commented(rows: Fields, uses: Counter[str], file: ShapeText) -> Strays:
    """A name such as `#rust` or `rem` starts a comment."""
    for line, text in enumerate(file.lines, 1):
        if len(rows.get(line, ())) < 2 and text.strip() != file.live.get(line, ""):
            words = re.findall(r"[^\s,;\"]+", text)
            marked = [word for word in words if re.fullmatch(r"[#%][^\W\d]\w*|rem", word)]
            is_known = any(word in uses for word in words[:2])
            if is_known and len(words) < 4 and any(word[1:] not in uses for word in marked):
                yield line, "a comment or an edge, whose names would need quotes"


def refuse_two_sides(rows: Fields, names: list[str], file: ShapeText) -> None:
    """The columns may number different things, each from 1, as users and films are numbered."""
    is_said = re.search(r"(?i)bipartite|two.mode", "\n".join(file.lines[: min(rows) - 1]))
    has_own_names = len(names) > 1 and min(map(len, names[:2])) > 2 and not known_ends(names)
    if file.is_named or not (is_said or has_own_names):
        return
    shared = [row for row in rows.values() if is_said or row == row[:1] * 2]
    if any(map(is_count, {row[0] for row in shared} & {row[-1] for row in shared if row[1:]})):
        remedy = "make `% bip unweighted` its heading if they are two, or give --format edges"
        raise doubt("each number", "one node or one for each column", remedy, min(rows))


def refuse_more_nodes(size: int, rows: Fields, file: ShapeText) -> None:
    """A title or a comment may count nodes that are in no edge, or whose edges are lost."""
    lines = range(1, len(file.lines) + 1)
    for line in () if file.is_named else chain(lines[:20], lines[-5:]):
        found = None if line in rows else _STATED.search(file.lines[line - 1])
        if found and int(found[1] or found[2]) > size:
            cause = f"this line speaks of {found[1] or found[2]} nodes, but the file names {size}"
            raise InputError(f"{cause}; list the others, or give --format edges", line=line)
