"""Comment marks, bullets and labels, taken off without moving a line."""

import re

_MARK = r"(?:#+|//+|%+|--(?= )|;+(?= )|!(?= )|rem(?= ))"
_COMMENT_LINE = re.compile(rf"^[ \t]*+{_MARK}(.*)", re.M | re.I)
_COMMENT = re.compile(rf"^[ \t]*+(?!;[ \t]*+[(\[{{0-9;]){_MARK}.*", re.M | re.I)
_REMARK = re.compile(r"(?:#|//|<-|\u2190).*")
_SPREADSHEET_ERROR = re.compile(r"#(?=(?:DIV/0|REF|VALUE|NUM|NULL)!|N/A|NAME\?)")
_EMPHASIS = re.compile(r"^[ \t]*+\*(?=[ \t])|^[ \t*]++$|(?<!\*)\*++(?=[0-9])|(?<=[0-9])\*++", re.M)
_BLOCK_ENDS = {"/*": "*/", "<!--": "-->"}
_BLOCK_MARK = re.compile(r"/\*(?=[\s*]|\w\w)|<!--")
_TAG = re.compile(r"\[/?(?:code|pre|quote|tt|b)\]|</?(?:code|pre|tt|b|p|br) ?/?>", re.I)
_TIME = r"\[?(?:[0-9-]{10}[ T])?[0-9]{2}:[0-9]{2}:[0-9]{2}[0-9.,Z]*+\]?"
_LEVEL = r"\[?(?:info|debug)\]?:?"
_NUMBER = r"(?:(?:row|line|r) ?[0-9]{1,4}[.:)=,;\t]|[0-9]{1,4}(?::|\)|\.(?! +[0-9]+\.)))"
_BULLET = r"[>\u2022\u25e6\u25aa\u2023]"
_LABEL = re.compile(
    rf"^(?: *+(?:{_BULLET}|(?:[-+]|{_TIME}|{_LEVEL})(?=[ \t])"
    rf"|(?=[a-z]){_NUMBER}|{_NUMBER}(?=[ \t]++[^\s,;)\]]))\t?){{1,8}}",
    re.M | re.I,
)
_BOXED_CELLS = re.compile(r"^(?:[ \t]*+\[ ?[0-9?*]++ ?\])++[ \t]*+$", re.M)
_ROW_WITH_HASHES = re.compile(r"^(?=.*#)[#0-9?*x \t,;|()\[\].]++$", re.M)


def without_comments(text: str) -> str:
    text = _without_blocks(_SPREADSHEET_ERROR.sub("", text))
    return _REMARK.sub("", _COMMENT.sub("", text))


def uncommented(text: str) -> str:
    """The text with what its comments hold laid bare."""
    text = re.sub(r"/\*+|(?<!\*)\*++/|<!--|-->", " ", text)
    return _COMMENT_LINE.sub(r"\1", text)


def without_labels(text: str) -> str:
    """No bullets, quotation marks of e-mail, row numbers, log prefixes or forum tags."""
    return _LABEL.sub("", _TAG.sub("", text))


def without_boxes(text: str) -> str:
    """In rows such as `[2][1][2]`, brackets enclose cells and not rows."""
    if not any(row.count("[") > 1 for row in _BOXED_CELLS.findall(text)):
        return text
    return _BOXED_CELLS.sub(lambda row: row[0].replace("[", " ").replace("]", " "), text)


def without_stars(text: str) -> str:
    """No stars that are bullets, rules or bold type."""
    return _EMPHASIS.sub(" ", text) if "*" in text else text


def hashes_as_blocked(text: str) -> str:
    """On a masked shape, `#` among cells is a blocked cell and starts no comment."""
    return _ROW_WITH_HASHES.sub(lambda row: row[0].replace("#", "x"), text)


def _without_blocks(text: str) -> str:
    kept, position = [], 0
    while opening := _BLOCK_MARK.search(text, position):
        closing = _BLOCK_ENDS[opening[0]]
        end = text.find(closing, opening.end())
        if end < 0:
            break
        kept += [text[position : opening.start()], "\n" * text.count("\n", opening.start(), end)]
        position = end + len(closing)
    return "".join(kept) + text[position:]
