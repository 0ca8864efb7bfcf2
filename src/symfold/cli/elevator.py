"""`symfold elevator`."""

from collections.abc import Callable
from typing import Any

import click

from symfold import InputError, transport
from symfold.cli import plans
from symfold.cli.options import Parsed, seed_option
from symfold.cli.progress import ProgressDisplay
from symfold.cli.terminal import Exit, note, say, say_json, warn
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
@click.option(
    "--generate",
    type=int,
    metavar="PAIRS",
    help="Make solvable starts, in place of FILE.",
)
@click.option("--hardest", type=int, metavar="PAIRS", help="Make the start with the most trips.")
@click.option(
    "--trips",
    type=Parsed("n|range", plans.parse_range),
    help="With --generate: the length of a shortest plan, such as 30-40.",
)
@click.option("--many", type=int, metavar="N", help="How many starts to make. Default: 1.")
@seed_option
@plans.plan_options
def command(
    file: str | None,
    part: str,
    floors: int | None,
    capacity: int | None,
    start_floor: int | None,
    add_pairs: int,
    allow_unsafe_start: bool,
    generate: int | None,
    hardest: int | None,
    trips: int | range | None,
    many: int | None,
    seed: int,
    **options: Any,
) -> Exit:
    """Bring generators and microchips to the top floor in the fewest trips.

    FILE holds the puzzle's sentences or a diagram of the floors; - is standard input.

    \b
    Example:
      symfold elevator examples/elevator.txt --part 1 --plan
      symfold elevator --generate 5 --trips 31-41 --many 3 --json
    """
    request = plans.checked_request(file, options)
    if generate is None and (trips is not None or (hardest is None and many is not None)):
        raise InputError("--trips goes with --generate, and --many with that or --hardest")
    if generate is not None or hardest is not None:
        changes_a_file = add_pairs or allow_unsafe_start or part == "2"
        if None not in (generate, hardest) or file or changes_a_file:
            raise InputError(
                "--generate and --hardest each make their own starts, and take no FILE, --part 2, "
                "--add-pairs or --allow-unsafe-start"
            )
        asked = {"many": many, "floors": floors, "capacity": capacity, "elevator": start_floor}
        given: dict[str, Any] = {name: each for name, each in asked.items() if each is not None}
        if generate is not None:
            given |= {"pairs": generate, "trips": trips, "seed": seed}
            return _make_starts(transport.generate_starts, given, request)
        return _make_starts(transport.hardest_starts, given | {"pairs": hardest}, request)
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


def _make_starts(
    make: "Callable[..., transport.Starts]", arguments: dict[str, Any], request: plans.Request
) -> Exit:
    """Print each start. Its trips go to standard error, so that the output reads as a layout."""
    if request.census or {request.check, request.grade, request.graph} != {None}:
        raise InputError("save a start with --write before --count, --check, --grade or --graph")
    if arguments.get("many", 1) > 1 and {request.write, request.picture} != {None}:
        raise InputError("--write and --picture take one start; --json gives many")
    with ProgressDisplay() as display:
        starts = make(**arguments, budget=request.budget, on_progress=display)
    if starts.reason:
        warn(starts.reason)
    for number, start in enumerate(starts):
        if request.as_json:
            say_json(start.to_dict())
        else:
            say(f"\n{start}" if number else str(start))
            note(f"shortest plan: {start.plan.summary}")
            plans.list_trips(start.plan, request)
        plans.write_puzzle(start.layout, "-", request)
        plans.save_picture(request, [transport.Result("solved", start.plan, start.steps)])
    if starts.at_limit:
        return Exit.INTERRUPTED if starts.interrupted else Exit.LIMIT
    return Exit.NO if starts.reason else Exit.DONE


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
