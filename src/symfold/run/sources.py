"""The source files that a module depends on."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path


def source_files(module: str) -> dict[str, Path]:
    """The files of a loaded module, and of all in its package that it imports, however indirectly.

    Late and type-only imports count. The files come by their modules' names, in that order.
    """
    package = module.partition(".")[0]
    root = Path(sys.modules[package].__file__ or "").parent.parent
    files: dict[str, Path] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name in files or name.partition(".")[0] != package:
            continue
        path = root.joinpath(*name.split("."))
        for file in (path / "__init__.py", path.with_suffix(".py")):
            if file.is_file():
                files[name] = file
                waiting += _imported_names(file, ".".join(file.parent.relative_to(root).parts))
                break
    return dict(sorted(files.items()))


@cache
def _imported_names(file: Path, package: str) -> list[str]:
    """The full name of all that a file imports. Those that are not modules lead to no file."""
    names = []
    for node in _statements(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
    return names


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, but several times quicker for passing over expressions."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
