"""A row to a line, as typed, printed, or saved from a spreadsheet."""

import re
from functools import lru_cache

from symfold.boards.formats.cells import Cells, Draft, Row, split_rows
from symfold.boards.formats.limits import require_few_cells
from symfold.boards.formats.lists import TAKEN

_MAY_BE_ROW = re.compile(r"[0-9?*]|^[ \t,;]*+[xX][xX \t,;]*+$")
_OUTER_BRACKETS = re.compile(r"^(?:[^=]*+=)?[ \t]*+[(\[{][(\[{ ]*+|(?<![)\]}])[)\]}]++[; ]*+$")
_RUN_TOGETHER = re.compile(r"[0-9xX?*._\xb7-]+")
_CELL = re.compile(r"[0-9]++(?:\+[0-9]++)*+|[x?*]")
_TYPO = re.compile(r".|[-+]?[0-9][0-9., ]*\w?|\w[0-9]")


def find_lines(text: str, first_line: int) -> list[Draft]:
    """The rows on lines of their own. Blank lines and text do not end a run of them; lists do."""
    drafts = [Draft([])]
    count = 0
    for line, content in enumerate(text.split("\n"), first_line):
        rows = _rows_on(content)
        if not rows:
            count = 0
        for cells in rows:
            drafts[-1].rows.append(Row(line, cells))
            count += len(cells) - cells.count("")
            require_few_cells(max(count, 2 * len(drafts[-1].rows)), drafts[-1].rows[0].line)
        if TAKEN in content or (len(rows) > 1 and not content.rstrip().endswith(";")):
            drafts.append(Draft([]))
            count = 0
    return [draft for draft in drafts if draft.rows]


@lru_cache(maxsize=256)
def _rows_on(content: str) -> tuple[Cells, ...]:
    if TAKEN in content or not _MAY_BE_ROW.search(content):
        return ()
    rows = split_rows(_OUTER_BRACKETS.sub("", content))
    words = list(filter(None, rows[0]))
    if len(words) == 1:
        return rows if _RUN_TOGETHER.fullmatch(words[0]) else ()
    # A row with a typo is still a row, so that it is refused and not skipped as text.
    odd = {word for word in set(words) if not _CELL.fullmatch(word)}
    typos = sum(word in odd for word in words)
    most_are_cells = 2 * typos + any(map(str.isalpha, odd)) <= len(words)
    return rows if words and most_are_cells and all(map(_TYPO.fullmatch, odd)) else ()
