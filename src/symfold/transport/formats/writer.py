"""Writing a puzzle or a layout: as sentences, TOML, JSON or PDDL."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import tomli_w

from symfold.text.atomic import write_atomically
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath, require_output
from symfold.transport.formats.layout import parse_layout
from symfold.transport.formats.layout_sentences import layout_sentences
from symfold.transport.formats.pddl import as_pddl
from symfold.transport.formats.puzzle import parse_puzzle
from symfold.transport.formats.puzzle_sentences import as_sentences
from symfold.transport.formats.tables import tables_of
from symfold.transport.model.layout import Layout
from symfold.transport.model.puzzle import Puzzle, ignore_warning

_FORMATS = ("txt", "toml", "json", "pddl")


def puzzle_text(puzzle: Layout | Puzzle, format: str = "txt") -> str:
    """The text of a puzzle or a layout, which `parse_puzzle` or `parse_layout` reads back.

    Args:
        puzzle: A crossing puzzle or an elevator layout.
        format: "txt" for sentences, "toml" or "json".

    Returns:
        The text. It has been read back, and gave the same puzzle.

    Raises:
        InputError: There is no such format, the puzzle has a `Custom` rule, or the format cannot
            hold one of its names or numbers.
    """
    if format == "toml":
        text = tomli_w.dumps(tables_of(puzzle))
    elif format == "json":
        text = json.dumps(tables_of(puzzle), ensure_ascii=False, indent=2) + "\n"
    elif format != "txt":
        raise InputError(f"a puzzle's text is txt, toml or json, not {format!r}")
    elif isinstance(puzzle, Layout):
        text = layout_sentences(puzzle)
    else:
        text = as_sentences(tables_of(puzzle))
    try:
        if isinstance(puzzle, Layout):
            is_same = parse_layout(text, on_warning=ignore_warning) == puzzle
        else:
            is_same = tables_of(parse_puzzle(text, on_warning=ignore_warning)) == tables_of(puzzle)
    except InputError as error:
        raise InputError(f"as {format}, this puzzle would not read back: {error.cause}") from None
    if not is_same:
        raise InputError(f"as {format}, a name would read back as another; try another format")
    return text


def write_puzzle(
    puzzle: Layout | Puzzle, path: FilePath, *, sparing: Sequence[FilePath | None] = ()
) -> list[Path]:
    """Save a puzzle or a layout, in the format that the file's suffix names.

    Args:
        puzzle: A crossing puzzle or an elevator layout.
        path: A name that ends in .txt (sentences), .toml, .json or .pddl. The domain of NAME.pddl
            goes beside it, as NAME-domain.pddl.
        sparing: Files that must not be overwritten, such as the puzzle's source.

    Returns:
        The files that were written.

    Raises:
        InputError: A file cannot be written, or the format cannot hold the puzzle.
    """
    paths = [Path(path)]
    format = paths[0].suffix[1:].lower()
    if format not in _FORMATS:
        raise InputError("a puzzle's name must end in .txt, .toml, .json or .pddl", os.fspath(path))
    if format == "pddl":
        paths.append(paths[0].with_name(f"{paths[0].stem}-domain.pddl"))
    for each in paths:
        require_output(each, sparing)
    texts = as_pddl(puzzle)[::-1] if format == "pddl" else (puzzle_text(puzzle, format),)
    for each, text in zip(paths, texts, strict=True):
        write_atomically(each, text)
    return paths
