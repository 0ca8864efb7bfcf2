"""The examples of a page of the manual, and whether a run gives the output that they show.

In a `console` block, the lines below a command are its output. Below a `python` block, an `output`
block is what it prints. An example that shows nothing only has to succeed. In what is shown:

- `...` stands for any text, also for several lines or none;
- a time in seconds, such as `1.2 s`, stands for any time;
- a line of standard error is compared if it is shown, and may be left out.

A command that must fail ends in a comment such as `# exits with 1`.
"""

import doctest
import re
from typing import NamedTuple

BLOCK = re.compile(
    r"^```(console|python)\n(.*?)^```\n(?:\s*```output\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
SECONDS = re.compile(r"\d[\d.]* s\b")


class Example(NamedTuple):
    language: str
    source: str
    shown: str


def examples(page):
    for language, block, printed in BLOCK.findall(page):
        if language == "python":
            yield Example(language, block, printed)
            continue
        for line, shown in COMMAND.findall(block.replace("\\\n", "")):
            yield Example(language, line, shown)


def exit_code(command):
    stated = re.search(r"# exits with (\d+)", command)
    return int(stated[1]) if stated else 0


def is_shown(shown, out, err=""):
    if not shown.strip():
        return True
    lines = [
        line
        for line in shown.splitlines()
        if line.strip() == "..." or not _is_among(line, err) or _is_among(line, out)
    ]
    return _matches("\n".join(lines), out)


def _is_among(line, text):
    return any(_matches(line, other) for other in text.splitlines())


def _matches(shown, text):
    return doctest.OutputChecker().check_output(_plain(shown), _plain(text), doctest.ELLIPSIS)


def _plain(text):
    lines = SECONDS.sub("0 s", text).strip().splitlines()
    return re.sub(r"\n?^ *\.\.\.$\n?", "...", "\n".join(map(str.rstrip, lines)), flags=re.MULTILINE)
