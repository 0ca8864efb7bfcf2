"""The decorator behind every Numba kernel. Importing this module imports Numba, which is slow."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from symfold.run.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk where that is possible.

    A kernel may use the helpers and constants of any module that its own module imports. It lets
    go of the GIL, so that several threads can run kernels at once.
    """
    dispatcher: Any = numba.njit(nogil=True)(function)
    dispatcher._cache = KernelCache(function)  # where `cache=True` puts Numba's own
    return cast(Function, dispatcher)
