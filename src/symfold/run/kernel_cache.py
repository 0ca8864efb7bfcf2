"""The machine code of kernels, kept on disk between runs.

Numba's own cache looks only at a kernel's file, so a helper or a constant that changed in another
file leaves stale code. It also fails on a full disk or a damaged index, and two processes that
write its index at once can file their code under each other's signatures.

Here a folder is named by a digest of all the source that a module imports. Each compiled function
is one file in it, which is replaced in one step and carries a checksum. There is no index. A file
that is missing, damaged or cannot be written only costs a compilation.
"""

import hashlib
import os
import pickle
import re
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
import psutil
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from symfold.run.sources import source_files
from symfold.text.atomic import write_atomically
from symfold.text.errors import InputError

_UNUSED_SECONDS = 30 * 86400
_FOLDER_NAME = re.compile(r"[\w.]+-[0-9a-f]{20}")


class KernelCache(NullCache):
    """What a Numba dispatcher asks before it compiles, and tells afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._folder = _folder_for(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        if self._folder is None:
            return None
        file = self._folder / self._file_name(signature, context.codegen())
        try:
            stored_signature, code = pickle.loads(zlib.decompress(file.read_bytes()))
        except (OSError, zlib.error):
            return None
        if stored_signature != signature:  # two types can have one name
            return None
        with suppress(OSError):
            file.touch()  # still in use, so not to be pruned
        rtsys.initialize(context)  # Numba's own cache loads the whole compiler here, which is slow
        return CompileResult._rebuild(context, *code)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        holds_addresses = compiled.library.has_dynamic_globals  # valid in this process only
        if self._folder is None or holds_addresses:
            return
        file = self._folder / self._file_name(signature, compiled.codegen)
        with suppress(OSError, InputError):
            if not self._folder.exists():
                self._folder.mkdir(parents=True, exist_ok=True)
                _prune(self._folder.parent)
            write_atomically(file, zlib.compress(dumps((signature, compiled._reduce())), 1))

    def _file_name(self, signature: Any, codegen: Any) -> str:
        function = self._function
        captured = [cell.cell_contents for cell in function.__closure__ or ()]
        processor = codegen.magic_tuple()
        variant = repr((function.__code__.co_firstlineno, signature, processor)).encode()
        return f"{function.__name__}-{_digest(variant, dumps(captured))}"


def cache_folder() -> Path:
    """The user's cache folder, unless NUMBA_CACHE_DIR names another."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "symfold")
    return platformdirs.user_cache_path("symfold", appauthor=False) / "kernels"


@cache
def _folder_for(module: str) -> Path | None:
    """None if the source on disk is missing, or may not be what this process has imported."""
    try:
        files = source_files(module).values()
        sources = [file.read_bytes() for file in files]
        changes = [file.stat().st_mtime for file in files]
    except (OSError, SyntaxError):
        return None
    started = psutil.Process().create_time()
    if not sources or any(started < changed <= time.time() for changed in changes):
        return None
    tools = f"{sys.implementation.cache_tag} {numba.__version__} {np.__version__}"
    return cache_folder() / f"{module}-{_digest(tools.encode(), *sources)}"


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:20]


def _prune(root: Path) -> None:
    """Delete the folders that no version of symfold has used for a month."""
    for folder in root.iterdir():
        if _FOLDER_NAME.fullmatch(folder.name):
            with suppress(OSError):
                last_use = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
                if time.time() - last_use > _UNUSED_SECONDS:
                    shutil.rmtree(folder)
