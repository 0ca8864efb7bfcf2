"""The `symfold` command: finds the subcommand, and turns errors into messages and exit codes."""

import gc
import importlib
import sys
import time
from typing import Any

import click

from symfold import InputError
from symfold.cli.process import Signals, guard_streams
from symfold.cli.terminal import Exit, forget_warnings, note

_OVERRIDABLE = ("--time", "--work", "--workers", "--memory", "--seed")


class LateGroup(click.Group):
    """Imports a subcommand only when it is used, since NumPy alone outlasts an elevator search.

    The command `name` is the attribute `command` of the module `symfold.cli.name`.
    """

    def __init__(self, *args: Any, late: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.late = late

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Give each command's whole first sentence, where Click would cut it to fit one line."""
        rows = []
        for name in self.list_commands(ctx):
            if command := self.get_command(ctx, name):
                rows.append((name, command.get_short_help_str(limit=1000)))
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self.late]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.late:
            return self.commands.get(cmd_name)
        command: click.Command = importlib.import_module(f"symfold.cli.{cmd_name}").command
        return command


@click.group(
    cls=LateGroup,
    late=["elevator", "crossing", "store"],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="symfold")
def symfold() -> None:
    """Solve Hexagonal Neighbors boards and transport puzzles, searching up to symmetry.

    \b
    Example:
      symfold board solve hex:8
    """


@symfold.group(
    cls=LateGroup,
    late=[
        "solve",
        "contest",
        "check",
        "draw",
        "edit",
        "complete",
        "prove",
        "confirm",
        "results",
        "tile",
    ],
)
def board() -> None:
    """Fill a board so that each k has 1 to k-1 among its neighbours, for the largest sum.

    \b
    Example:
      symfold board solve hex:8
    """


def _refuse_repeats(command: click.Command, arguments: list[str]) -> None:
    """Click keeps only the last value of an option that is given twice, and says nothing.

    That is what a script wants of a limit or a seed. Any other value is a part of the question.
    """
    context = click.Context(command, resilient_parsing=True, **command.context_settings)
    _, rest, given = command.make_parser(context).parse_args(list(arguments))
    for option in given:
        if isinstance(option, click.Option) and not option.multiple:
            is_switch = option.is_flag and not option.secondary_opts
            if given.count(option) > 1 and not is_switch and option.opts[0] not in _OVERRIDABLE:
                names = " or ".join([*option.opts, *option.secondary_opts])
                raise InputError(f"{names} is given more than once; give it once")
    if not isinstance(command, click.Group) or not rest:
        return
    if subcommand := command.get_command(context, rest[0]):
        _refuse_repeats(subcommand, rest[1:])


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code."""
    started = time.monotonic()
    forget_warnings()
    try:
        _refuse_repeats(symfold, arguments)
        code = symfold.main(arguments, prog_name="symfold", standalone_mode=False, obj=started)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        note(f"error: {' '.join(error.format_message().split())}")
    except InputError as error:
        note(f"error: {error}")
    except (click.Abort, KeyboardInterrupt):
        return Exit.INTERRUPTED
    except MemoryError:
        note("error: out of memory")
        return Exit.LIMIT
    except OSError as error:
        note(f"error: {error}")
    else:
        return int(code or Exit.DONE)
    return Exit.BAD_INPUT


def main() -> None:
    output = guard_streams()
    signals = Signals()
    try:
        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = Exit.INTERRUPTED
    except Exception:  # Python would exit with 1, which here means that the answer is no
        sys.excepthook(*sys.exc_info())
        code = Exit.FAULT
    output.flush()
    if code == Exit.INTERRUPTED:
        code = 128 + signals.number
    elif isinstance(output.error, BrokenPipeError):
        code = Exit.CLOSED_PIPE
    elif output.error:
        note(f"error: cannot write to standard output: {output.error.strerror}")
        code = Exit.BAD_INPUT
    gc.freeze()  # spares the collections that Python makes as it exits
    sys.exit(code)
