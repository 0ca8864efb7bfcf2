"""The grammar of each kind of layout. Each divides the text into floors' rows and the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from symfold.text.escape import quoted
from symfold.transport.formats.layout_settings import FLOOR, number_in
from symfold.transport.formats.passage import Passage, inner_lists
from symfold.transport.model.layout import MAX_PAIRS

Division = tuple[list["Row"], list[Passage]]
_STEP_NUMBER = r"(?i:\((?:step )?\d+\)|step \d+) ?$"  # as in `F1 E HG HM   (0)`

_FILLER = r"(?:an?|the|and|one|also|plus|only)\b"
# One entry in a list of items. The name of its outermost group says what sort it is.
_ENTRY = re.compile(
    rf"""(?:\b{_FILLER}\W+?){{0,3}}?(?:
        (?P<item>(?!(?:and|the|generator|microchip|compatible|rtg\b(?-i:(?<!RtG)))\b)(?:
            (?P<name><\w+>|\[\w+\](?=[ -][cgm])|\b\w{{1,60}}\b(?:[-&'+]\w{{1,60}}\b){{0,9}}?)\W+
            (?:compatible\W+)?(?P<kind>generator|gen|(?!(?-i:RtG))rtg|g|(?:micro\W*)?chip|m)\b
          | \b(?P<stem>\w{{1,3}}(?=[gm]\b)|(?-i:\w{{3,59}}[a-z\d](?=[GM]\b)))(?P<letter>.) ))
      | \b(?P<elevator>e|(?:elevator|lift)(?:\ (?:is\ )?here)?)\b
      | \b(?P<nothing>(?:nothing|none|empty)(?:\W+relevant)?)\b
    ) | (?P<filler>{_FILLER}) | (?P<unknown>\w+)""",
    re.IGNORECASE | re.VERBOSE,
)
_LONG_PART = r"(?i:\bgen[a-z]{1,5}[oe]r\b|chip\b|compatible\b|\bmicroc[a-z]{0,3}p\b)"
_ITEM_PART = _LONG_PART + r"|\b(?:\w\w?[GM][a-z\d])?[A-Z\d][A-Za-z\d]?[GM]\b"
_LINE_BREAK = r"<br ?/?>|</(?:p|li|tr)>|\\n"
_MARKUP = (
    r"</?(?:b|i|p|em|li|ol|ul|td|tr|div|pre|code|span|strong)\b[^<>\n]{0,200}>"
    r"|&nbsp;|&amp;(?=\s)|\\[rt]|[_*`]"
)
_ITEM_AS_TUPLE = r"""(?i)[(\[]\W?(\w+)\W?[,;] ?\W?([gm]|generator|microchip|chip)\W?[)\]]"""
_NUMBERED_ITEM = r"\b([GM])(\d{1,3})\b(?!\W+(?i:gen|rtg|compatible|micro|chip))"
_NO_LIST = r"(?<=[(\[,:])(\s*)(?:None|null|nil)(?=\s*[,)\]}])"  # an empty floor among lists
# A floor is a heading if a verb or a colon follows. At the margin it needs neither, unless prose
# follows. A line may have a number of its own first.
_LABEL = rf"""(?imx)
    ^[^\w\n]*(?:\d+[^\w\n]+)?(?P<diagram>[FL]\ ?\d{{1,9}})\b(?:\ (?:contains|has)\b)?
  | (?P<margin>^[^\w\n]*(?:\d+[^\w\n]+(?=the\s|floor\ ?\d))?)?(?<!\w)(?<!\w[-'])
    (?P<sentence>{FLOOR})
    (?: \s+(?:also\s+)?(?:contains?|has|holds|is(?=\s+empty))\b | (?=\ ?:)
      | ,?\s+there\s+(?:is|are)\b
      | (?(margin)(?!\.|\ (?:[a-z]{{5}}|(?:is|was|will|must|of|to)\b))|(?!)) )"""
_NUMBERED_ROW = r"\W*(\d{1,9})\b(?![ -]*(?i:generator|microchip|compatible|[gm])\b)( ?\S.*)"
_GROUPS = r"""[)\]}][\s,;]*[(\[{]|[GM][ ,]+\w+[GM] ?(?:[;|/]|["'],)\W*\w"""  # `HG HM; LG LM`
_EMPTY_MARKS = {".", "-", "--", "[]", "{}", "()"}


class Row(NamedTuple):
    """What the file lists on one floor, and the kind of text that says so."""

    kind: str
    floor: int
    items: Passage

    @property
    def is_empty(self) -> bool:
        return not _sorts(self.items.text).keys() & {"item", "elevator"}


def _sorts(text: str) -> Counter[str | None]:
    return Counter(entry.lastgroup for entry in islice(_ENTRY.finditer(text), MAX_PAIRS))


def names_item(text: str) -> bool:
    """Whether a word looks like part of an item, even a misspelt one, or most words do."""
    sorts = _sorts(text[:200])
    return sorts["item"] >= max(2, sorts["unknown"]) or bool(re.search(_ITEM_PART, text))


def read_entries(items: Passage) -> Iterator[re.Match[str]]:
    """The entries of a list. A word that is not understood is an error."""
    items.require_closed()
    before = None
    for entry in _ENTRY.finditer(items.text):
        if entry["unknown"]:
            phrase = quoted(" ".join(items.text[entry.start() :].split()[:2]).strip(",.; "), 80)
            expected = "'ELEMENT generator', 'ELEMENT microchip', or a short form such as HG or HM"
            raise items.error(f"cannot read {phrase}: expected {expected}", entry.start())
        if not (before and _is_another_name(before, entry, items)):
            yield entry
        before = entry


def _is_another_name(first: re.Match[str], second: re.Match[str], items: Passage) -> bool:
    """Whether an entry names the one before it again, as in `tin generator (TG)`."""
    if not (first["item"] and second["item"]) or bool(first["stem"]) == bool(second["stem"]):
        return False
    if is_generator(first) != is_generator(second):
        return False
    gap = items.text[first.end() : second.start("item")]
    if gap.strip() in ("(", "[") and items.text.startswith((")", "]"), second.end()):
        return True
    if first["item"][0].lower() == second["item"][0].lower() and re.fullmatch(r"[ :=/(-]+", gap):
        cause = f"are {quoted(first['item'])} and {quoted(second['item'])} one item or two?"
        raise items.error(f"{cause} Keep one name, or put a comma between them", second.start())
    return False


def is_generator(entry: re.Match[str]) -> bool:
    return "g" in (entry["kind"] or entry["letter"]).lower()


def without_markup(page: Passage) -> Passage:
    """The text with single spaces, and with items and empty floors in the forms that rows take."""
    text = re.sub(r"(?m)^(\d+)\.0(?=[,;\t])", r"\1", page.text)  # as a spreadsheet saves numbers
    if re.search(r"(?m)^1\t\S", text):
        text = re.sub(r"(?m)^(\d+)\t+$", r"\1 .", text)  # and its row for an empty floor
    text = re.sub(_MARKUP, " ", re.sub(_LINE_BREAK, " ;", text))
    text = re.sub(_ITEM_AS_TUPLE, r"\1 \2", re.sub(r"[ \t]+", " ", text))
    if {letter for letter, _ in re.findall(_NUMBERED_ITEM, text)} == {"G", "M"}:
        text = re.sub(_NUMBERED_ITEM, r"\2\1", text)
    return Passage(re.sub(_NO_LIST, r"\1[]", text))


def divide(page: Passage) -> Division:
    """The rows and the rest, by the first grammar that finds something on a floor."""
    grammars = [_labelled_rows, _list_rows, _numbered_rows, _bare_rows]
    if page.text.lstrip().startswith("{"):
        grammars.insert(0, _list_rows)  # its keys would pass for labels
    for grammar in grammars:
        rows, rest = grammar(page)
        if any(_sorts(row.items.text).keys() & {"item", "unknown"} for row in rows):
            return sorted(rows, key=lambda row: row.kind != "sentences"), rest
    return [], []


def _labelled_rows(page: Passage) -> Division:
    """Sentences such as "The first floor contains", and a diagram's rows F1, F2 and so on."""
    page = Passage(re.sub(r"(?m)^[ >]*\(?\d+[.)] ", "", page.text))  # a list's numbers
    found = re.finditer(_LABEL, page.text)
    floors = ((label, number_in(label["diagram"] or label["sentence"])) for label in found)
    labels = {label: floor for label, floor in floors if floor is not None}
    before, *pieces = page.cut(edge for label in labels for edge in label.span())
    rows = []
    rest = [before]
    for label, piece in zip(labels, pieces[1::2], strict=True):
        if label["diagram"]:
            end = len(re.sub(_STEP_NUMBER, "", piece.text.partition("\n")[0]))
        else:
            end = _end_of_list(piece.text)
        items, after = piece.cut([end])
        rows.append(Row("a diagram" if label["diagram"] else "sentences", labels[label], items))
        rest.append(after)
    return rows, rest


def _list_rows(page: Passage) -> Division:
    """The inner lists of a nested list, from the first floor up unless they have keys."""
    entries, rest = inner_lists(page)
    before = rest[0].text.rpartition("\n")[2]
    if re.match(_NUMBERED_ROW, before):
        return [], rest  # one numbered row, with its items in groups
    rows = []
    for position, (key, items) in enumerate(entries, 1):
        floor = number_in(key) if key or entries[0][0] else position
        if floor is None or names_item(key):
            raise items.error(f"expected a floor's number or list, not {quoted(key)}")
        if len(entries) == 1 and re.search(_GROUPS, items.text):
            raise items.error("nested too deeply: expected one list for each floor")
        rows.append(Row("lists with keys" if key else "nested lists", floor, items))
    return rows, rest


def _numbered_rows(page: Passage) -> Division:
    """The lines that start with their floor's number, and go on with a list of items."""
    rows = {}
    for text, line in page.lines():
        if (row := re.match(_NUMBERED_ROW, text)) and not _sorts(row[2])["unknown"]:
            rows[line] = Row("numbered rows", int(row[1]), Passage(row[2], line))
    return list(rows.values()), [line for line in page.lines() if line.line not in rows]


def _bare_rows(page: Passage) -> Division:
    """Rows of items with no labels, from the first floor up. Every line among them is a floor."""
    lines = page.lines()
    floors = [index for index, line in enumerate(lines) if _is_row(line.text)]
    if not any(_sorts(lines[index].text)["item"] for index in floors):
        return [], lines
    rows = []
    for floor, line in enumerate(lines[floors[0] : floors[-1] + 1], 1):
        if not _ENTRY.search(line.text) and not _is_row(line.text):
            raise line.error("is this line an empty floor? Write '.' for one, or remove the line")
        if floor > 1 and _sorts(line.text)["elevator"]:
            raise line.error("cannot tell which row is the first floor: label them F1, F2, ...")
        if len(floors) == 1 and re.search(_GROUPS, line.text):
            raise line.error("is this one floor or several? Give each floor a line or a list")
        rows.append(Row("bare rows", floor, line))
    return rows, lines[: floors[0]] + lines[floors[-1] + 1 :]


def _end_of_list(text: str) -> int:
    """Where a sentence's items end: at a full stop, a blank line, or a line of other words.

    Items that are listed below their heading may have full stops or blank lines, but not both.
    """
    is_below = not re.match(r".*\w", text)
    closing = r"[.!].*\n\W*\n" if is_below else r"""["')]*[.!]|.*\n\W*\n"""
    end = 0
    for entry in _ENTRY.finditer(text):
        gap = text[end : entry.start()]
        line = entry[0] + text[entry.end() : entry.end() + 200].partition("\n")[0]
        is_other = "\n" in gap and (entry["unknown"] or not (names_item(line) or _is_row(line)))
        if is_other or (end and re.match(closing, gap)):
            break
        end = entry.end()
        if entry["nothing"] and not re.match(r"[^\n.]*\w", text[end:]):
            break
    return end + len(re.split(r"[(\[{]?\w|\n", text[end:], maxsplit=1)[0])


def _is_row(line: str) -> bool:
    """Whether a line holds nothing but items, or the mark of an empty floor."""
    sorts = set(_sorts(line)) - {"filler"}
    marks = re.sub(r"""[\s,;|"']+""", " ", re.sub(r"([(\[{]) ([)\]}])", r"\1\2", line)).split()
    return "unknown" not in sorts if sorts else bool(marks) and _EMPTY_MARKS.issuperset(marks)
