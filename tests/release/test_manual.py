"""The examples of the release's manual run unchanged.

Those that still stand in the manual are left to `test_docs.py`, which runs them.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from release.record import BLOCK, load

ROOT = Path(__file__).parents[2]
PINS = load("manual")
LONG_SEARCHES = (["board", "solve"], ["board", "contest"])


def examples(blocks, language):
    """Each Python block, or each command line."""
    texts = [text for kind, text in blocks if kind == language]
    if language == "python":
        return texts
    return re.findall(r"^\$ symfold (.*)", "".join(texts).replace("\\\n", ""), re.MULTILINE)


def still_stands(example, language):
    """Whether today's manual has the example, and the files that it reads are the same."""
    for name, text in PINS["files"].items():
        file = ROOT / name
        if name in example and not (file.exists() and file.read_text() == text):
            return False
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    return any(example in examples(BLOCK.findall(page.read_text()), language) for page in pages)


def own_files(line):
    """The files that a command line may have written, or needs an earlier one to write."""
    return set(re.findall(r"(?<= )\w+\.[a-z]+\b", line))


def lines_to_run(lines):
    """The lines that have left the manual, and the earlier ones that make their files."""
    chosen = []
    needed = set()
    for line in reversed(lines):
        if own_files(line) & needed or not still_stands(line, "console"):
            chosen.insert(0, line)
            needed |= own_files(line)
    return chosen


@pytest.mark.usefixtures("release_files")
@pytest.mark.parametrize("page", PINS["pages"])
def test_the_examples_of_a_page_run(page, symfold):
    lines = lines_to_run(examples(PINS["pages"][page], "console"))
    programs = examples(PINS["pages"][page], "python")
    while programs and still_stands(programs[-1], "python"):
        programs.pop()  # the earlier ones stay, since a block may use their names
    if not lines and not programs:
        pytest.skip("they all stand in the manual")
    shutil.copytree("examples", ".", dirs_exist_ok=True)
    for line in lines:
        arguments = shlex.split(line, comments=True)
        if arguments[:2] in LONG_SEARCHES:
            arguments += ["--time", "0.5"]
        code, _, err = symfold(*arguments)
        assert code == 0, f"{line}\n{err}"
    names = {}
    for program in programs:
        exec(program, names)
