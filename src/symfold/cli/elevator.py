"""`symfold elevator`."""

from typing import Any

import click

from symfold import InputError
from symfold.cli import plans
from symfold.cli.progress import ProgressDisplay
from symfold.cli.terminal import Exit, note, warn
from symfold.transport import Layout, layout_of_part, read_layout, solve_parts


@click.command("elevator")
@click.argument("file", required=False)
@click.option(
    "--part",
    type=click.Choice(["1", "2", "both"]),
    default="both",
    show_default=True,
    help="Part 2 adds an elerium pair and a dilithium pair on the first floor.",
)
@click.option(
    "--floors",
    type=click.IntRange(min=2),
    help="Default: as the file says.",
)
@click.option(
    "--capacity",
    type=click.IntRange(min=1),
    help="Items per trip. Default: as the file says, or 2.",
)
@click.option(
    "--start-floor",
    type=click.IntRange(min=1),
    help="Where the elevator starts. Default: as the file says, or 1.",
)
@click.option("--add-pairs", type=click.IntRange(min=0), default=0, help="More pairs on floor 1.")
@click.option(
    "--allow-unsafe-start", is_flag=True, help="Check only the two floors that each trip touches."
)
@plans.plan_options
def command(
    file: str | None,
    part: str,
    floors: int | None,
    capacity: int | None,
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
    parts = [1, 2] if part == "both" else [int(part)]
    settings = {"floors": floors, "capacity": capacity, "start_floor": start_floor}
    layout = None
    if file is not None:
        layout = read_layout(
            file,
            floors=floors,
            capacity=capacity,
            start_floor=start_floor,
            on_warning=warn,
            on_read=note,
        ).with_pairs(add_pairs)
    if request.grade is not None:
        if layout is None and add_pairs:
            raise InputError("--add-pairs needs a FILE to add them to")
        return plans.grade_plans(
            layout, request, **settings, part=parts[0], allow_unsafe_start=allow_unsafe_start
        )
    if file is None or layout is None:
        raise click.UsageError("Missing argument 'FILE'.")
    if request.write is not None or request.check is not None:
        if request.write is not None and allow_unsafe_start:
            raise InputError("no file can say --allow-unsafe-start, so it does not go with --write")
        start = layout_of_part(layout, parts[0], on_warning=warn)
        if plans.write_puzzle(start, file, request):
            return Exit.DONE
        if request.check is not None:
            return plans.check_plan(start, request, parts[0], allow_unsafe_start)
    return _solve(layout, parts, request, allow_unsafe_start)


def _solve(layout: Layout, parts: list[int], request: plans.Request, allow_unsafe: bool) -> Exit:
    """A graph is that of the first part. One part's unsafe start does not fail the other."""
    graphed = layout_of_part(layout, parts[0], on_warning=lambda _: None)
    if request.graph is not None:
        graphed.require_countable()
    results = []
    codes = []
    try:
        with ProgressDisplay() as display:
            for result in solve_parts(
                layout,
                parts,
                budget=request.budget,
                on_progress=display,
                allow_unsafe_start=allow_unsafe,
                count=request.census,
                on_warning=warn,
            ):
                display.clear()
                results.append(result)
                subject = graphed if result.part == parts[0] else None
                code = plans.report(f"Part {result.part}", result, request, subject, allow_unsafe)
                if result.status != "unsafe":
                    codes.append(code)
                if code == Exit.INTERRUPTED:
                    break
    finally:
        plans.save_picture(request, results)
    if len(codes) < len(results) and not request.as_json:
        note("--allow-unsafe-start searches from an unsafe start all the same")
    return max(codes, default=Exit.NO)
