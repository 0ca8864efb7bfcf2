"""The fields of a request from the page, each checked before it is used."""

import json
from typing import Any, TypeVar

from symfold.boards.formats.reader import parse_boards_or_marks
from symfold.boards.model.board import Board
from symfold.boards.model.check import is_valid
from symfold.boards.model.marks import Marks
from symfold.text.errors import InputError

Field = TypeVar("Field")


class Fields:
    """A JSON object. A board travels as text, so that the library's own reader checks it."""

    def __init__(self, body: bytes) -> None:
        try:
            self._fields: dict[str, Any] = json.loads(body)
        except (ValueError, RecursionError) as error:
            raise InputError("the request is not JSON") from error
        if not isinstance(self._fields, dict):
            raise InputError("the request is not a JSON object")

    def get(self, name: str, kind: type[Field]) -> Field:
        value = self._fields.get(name)
        if not isinstance(value, kind):
            raise InputError(f"the request's `{name}` must be of type {kind.__name__}")
        return value

    def number(self, name: str, allowed: range) -> int:
        return _within(self._fields.get(name), allowed, name)

    def numbers(self, name: str, allowed: range) -> frozenset[int]:
        return frozenset(_within(number, allowed, name) for number in self.get(name, list))

    def board(self) -> Board | Marks:
        return page_boards(self.get("board", str))[0]

    def valid_board(self) -> Board:
        board = self.board()
        if isinstance(board, Marks):
            raise InputError("the board has open cells; Solve fills them")
        if not is_valid(board):
            raise InputError("the board is invalid; Repair mends it")
        return board


def page_boards(text: str) -> list[Board | Marks]:
    """The boards in a text that the page wrote, about which there is nothing to warn."""
    return parse_boards_or_marks(text, None, {"on_warning": lambda _: None})


def _within(number: object, allowed: range, name: str) -> int:
    if type(number) is not int or number not in allowed:
        limits = f"from {allowed.start} to {allowed.stop - 1}"
        raise InputError(f"the request's `{name}` takes whole numbers {limits}")
    return number
