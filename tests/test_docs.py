"""Every `console` and `python` block of the README and the docs runs, with a short budget."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import symfold as library
from symfold.cli.main import symfold as root

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LONG_SEARCHES = (["board", "solve"], ["board", "contest"])


def commands(group=root, path=()):
    yield path
    if isinstance(group, click.Group):
        context = click.Context(group)
        for name in group.list_commands(context):
            yield from commands(group.get_command(context, name), (*path, name))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, symfold):
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    names = {}
    for language, block in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(block, names)
            continue
        for line in re.findall(r"^\$ symfold (.*)", block.replace("\\\n", ""), re.MULTILINE):
            arguments = shlex.split(line, comments=True)
            if arguments[:2] in LONG_SEARCHES:
                arguments += ["--time", "1"]
            outcome = symfold(*arguments)
            assert outcome.code == 0, f"{line}\n{outcome.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_command_has_help_with_an_example(path, symfold):
    code, out, _ = symfold(*path, "--help")
    assert code == 0
    assert re.search(rf"Examples?:\s+symfold {' '.join(path)}", out)


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text()
    for name in library.__all__:
        assert getattr(library, name) is not None
        assert f"`{name}" in manual
