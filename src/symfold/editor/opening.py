"""What the editor is started on: a file of boards, a shape, or the boards themselves."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from symfold.boards.formats.reader import Options, parse_boards_or_marks, shape_named
from symfold.boards.formats.writer import contents
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.marks import Marks
from symfold.boards.model.patterns import first_board
from symfold.boards.model.shape import Shape
from symfold.boards.pictures.files import drawable_boards
from symfold.boards.store import Store
from symfold.boards.store.shape_store import define
from symfold.editor.document import (
    BoardFile,
    Document,
    Snapshot,
    digest,
    is_contest_format,
    version_of,
)
from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError
from symfold.text.outputs import FilePath, is_same_file
from symfold.text.unpack import unpacked


def open_document(
    source: FilePath | Shape | Board | Marks | Iterable[Board | Marks],
    store: FilePath | None,
    options: Options,
) -> Document:
    """The arguments are those of `edit`."""
    if isinstance(source, Shape):
        return _of_shape(source, store, options)
    if not isinstance(source, str | os.PathLike):
        return _of_boards(drawable_boards(source))
    has_shape_option = options.get("format") or options.get("header") is not None
    names_shape_file = has_shape_option and not options.get("shape")
    if names_shape_file or (source != "-" and not os.path.exists(source)):
        return _of_shape(shape_named(source, options), store, options)
    if store is not None and is_same_file(source, store):
        raise InputError("this file is named twice; a store needs its own", os.fspath(store))
    version = version_of(Path(source))
    found = _boards_or_shape(source, options)
    if isinstance(found, Shape):
        return _of_shape(found, store, options)
    boards = drawable_boards(found)
    # Saved from 1, or as plain text under a compressed file's name, it would be misread next time.
    if version is None or options.get("zero_based") or _is_compressed(Path(source)):
        return _of_boards(boards)
    return BoardFile(source, Snapshot(boards, version), options)


def _is_compressed(path: Path) -> bool:
    data = path.read_bytes()
    return unpacked(data, len(data), None) != data


def _boards_or_shape(path: FilePath, options: Options) -> list[Board | Marks] | Shape:
    """A file is boards if it can be, and else a mask or a graph."""
    text = read_text(path)
    source = source_name(path)
    may_be_shape = os.path.isfile(path) and not options.get("shape")
    try:
        boards = parse_boards_or_marks(text, source, options)
    except InputError as error:
        shape = _shape_in(path, options) if may_be_shape else None
        if shape is None:
            raise
        if shape.nodes and all(len(node) == 1 and node.isdigit() for node in shape.nodes):
            cause = f"{error.cause}; if it is no board but a list of edges, give --format edges"
            raise InputError(cause, source, error.line) from None
        return shape
    is_doubtful = may_be_shape and _looks_like_edges(boards) and not is_contest_format(text)
    if is_doubtful and _shape_in(path, options):
        raise InputError(
            "this may be a list of edges or a board of two columns; "
            f"give --format edges or --shape {boards[0].shape.name}",
            source,
        )
    return boards


def _shape_in(path: FilePath, options: Options) -> Shape | None:
    with suppress(InputError):
        return shape_named(Path(path), options)
    return None


def _looks_like_edges(boards: list[Board | Marks]) -> bool:
    """Whether they are two columns of numbers that make no valid board."""
    first = boards[0]
    is_two_columns = len(boards) == 1 and first.shape.kind == "square" and first.shape.width == 2
    return is_two_columns and isinstance(first, Board) and not is_valid(first)


def _of_shape(shape: Shape, store: FilePath | None, options: Options) -> Document:
    shape = shape.with_rules(
        wrap=options.get("wrap", False),
        max_value=options.get("max_value"),
        weights=options.get("weights"),
    )
    best = None
    if store is not None:
        with Store(store) as opened:
            best = opened.best(shape)
    board = best or first_board(shape, np.random.default_rng(0))
    return Document(digest(define(shape)), Snapshot([board]))


def _of_boards(boards: list[Board | Marks]) -> Document:
    key = digest([(define(board.shape), contents(board)) for board in boards])
    return Document(key, Snapshot(boards))
