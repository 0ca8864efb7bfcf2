"""The decorator behind every Numba kernel. Importing this module imports Numba, which is slow."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk where that is possible.

    The cache notices changes to the kernel's own file only: keep its helpers in that file.
    """
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:  # neither the install nor the home folder can be written
        return cast(Function, numba.njit(function))
