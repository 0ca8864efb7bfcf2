"""The built-in puzzles: the TOML files in `puzzles/`."""

import re
from collections.abc import Sequence
from pathlib import Path

from symfold.text.errors import InputError
from symfold.text.escape import quoted
from symfold.transport.formats.puzzle import parse_puzzle
from symfold.transport.formats.tables import suggestion
from symfold.transport.puzzle import MAX_ITEMS, Puzzle

FOLDER = Path(__file__).with_name("puzzles")


def builtin_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def builtin_puzzle(
    name: str,
    *,
    size: int | None = None,
    capacity: int | None = None,
    times: Sequence[float] | None = None,
) -> Puzzle:
    """A built-in puzzle, such as "missionaries".

    `times` are those of the walkers in "bridge-and-torch", where `size` n means 1 to n.
    """
    return parse_puzzle(builtin_text(name, size, capacity, times), source=name)


def builtin_text(
    name: str,
    size: int | None = None,
    capacity: int | None = None,
    times: Sequence[float] | None = None,
) -> str:
    """A built-in puzzle's file, with the given settings written in."""
    if name not in builtin_names():
        hint = suggestion(name, builtin_names()) or f"; they are {', '.join(builtin_names())}"
        raise InputError(f"{quoted(name)} is not a built-in puzzle{hint}")
    if size is not None and size > MAX_ITEMS:
        raise InputError(f"more than the limit of {MAX_ITEMS:,} items", name)
    text = (FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    settings: dict[str, object] = {"size": size, "capacity": capacity}
    if times is not None or (size is not None and "\ntime = " in text):
        listed = [*range(1, (size or 0) + 1)] if times is None else [*times]
        if size not in (None, len(listed)):
            raise InputError(f"the size is {size}, but there are {len(listed)} times", name)
        settings |= {"size": None, "time": listed, "count": len(listed)}
    for key, value in settings.items():
        if value is not None:
            text, found = re.subn(rf"(?m)^{key} = .*", f"{key} = {value}", text)
            if not found:
                raise InputError(f"this puzzle has no {key} to set", name)
    return text
