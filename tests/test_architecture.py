"""The rules of the layout that the import contracts cannot express."""

import ast
import dataclasses
import importlib
import inspect
import re
import typing
from pathlib import Path

import pytest

import symfold

SOURCE = Path(symfold.__file__).parent
PUBLIC_PACKAGES = ("symfold", "symfold.transport", "symfold.boards.drag")
PUBLIC = {name: importlib.import_module(name) for name in PUBLIC_PACKAGES}
PUBLIC_FUNCTIONS = [
    getattr(package, name)
    for package in PUBLIC.values()
    for name in package.__all__
    if inspect.isfunction(getattr(package, name))
]


def library_names(path):
    """Each (module, name) that a file takes from symfold, by import or as an attribute."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in PUBLIC:
            yield ast.unparse(node.value), node.attr


def is_public(module, name):
    if f"{module}.{name}" in PUBLIC:
        return True
    return module in PUBLIC and (name is None or name in PUBLIC[module].__all__)


@pytest.mark.parametrize("path", sorted(SOURCE.glob("cli/*.py")), ids=lambda path: path.name)
def test_the_command_line_uses_only_public_names(path):
    taken = [
        (module, name)
        for module, name in library_names(path)
        if module.split(".")[0] == "symfold" and not module.startswith("symfold.cli")
    ]
    if path.name == "main.py":  # it names its root command `symfold`
        taken = [pair for pair in taken if pair[1] not in ("group", "main")]
    assert [pair for pair in taken if not is_public(*pair)] == []


def test_one_loop_feeds_workers():
    feeders = {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        if ".submit(" in path.read_text(encoding="utf-8")
    }
    workers_themselves = {"run/child.py", "run/cluster.py"}
    assert feeders - workers_themselves == {"run/driver.py"}


@pytest.mark.parametrize("function", PUBLIC_FUNCTIONS, ids=lambda function: function.__name__)
def test_a_public_docstring_names_every_parameter(function):
    text = inspect.getdoc(function) or ""
    assert [name for name in inspect.signature(function).parameters if name not in text] == []


@pytest.mark.parametrize("function", PUBLIC_FUNCTIONS, ids=lambda function: function.__name__)
def test_a_search_takes_both_callbacks_and_its_choices_are_typed(function):
    parameters = inspect.signature(function).parameters
    if "budget" in parameters:
        assert {"on_progress", "stop"} <= parameters.keys()
    for name in parameters.keys() & {"method", "solver", "grid", "form"}:
        assert parameters[name].annotation is not str
    result = inspect.signature(function).return_annotation
    if "budget" in parameters and dataclasses.is_dataclass(result):
        assert callable(result.to_dict)


def test_the_methods_are_a_type_that_mypy_can_check():
    assert {"auto", "sat", "drag", "anneal"} <= set(typing.get_args(symfold.Method))


def test_no_pattern_is_possessive_or_atomic():
    """Python 3.11.0 to 3.11.4 match those wrongly. Patterns have parts, so all text counts."""
    found = []
    for path in SOURCE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in set(nodes) - docstrings:
            if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
                text = node.value if isinstance(node.value, str) else node.value.decode("latin-1")
                bare = re.sub(r"\[\^?\]?[^\]]*\]", "c", re.sub(r"\\.", "c", text))
                if re.search(r"[+*?]\+|[0-9,]\}\+|^\}\+|\(\?>", bare):
                    found.append(f"{path.name}:{node.lineno}")
    assert not found
