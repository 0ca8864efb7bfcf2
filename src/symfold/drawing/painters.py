"""How boards and plans draw themselves, although the code that draws them lies above them."""

import importlib
from types import ModuleType
from typing import Literal

Family = Literal["boards", "transport"]

_MODULES: dict[Family, str] = {}


def register_painter(family: Family, module: str) -> None:
    """Name the module that draws a family's objects. It is imported when the first is drawn."""
    _MODULES[family] = module


def painter(family: Family) -> ModuleType:
    """The module with the family's `as_svg(subject)` and `draw(subject, path)`."""
    return importlib.import_module(_MODULES[family])
