"""The signs that a layout's text means something other than its rows say."""

import re

from symfold.text.escape import quoted
from symfold.text.notices import Notices
from symfold.transport.formats.layout_settings import FLOOR, number_in
from symfold.transport.formats.passage import Passage
from symfold.transport.formats.remarks import could_matter, is_claim_about, not_understood
from symfold.transport.formats.rows import Row, names_item, read_entries
from symfold.transport.model.layout import MAX_FLOORS, Pair

_HALF_A_FLOOR = r"""(?ix)
    \W*\b(?: (?:the\ )?\w+\ (?:fl\w{1,4}\b|\w+\ contains\b)      # a heading with a word misspelt
           | (?:the\ \w+(?:\ f\w*)?|th?e?|floor)\ ?$             # a heading cut short
           | (?:f|[^\W\d]\d\d?|f[^\s\d])(?:\ |$) )               # a damaged label
    | .*(?:contains\ nothing|(?<!\S)\.(?!\S)|\[\ ?\](?!\ ?\w))   # an empty floor, cell or list
    | [\s,]*\]                                                   # the end of a list"""
# What may be a damaged row, if it touches the others: any line but a rule, or any but a title.
_DAMAGED = {
    "bare rows": r"(?!.*(\w{4}|,,|--|==|~~|^ ?, ?$))",
    "numbered rows": r"(?!.*(\w{3}|,,|--|==|^ ?, ?$))",
}
_PART_TWO_ITEM = r"(?i)\b(?:elerium|dilithium)\W+(?:compatible\W+)?(?:generator|microchip|chip)"
_SETTINGS = "capacity|cap|max|carry|take|hold|at a time|elevator|lift|floors"
_BESIDE_PART_TWO = f"{_SETTINGS}|(?<!first )floor"
_UNLABELLED = ("nested lists", "bare rows")
_FROM_THE_TOP = r"(?i)\btop\W(?:floor )?(?:first|down|to)|from the top|\b(?:reverse|descending)"
_WHICH_WAY = "do the rows run up or down? Label them F1, F2 and so on"
_REMEDY = "write 'floors: 6', 'capacity: 3' or 'The elevator starts on floor 2.'"


def account_for(rest: list[Passage], rows: list[Row], notices: Notices) -> None:
    """Refuse each line, or part of one, that is in no row and could change the answer."""
    kind = rows[0].kind
    rest = [line for line in rest if line.text.strip()]
    if not rest:
        return
    entries = (entry for row in rows for entry in read_entries(row.items))
    elements = {entry["name"] for entry in entries if len(entry["name"] or "") > 2}
    names = "|".join(map(re.escape, elements)) or "(?!)"
    has_part_two = any(re.search(_PART_TWO_ITEM, line.text) for line in rest)
    for line in rest:
        text, pasted = re.subn(_PART_TWO_ITEM, "", line.text)
        if names_item(text) or (pasted and line.line <= rows[-1].items.line):
            if kind not in ("sentences", "a diagram"):
                list(read_entries(line))  # a damaged row, so name the word that is to blame
            raise line.error(f"cannot tell which floor {line} belongs to, if any")
        touches = line.line in (rows[0].items.line - 1, rows[-1].items.line + 1)
        if (touches and re.match(_DAMAGED.get(kind, "(?!)"), text)) or (
            not pasted and re.match(_HALF_A_FLOOR, text)
        ):
            raise not_understood(line, "write a floor as the others are written")
        if is_claim_about(_BESIDE_PART_TWO, text) if has_part_two else could_matter(text, names):
            raise not_understood(line, _REMEDY)
        if kind in _UNLABELLED and re.search(_FROM_THE_TOP, text):
            raise line.error(_WHICH_WAY)
        if pasted:
            notices.add(
                f"skipped {line}: part 2 adds these items, and part 1 lacks them", line.line
            )


def check_rows(rows: list[Row], is_from_zero: bool, notices: Notices) -> None:
    """Refuse a floor that is described not at all, only in part, or in two ways."""
    firsts = {row.floor: row for row in reversed(rows)}
    repeats = [row for row in rows if row is not firsts[row.floor]]
    for row in rows:
        if row.floor > MAX_FLOORS:
            raise row.items.error(f"more than the limit of {MAX_FLOORS} floors")
        if row.floor > 1 and row.floor - 1 not in firsts:
            below = row.floor - 1 - is_from_zero
            raise row.items.error(f"is floor {below} empty, or is its line lost? Describe it")
    if rows[0].kind == "numbered rows" and all(_is_one_entry(row) for row in rows):
        repeats = []  # a table with a row for each item
    for row in repeats:
        again = f"floor {row.floor - is_from_zero}"
        is_addition = not (row.is_empty or firsts[row.floor].is_empty)
        is_all = len({each.floor for each in repeats}) == len(firsts) > 1
        if row.kind != "sentences" or not is_addition or is_all:
            raise row.items.error(f"{again} has a second row: keep one layout in a file")
        notices.add(f"{again} is described again; the items are added to it", row.items.line)
    odd = [row.items for row in rows if re.match(r"(?=.*\w)(?:.*[.#]|[^\[]*\])", row.items.text)]
    if rows[0].kind == "bare rows" and len(odd) == 1 < len(rows):  # a line end may have been lost
        raise odd[0].error("is this line one floor or two? Take out the stray mark")
    *others, last = (row.items.text for row in rows)
    widths = {len(row.split()) for row in others}
    lacks_cells = len(widths) == 1 and " . " in others[0] and len(last.split()) < min(widths)
    lacks_stop = all(re.search(r"\w\.", row) for row in others) and "." not in last
    if others and (lacks_stop or lacks_cells) and not re.search(r"(?i)nothing|empty", last):
        cause = "is this floor whole, or is the file cut short? End it as the others end"
        raise rows[-1].items.error(cause)


def _is_one_entry(row: Row) -> bool:
    return len([entry for entry in read_entries(row.items) if not entry["filler"]]) <= 1


def check_comments(comments: list[Passage], rows: list[Row], notices: Notices) -> None:
    """Comments are no part of the layout, but rows with no labels must not contradict them."""
    named = []
    for comment in filter(lambda comment: comment.text, comments):
        if rows[0].kind in _UNLABELLED:
            label = re.fullmatch(rf"(?i)\W*({FLOOR}|f\d+)\W*", comment.text[:80])
            named += [number_in(label[1]) or 0] if label and "top" not in label[1] else []
            if re.search(_FROM_THE_TOP, comment.text) or named[-2:] != sorted(named[-2:]):
                raise comment.error(_WHICH_WAY)
        if names_item(comment.text) or is_claim_about(_SETTINGS, comment.text):
            notices.add(f"{comment} is a comment, and no part of the layout", comment.line)


def check_partners(pairs: list[Pair], rows: list[Row], notices: Notices) -> None:
    """An item may lack its partner, unless that may be there under another spelling."""
    lines = {row.floor: row.items for row in rows}
    generators = [pair.element.lower() for pair in pairs if pair.microchip is None]
    for element, generator, microchip in pairs:
        if microchip is None:
            notices.add(f"the {element} generator has no microchip", lines[generator or 1].line)
        elif generator is None:
            notices.add(f"the {element} microchip has no generator", lines[microchip].line)
            if alike := _spelt_like(element.lower(), generators):
                cause = f"are {quoted(element)} and {quoted(alike)} one element or two?"
                raise lines[microchip].error(f"{cause} Spell them alike, or rename one")


def _spelt_like(name: str, others: list[str]) -> str | None:
    """Another name that may be a misspelling or an abbreviation of this one, or the reverse."""
    from difflib import get_close_matches

    words = [other for other in others if re.sub(r"\d", "", other) != re.sub(r"\d", "", name)]
    short = [word for word in words if word[0] == name[0] and min(len(word), len(name)) <= 3]
    return next(iter(short or get_close_matches(name, words, n=1, cutoff=0.75)), None)
