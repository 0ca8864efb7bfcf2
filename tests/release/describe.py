"""Describes the symfold that is imported, as plain data.

`record.py` runs this on the release, and the tests run it on the working tree. So it may use only
what both have.
"""

import dataclasses
import importlib
import inspect
import json

import click

from symfold.cli.main import symfold as root

PACKAGES = ["symfold", "symfold.transport", "symfold.boards.drag"]
TABLES = "symfold.boards.tuples.tables"
# The release's docstring of `Store` lists its public methods, and these are not among them.
INTERNAL = {"Store": {"shelf", "transaction"}}


def public_names(module_name):
    module = importlib.import_module(module_name)
    if module_name != TABLES:
        return sorted(module.__all__)
    return [
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (name.isupper() or getattr(value, "__module__", None) == TABLES)
    ]


def definition(value):
    """A function's parameters, a class's parameters and members, or a constant's value."""
    if inspect.isclass(value):
        described = {"members": members(value)}
        if not issubclass(value, Exception) or "__init__" in vars(value):
            described["parameters"] = parameters(value)
        described["bases"] = [b.__name__ for b in value.__mro__ if b.__module__ == "builtins"]
        return described
    if callable(value):
        return {"parameters": parameters(value)}
    return {"value": repr(value)}


def parameters(function):
    """Each parameter as text, such as `seed=0`, under the way in which it may be passed."""
    described = {"positional": [], "keyword": []}
    for parameter in inspect.signature(function).parameters.values():
        text = str(parameter.replace(annotation=parameter.empty))
        is_keyword = parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
        described["keyword" if is_keyword else "positional"].append(text)
    return described


def members(kind):
    """The parameters of each public method, and None for each other attribute."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("symfold")]
    names = {name for base in own for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    special = {"__enter__", "__exit__", "__iter__", "__len__", "__getitem__"}
    described = {}
    for name in sorted(names - INTERNAL.get(kind.__name__, set())):
        member = getattr(kind, name, None)
        if name in special:
            described[name] = None
        elif not name.startswith("_"):
            is_method = inspect.isfunction(member) or inspect.ismethod(member)
            described[name] = parameters(member) if is_method else None
    return described


def result(value):
    """What a program can do with an object that it is handed: read, unpack or match it."""
    return {
        "members": members(type(value)),
        "order": list(getattr(value, "__match_args__", ())),
        "unpacks_to": len(value) if isinstance(value, tuple) else None,
    }


def sample_results():
    """One of each object that the library hands out, also those whose class it does not export."""
    import symfold
    from symfold import transport
    from symfold.boards.tuples import tables

    reports = []
    solved = symfold.solve(symfold.square(3), method="sat", workers=1, on_progress=reports.append)
    tiling = symfold.tile("square", (2, 2), workers=1)
    marks = symfold.parse_marks("(?,?), (?,34,?), (?,1)")
    puzzle = transport.builtin_puzzle("wolf-goat-cabbage")
    signs = []
    crossed = transport.solve_crossing(puzzle)
    census = transport.take_census(puzzle, on_progress=signs.append)
    return {
        "solve": solved,
        "progress of solve": reports[-1],
        "count_optimal": symfold.count_optimal(solved),
        "parse_marks": marks,
        "complete": symfold.complete(marks, workers=1),
        "tile": tiling,
        "pattern of tile": tiling.patterns[0],
        "violations": symfold.violations(symfold.Board(symfold.square(2), [1, 1, 1, 3]))[0],
        "solve_crossing": crossed,
        "trip of a plan": next(iter(crossed.plan)),
        "fault of a plan": transport.parse_plan("ferryman, wolf", puzzle).fault(),
        "take_census": census,
        "progress of take_census": signs[-1],
        "completions": tables.table(tables.CORNER).completions([0, 0, 0, 0]),
    }


def commands(command=root, path="symfold"):
    """Each command's arguments in order, and its options by flag."""
    arguments = []
    options = {}
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            arguments.append({"required": parameter.required, "count": parameter.nargs})
        else:
            options |= dict.fromkeys(parameter.opts + parameter.secondary_opts, option(parameter))
    described = {path: {"arguments": arguments, "options": options}}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            described |= commands(command.get_command(context, name), f"{path} {name}")
    return described


def option(parameter):
    return {
        "is_flag": parameter.is_flag,
        "required": parameter.required,
        "default": parameter.to_info_dict()["default"],
        "choices": list(getattr(parameter.type, "choices", ())),
        "min": getattr(parameter.type, "min", None),
        "max": getattr(parameter.type, "max", None),
    }


def json_fields(output):
    """Every field of some lines of JSON with its type, such as `.plan[].items[]: str`."""
    return sorted({field for line in output.splitlines() for field in _fields(json.loads(line))})


def _fields(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, f"{path}.{key}")
    elif isinstance(value, list):
        yield f"{path}: list"
        for inner in value:
            yield from _fields(inner, f"{path}[]")
    elif value is None:
        yield path
    else:
        yield path
        is_number = type(value) in (int, float)
        yield f"{path}: {'number' if is_number else type(value).__name__}"
