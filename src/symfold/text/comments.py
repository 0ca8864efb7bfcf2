"""Comments, set apart from the rest of a text without moving a line."""

import re
from typing import NamedTuple

_ANY_MARK = re.compile(r"[#/%!]|--|[Rr][Ee][Mm]\s|^\W*;")  # a quick way past most lines
_LINE_MARK = r"""(?ix)[\s>"']*(?:
    \#(?!N/A|NAME\?|[A-Z/0]{3,5}!)\#*  # and not a spreadsheet's error, such as #REF!
    | //+[!/]? | %+ | --(?=\s*[^\W\d]|\ \d) | !(?=\ ) | rem\s
    | ;+(?![^;]*;|\s*[(\[{0-9])  # otherwise a semicolon separates cells or rows
)"""
_REMARK_MARK = r"\s(?:#|//)"
_BLOCK_MARK = re.compile(r"/\*(?=[\s*]|\w\w)|<!--")
_BLOCK_END = {"/*": "*/", "<!--": "-->"}


class Comments(NamedTuple):
    """Three texts, in each of which every line keeps the number that it has in the file."""

    live: str  # what is no comment
    commented: str  # whole lines that are commented out, without their marks
    remarks: str  # comments that follow something else on their line, without their marks


def split_comments(text: str) -> Comments:
    """Set apart the comments of any common language.

    A mark in the middle of a line counts only after a space, so that `1#2` and `C#` stay live.
    A block that is never closed stays live too.
    """
    outside, inside = _split_blocks(text)
    live = outside.split("\n")
    commented = [""] * len(live)
    remarks = [""] * len(live)
    for index, (line, block) in enumerate(zip(live, inside.split("\n"), strict=True)):
        if not block and not _ANY_MARK.search(line):
            continue
        mark = re.match(_LINE_MARK, line)
        if mark:
            line = line[mark.end() :].lstrip()
        content, *remark = re.split(_REMARK_MARK, line, maxsplit=1)
        if mark:
            live[index] = ""
            commented[index] = content
        elif content.strip():
            live[index] = content
            remark.append(block)
        else:
            live[index] = content
            commented[index] = block
        remarks[index] = " ".join(remark).strip()
    return Comments("\n".join(live), "\n".join(commented), "\n".join(remarks))


def _split_blocks(text: str) -> tuple[str, str]:
    """The text outside `/* */` and `<!-- -->`, and the text inside, each on its own lines."""
    outside = []
    inside = []
    position = 0
    while opening := _BLOCK_MARK.search(text, position):
        closing = _BLOCK_END[opening[0]]
        end = text.find(closing, opening.end())
        if end < 0:
            break
        before = text[position : opening.start()]
        block = text[opening.end() : end]
        outside += [before, " ", "\n" * block.count("\n")]
        inside += ["\n" * before.count("\n"), " ", block]
        position = end + len(closing)
    outside.append(text[position:])
    inside.append("\n" * text.count("\n", position))
    return "".join(outside), "".join(inside)
