"""The built-in puzzles, which are the TOML files in `puzzles/`, and puzzles by name or file."""

import json
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from string import ascii_uppercase

from symfold.text.decode import read_text, source_name
from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.text.notices import OnWarning, warn
from symfold.transport.formats.names import suggestion
from symfold.transport.formats.puzzle import parse_puzzle
from symfold.transport.model.puzzle import MAX_ITEMS, Puzzle, ignore_warning

FOLDER = Path(__file__).with_name("puzzles")

PuzzleMaker = Callable[[int | None, int | None], Puzzle]  # from a size and a capacity


@dataclass(frozen=True)
class Builtin:
    """A built-in puzzle's name and title, and whether it takes a size."""

    name: str
    title: str
    scales: bool

    def to_dict(self) -> dict[str, object]:
        """What `--list --json` prints."""
        return asdict(self)


def list_puzzles() -> list[Builtin]:
    """List the built-in puzzles.

    Returns:
        One entry for each, in the order of their names.
    """
    listed = []
    for name in builtin_names():
        scales = re.search(r"(?m)^(size|time) = ", builtin_text(name)) is not None
        listed.append(Builtin(name, builtin_puzzle(name).title, scales))
    return listed


def builtin_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def builtin_puzzle(
    name: str,
    *,
    size: int | None = None,
    capacity: int | None = None,
    times: Sequence[float] | None = None,
) -> Puzzle:
    """A built-in puzzle.

    Args:
        name: One of the names in `list_puzzles`, such as "missionaries".
        size: How many of each there are. In "bridge-and-torch", n means the times 1 to n.
        capacity: The most items on board.
        times: The walkers' times, in "bridge-and-torch".

    Returns:
        The puzzle.

    Raises:
        InputError: There is no such puzzle, or it does not take one of the settings.
    """
    text = builtin_text(name, size, capacity, times)
    return parse_puzzle(text, source=name, on_warning=ignore_warning)


def builtin_text(
    name: str,
    size: int | None = None,
    capacity: int | None = None,
    times: Sequence[float] | None = None,
) -> str:
    """A built-in puzzle as TOML, to edit.

    Args:
        name: As for `builtin_puzzle`.
        size: As for `builtin_puzzle`.
        capacity: As for `builtin_puzzle`.
        times: As for `builtin_puzzle`.

    Returns:
        The puzzle's file, with those settings written in.

    Raises:
        InputError: There is no such puzzle, or it does not take one of the settings.
    """
    name = name.lower()
    if name not in builtin_names():
        hint = suggestion(name, builtin_names()) or f"; they are {', '.join(builtin_names())}"
        raise InputError(f"{quoted(name)} is not a built-in puzzle{hint}")
    if size is not None and size > MAX_ITEMS:
        raise InputError(f"more than the limit of {MAX_ITEMS:,} items", name)
    text = (FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    if times is None and size is not None and "\ntime = " in text:
        times = range(1, size + 1)
    settings: dict[str, object] = {"size": size, "capacity": capacity}
    if times is not None:
        if size not in (None, len(times)):
            raise InputError(f"the size is {size}, but there are {len(times)} times", name)
        settings |= {"size": None, "time": f"[{', '.join(map(str, times))}]", "count": len(times)}
        letters = json.dumps([*ascii_uppercase[: len(times)]])
        has_letters = len(times) <= ascii_uppercase.index("P")  # which is the kind's own letter
        text = re.sub(r', \["A", .*\]\]', f", {letters}]" if has_letters else "]", text)
    for key, value in settings.items():
        if value is not None:
            text, found = re.subn(rf"(?m)^{key} = .*", f"{key} = {value}", text)
            if not found:
                raise InputError(f"this puzzle has no {key} to set", name)
    return text


def load_puzzle(
    name: str | os.PathLike[str],
    *,
    size: int | None = None,
    capacity: int | None = None,
    times: Sequence[float] | None = None,
    on_warning: OnWarning | None = None,
) -> Puzzle:
    """A built-in puzzle or a TOML file, as the command line takes them.

    Args:
        name: A built-in name, a file, or "-" for standard input. A built-in name wins over a file
            of the same name, which ./NAME still reaches.
        size: Replaces the puzzle's size.
        capacity: Replaces the vehicle's capacity.
        times: As for `builtin_puzzle`.
        on_warning: As for `read_puzzle`.

    Returns:
        The puzzle.

    Raises:
        InputError: There is no such puzzle, it cannot be read, or it does not take a setting.
    """
    return puzzle_maker(name, times, on_warning)(size, capacity)


def puzzle_maker(
    source: str | os.PathLike[str] | Callable[[int], Puzzle],
    times: Sequence[float] | None,
    on_warning: OnWarning | None,
) -> PuzzleMaker:
    """The source's puzzle at any size and capacity. A file is read only once."""
    if isinstance(source, str) and not _is_file(source):
        return lambda size, most: builtin_puzzle(source, size=size, capacity=most, times=times)
    if times is not None:
        raise InputError("--times is for built-in puzzles; give the items their times instead")
    if callable(source):
        return lambda size, capacity: _made_by(source, size, capacity)
    text = read_text(source)
    name = source_name(source)
    given: set[str] = set()

    def warn_once(message: str) -> None:
        if message not in given:
            given.add(message)
            warn(message, on_warning)

    return lambda size, capacity: parse_puzzle(
        text, source=name, size=size, capacity=capacity, on_warning=warn_once
    )


def _made_by(function: Callable[[int], Puzzle], size: int | None, capacity: int | None) -> Puzzle:
    if size is None:
        raise InputError("a function that makes puzzles needs their sizes")
    puzzle = function(size)
    return replace(puzzle, capacity=capacity or puzzle.capacity, on_warning=ignore_warning)


def _is_file(name: str) -> bool:
    is_word = re.fullmatch(r"\w[\w -]*", name)
    return name.lower() not in builtin_names() and (os.path.exists(name) or not is_word)
