"""The variants of a cycle. A stored board is tagged with the names of those tried on it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from types import MappingProxyType

from symfold.boards.drag.layout import MAX_PASSES
from symfold.boards.model.board import Board
from symfold.text.errors import InputError
from symfold.text.escape import quoted


@dataclass(frozen=True)
class Technique:
    """One way to reduce a board and drag it. The defaults are Dobrichev's plain cycle.

    Attributes:
        depth: Roots lie within this many rings of the border. None allows all.
        highest_root: A root holds a value from 1 to this, which is at most 4.
        near_penalty: Roots lie within two steps of a cell that wastes an edge.
        sole: A cell depends on a lower neighbour only if no other neighbour holds that value.
            Otherwise it depends on all its lower neighbours.
        shuffles: The random exchanges tried around the root before the reduction.
        scatter: A value is dragged to a random cell that lies the pass's way, not the farthest.
        patience: This many passes in a row with no gain end the dragging, repeat or not.
        local: Passes look only at cells within two steps of a change. That is far quicker on a
            large board, and still spreads as far as the exchanges reach.
        clear: In place of the reduction, clear the cells within this many steps of the root, 1 or
            2, and refill them by exhaustive search.
        stirs: The random exchanges tried around every cell that wastes an edge, before any root
            is taken. This shuffles the whole board.
        max_roots: A batch tries at most this many roots of a board, drawn at random.
        drift: Before that, a batch runs cycles one after another, each from the last result that
            reached the batch's score. So it crosses many boards without storing them. This is how
            long, in cells examined for each unit of the order.

    Raises:
        InputError: A value is out of its range.
    """

    depth: int | None = None
    highest_root: int = 1
    near_penalty: bool = False
    sole: bool = True
    shuffles: int = 0
    scatter: bool = False
    patience: int = MAX_PASSES
    local: bool = False
    clear: int | None = None
    stirs: int = 0
    max_roots: int | None = None
    drift: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.highest_root <= 4:
            raise InputError(f"a root's highest value is from 1 to 4, not {self.highest_root}")
        if self.depth is not None and self.depth < 1:
            raise InputError(f"the roots' depth must be 1 or more, not {self.depth}")
        if min(self.shuffles, self.stirs, self.drift) < 0 or self.patience < 1:
            raise InputError("shuffles, stirs and drift must be 0 or more, and patience 1 or more")
        if self.max_roots is not None and self.max_roots < 1:
            raise InputError(f"max_roots must be 1 or more, not {self.max_roots}")
        if self.clear not in (None, 1, 2):
            raise InputError(f"a technique clears within 1 or 2 steps, not {self.clear}")


Reduction = Callable[[Board], Iterable[Board]]
Choice = str | Technique | Reduction
Techniques = Iterable[Choice] | Mapping[str, Choice]
Tagged = dict[str, Technique | Reduction]

PLAIN = Technique()
_SHORT_CYCLE = Technique(highest_root=4, near_penalty=True, scatter=True, patience=1, local=True)
TECHNIQUES: Mapping[str, Technique] = MappingProxyType(
    {
        "plain": Technique(local=True),
        "border": Technique(depth=3, local=True),
        "wide": Technique(near_penalty=True, highest_root=4, sole=False, local=True),
        "shuffled": Technique(near_penalty=True, highest_root=2, shuffles=12, local=True),
        "stirred": replace(_SHORT_CYCLE, shuffles=20, stirs=100, max_roots=200),
        "drifting": replace(_SHORT_CYCLE, shuffles=30, drift=25_000, max_roots=10),
        "whole": PLAIN,
        "cleared": Technique(near_penalty=True, clear=1, local=True),
    }
)
USUAL = ("shuffled", "border", "wide", "plain")

# In a walk each cycle begins where the last one ended.
WALK = Technique(
    highest_root=4, near_penalty=True, shuffles=16, scatter=True, patience=1, local=True
)

# What else can be credited with a gain, or has a tag.
_RESERVED = ("start", "race", "walk", "windows")


def drift_of(technique: Technique | Reduction) -> int:
    return technique.drift if isinstance(technique, Technique) else 0


def tagged(techniques: Techniques | Choice) -> Tagged:
    """Each of the techniques that a caller chose, under its tag."""
    if isinstance(techniques, str) or not isinstance(techniques, Iterable):
        techniques = [techniques]
    if isinstance(techniques, Mapping):
        pairs = [(tag, _resolved(choice)) for tag, choice in techniques.items()]
    else:
        pairs = [(_tag_of(each), each) for each in map(_resolved, techniques)]
    if not pairs:
        raise InputError("choose at least one technique")
    result: Tagged = {}
    for tag, technique in pairs:
        if not isinstance(tag, str) or not tag:
            raise InputError(f"a technique's tag must be a text, not {tag!r}")
        is_taken = tag in _RESERVED or TECHNIQUES.get(tag, technique) != technique
        if is_taken or result.setdefault(tag, technique) != technique:
            remedy = 'name yours in a dict, such as {"mine": ...}'
            raise InputError(f"the tag {quoted(tag)} belongs to another technique; {remedy}")
    return result


def _resolved(choice: Choice) -> Technique | Reduction:
    if isinstance(choice, str):
        if choice not in TECHNIQUES:
            names = ", ".join(TECHNIQUES)
            raise InputError(f"no technique is named {quoted(choice)}; choose from {names}")
        return TECHNIQUES[choice]
    if not isinstance(choice, Technique) and not callable(choice):
        kind = type(choice).__name__
        raise InputError(f"a technique is a name, a Technique or a function, not {kind}")
    return choice


def _tag_of(technique: Technique | Reduction) -> str:
    """A function's name, a built-in technique's name, or the settings that are not the default."""
    if not isinstance(technique, Technique):
        name: str = getattr(technique, "__name__", "")
        if not name.isidentifier():
            raise InputError('a function with no name needs a tag: give a dict, {"mine": ...}')
        return name
    for name, built_in in TECHNIQUES.items():
        if technique == built_in:
            return name
    settings = ((field, getattr(technique, field.name)) for field in fields(technique))
    return " ".join(f"{field.name}={value}" for field, value in settings if value != field.default)
