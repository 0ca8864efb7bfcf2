"""Every example of the README and the docs runs, and gives the output that it shows."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest
from manual import examples, exit_code, is_shown

import symfold as library
from symfold.cli.main import symfold as root

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LONG_SEARCHES = (["board", "solve"], ["board", "contest"])


def commands(group=root, path=()):
    yield path
    if isinstance(group, click.Group):
        context = click.Context(group)
        for name in group.list_commands(context):
            yield from commands(group.get_command(context, name), (*path, name))


def with_time(arguments, seconds):
    if "--time" not in arguments:
        return [*arguments, "--time", seconds]
    place = arguments.index("--time") + 1
    return [*arguments[:place], seconds, *arguments[place + 1 :]]


def run_command(example, symfold):
    """The output and the standard error of `symfold ...`, perhaps with `> FILE`, or `cat FILE`."""
    program, *arguments = shlex.split(example.source, comments=True)
    if program == "cat":
        return "".join(Path(name).read_text() for name in arguments), ""
    assert program == "symfold", "other programs belong in a `sh` block, which is not run"
    target = None
    if ">" in arguments:
        *arguments, _, target = arguments
    if arguments[:2] in LONG_SEARCHES and not example.shown:
        arguments = with_time(arguments, "1")
    code, out, err = symfold(*arguments)
    assert code == exit_code(example.source), f"{example.source}\n{err}"
    if target:
        Path(target).write_text(out)
        return "", err
    return out, err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, symfold, capsys):
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    names = {}
    for example in examples(page.read_text()):
        if example.language == "python":
            exec(example.source, names)
            out, err = capsys.readouterr()
        else:
            out, err = run_command(example, symfold)
        assert is_shown(example.shown, out, err), f"{example.source}\ngave\n{err}{out}"


@pytest.mark.parametrize(
    ("shown", "is_right"),
    [
        ("7 trips in 0.4 s\nup\ndown", True),
        ("read a.txt\n7 trips in 12 s\n...", True),
        ("7 trips...\n...\nup\n...\ndown\n...", True),
        ("9 trips in 0.4 s\n...", False),
        ("7 trips in 0.4 s\nup", False),
        ("read b.txt\n...", False),
        ("...\ndown\nup", False),
    ],
)
def test_shown_output_is_compared(shown, is_right):
    assert is_shown(shown, "7 trips in 1.5 s\nup\ndown\n", "read a.txt\nbusy\n") == is_right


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
