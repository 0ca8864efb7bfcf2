"""What mail, logs, forums and source code put around rows, taken off without moving a line."""

import re

_TIME = r"\[?(?:[0-9-]{10}[ T])?[0-9]{2}:[0-9]{2}:[0-9]{2}[0-9.,Z]*+\]?"
_NUMBER = r"(?:(?:row|line|r) ?[0-9]{1,4}[.:)=,;\t]|[0-9]{1,4}(?::|\)(?![,;])|\.(?! +[0-9]+\.)))"
_LABEL = re.compile(
    rf"""^(?:\ *+(?:
        [>\u2022\u25e6\u25aa\u2023]  # a bullet, or a quotation in mail
        | (?:[-+] | {_TIME} | \[?(?:info|debug)\]?:?)(?=[ \t])
        | (?=[a-z])(?-x:{_NUMBER}) | (?-x:{_NUMBER})(?=[ \t]++[^\s,;)\]])
    )\t?){{1,8}}""",
    re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)
_TAG = re.compile(r"\[/?(?:code|pre|quote|tt|b)\]|</?(?:code|pre|tt|b|p|br) ?/?>", re.IGNORECASE)
_SUBSCRIPT = re.compile(  # also a number or two in parentheses that end a sentence
    r"(?<=[^\W\d])(?:\[[0-9]++\]|\([0-9]++\)(?!,)| \([0-9]++(?:, ?[0-9]++)?\)$)++", re.MULTILINE
)
_REMARK = re.compile(r"(?:<-|\u2190|(?:#|//) ?[^\W\d]{2}(?![A-Z/0]*+[!?])).*")
_EMPHASIS = re.compile(
    r"^[ \t]*+\*(?=[ \t])|^[ \t]*+\*++$|(?<!\*)\*++(?=[0-9])|(?<=[0-9])\*++", re.M
)
_BOXED_CELLS = re.compile(r"^(?:[ \t]*+\[ ?[0-9?*]++ ?\])++[ \t]*+$", re.MULTILINE)


def undecorated(text: str, *, stars_are_cells: bool) -> str:
    """The text with no labels, tags, subscripts, stars for bold type, or boxes such as `[2][1]`."""
    if "*" in text and not stars_are_cells:
        text = _EMPHASIS.sub(" ", text)
    for pattern in (_TAG, _LABEL, _REMARK, _SUBSCRIPT):
        text = pattern.sub("", text)
    if "[" in text and any(row.count("[") > 1 for row in _BOXED_CELLS.findall(text)):
        text = _BOXED_CELLS.sub(lambda row: re.sub(r"[\[\]]", " ", row[0]), text)
    return text
