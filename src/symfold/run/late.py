"""Public names that are imported on first use, since NumPy and Numba are slow to load."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any


def late_names(
    package: str, names_by_module: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A package's `__getattr__`, `__dir__` and `__all__`, for these names in its modules."""
    module_of = {name: module for module, names in names_by_module.items() for name in names}

    def attribute(name: str) -> Any:
        if name not in module_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{package}.{module_of[name]}"), name)

    return attribute, lambda: sorted(module_of), sorted(module_of)
