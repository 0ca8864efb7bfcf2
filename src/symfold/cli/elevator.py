"""`symfold elevator`."""

from dataclasses import replace
from functools import partial
from typing import Any

import click

from symfold.cli import plans
from symfold.cli.terminal import Exit, note, warn
from symfold.run.budget import Budget, Clock
from symfold.text.decode import source_name
from symfold.text.errors import InputError
from symfold.transport.elevator.layout import MAX_FLOORS, MAX_PAIRS, Layout
from symfold.transport.elevator.solve import solve_elevator
from symfold.transport.formats.layout import read_layout, with_part_two


@click.command("elevator")
@click.argument("file")
@click.option(
    "--part",
    type=click.Choice(["1", "2", "both"]),
    default="both",
    show_default=True,
    help="Part 2 adds an elerium pair and a dilithium pair on the first floor.",
)
@click.option(
    "--floors",
    type=click.IntRange(2, MAX_FLOORS),
    help="Default: the highest floor named, at least 4.",
)
@click.option(
    "--capacity", type=click.IntRange(min=1), default=2, help="Items per trip. Default: 2."
)
@click.option(
    "--start-floor",
    type=click.IntRange(1, MAX_FLOORS),
    help="Where the elevator starts. Default: as the file says, or 1.",
)
@click.option(
    "--add-pairs", type=click.IntRange(0, MAX_PAIRS), default=0, help="More pairs on floor 1."
)
@click.option(
    "--allow-unsafe-start", is_flag=True, help="Check only the two floors that each trip touches."
)
@plans.plan_options
def command(
    file: str,
    part: str,
    floors: int | None,
    capacity: int,
    start_floor: int | None,
    add_pairs: int,
    allow_unsafe_start: bool,
    **options: Any,
) -> Exit:
    """Bring generators and microchips to the top floor in the fewest trips.

    FILE holds the puzzle's sentences or a diagram of the floors; - is standard input.

    \b
    Example:
      symfold elevator examples/elevator.txt --part 1 --plan
    """
    request = plans.checked_request(file, options)
    layout = read_layout(file, on_warning=warn)
    try:
        layout = replace(
            layout.with_pairs(add_pairs),
            floors=floors or layout.floors,
            capacity=capacity,
            elevator=start_floor or layout.elevator,
        )
    except InputError as error:
        raise InputError(error.cause, source_name(file)) from None
    numbers = [int(part)] if part != "both" else [1] if request.check is not None else [1, 2]
    parts = {number: layout if number == 1 else with_part_two(layout, warn) for number in numbers}
    if request.check is not None:
        return plans.check_plan(parts[numbers[0]], request, numbers[0], allow_unsafe_start)
    return _solve_parts(parts, request, allow_unsafe_start)


def _solve_parts(parts: dict[int, Layout], request: plans.Request, allow_unsafe: bool) -> Exit:
    """The first of two parts may take half of the time, and the second takes the rest."""
    solve = partial(solve_elevator, allow_unsafe_start=allow_unsafe)
    clocks = [
        Clock(Budget(request.seconds and request.seconds * (index + 1) / len(parts)))
        for index in range(len(parts))
    ]
    answers, drawn = [], []
    for (number, layout), clock in zip(parts.items(), clocks, strict=True):
        answers.append(found := plans.answer(layout, solve, request, clock))
        plans.report(f"Part {number}", {"part": number}, found, request)
        drawn += plans.captioned(found.result, f"part {number}, ")
        if found.code == Exit.INTERRUPTED:
            break
    plans.save_picture(request, drawn)
    judged = [found.code for found in answers if found.result.status != "unsafe"]
    if len(judged) < len(answers) and not request.as_json:
        note("--allow-unsafe-start searches from an unsafe start all the same")
    return max(judged, default=Exit.NO)
