"""Nested lists, as JSON and most programming languages write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from symfold.transport.formats.page import Page

MAX_DEPTH = 20

# A bracket whose first entry, after a key or a name such as `set`, is in brackets too.
NESTED = re.compile(r"""[(\[{]\s*+(?:[\w"' ]{1,30}[:=]\s*+)?[\w.!]{0,30}+[(\[{]""")
SIDE_BY_SIDE = re.compile(r"[)\]}][\s,;]*+[(\[{]")
_CONSTRUCTOR = re.compile(r"(?:frozenset|set|list|tuple|vec!|array)$")
_TOKEN = re.compile(r"""(?<!\w)(["'])(?:(?!\1)[^\\\n]|\\.){0,200}+\1|[()\[\]{}]""")
_CLOSER = {"(": ")", "[": "]", "{": "}"}


@dataclass
class Group:
    """A pair of brackets: where it starts and stops on the page, and the groups inside it."""

    start: int
    stop: int = 0
    children: list["Group"] = field(default_factory=list)


def groups(page: Page, start: int) -> Iterator[Group]:
    """The outermost groups in a stretch of the page. One that is never closed is an error."""
    stack: list[Group] = []
    for token in _TOKEN.finditer(page.text, start):
        if token[0] in _CLOSER:
            stack.append(Group(token.start()))
            if len(stack) > MAX_DEPTH:
                raise page.error(f"nested too deeply: the limit is {MAX_DEPTH}", token.start())
        elif stack and token[0] == _CLOSER[page.text[stack[-1].start]]:
            group = stack.pop()
            group.stop = token.end()
            if stack:
                stack[-1].children.append(group)
            else:
                yield group
    if stack:
        raise page.error(f"'{page.text[stack[-1].start]}' is never closed", stack[-1].start)


def require_closed(page: Page, start: int, stop: int) -> None:
    """Refuse an unmatched bracket in a stretch of the page, or in the rest of its paragraph."""
    text = page.text[:stop] + page.text[stop:].partition("\n\n")[0]
    list(groups(page.with_text(text.replace(":(", "  ")), start))  # a sad face opens nothing
    if text.count("]") > text.count("["):
        raise page.error("']' closes no list", text.rindex("]"))


def nested_list(page: Page) -> Group | None:
    """The first list of lists on the page, taken out of any call or object that wraps it."""
    if not (found := NESTED.search(page.text)):
        return None
    group = next(groups(page, found.start()))
    while len(group.children) == 1 and page.text[group.start] != "[":
        group = group.children[0]
    return group if group.children else None


def entries(page: Page, outer: Group) -> Iterator[tuple[str, Group]]:
    """Each inner list, with the words of its key if it has one."""
    position = outer.start
    for child in outer.children:
        key = _CONSTRUCTOR.sub("", page.text[position : child.start])
        yield " ".join(re.findall(r"\w+", key)), child
        position = child.stop
    if loose := re.search(r"\w", page.text[position : outer.stop]):
        raise page.error("this entry needs brackets of its own", position + loose.start())
