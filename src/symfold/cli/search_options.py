"""The options that every board search takes, and the way they reach the library."""

from dataclasses import dataclass
from typing import Any

import click

from symfold import Budget, require_output
from symfold.cli.options import (
    gathering,
    json_option,
    memory_option,
    output_file,
    seed_option,
    time_option,
    workers_option,
)

_OPTIONS = {
    "seconds": time_option,
    "work": click.option(
        "--work",
        type=click.IntRange(min=1),
        help="Limit in tasks. With one worker, no --time and an empty store, a seed repeats.",
    ),
    "memory": memory_option,
    "workers": workers_option,
    "seed": seed_option,
    "store": click.option(
        "--store", metavar="FILE", help="Keep boards and finished work here, to resume."
    ),
    "scheduler": click.option(
        "--scheduler", metavar="ADDRESS", help="Run the tasks on this Dask cluster."
    ),
    "out": click.option(
        "--out",
        metavar="FILE",
        callback=lambda _context, _option, out: output_file(out),
        help="Also write the result: text, .svg, .png or .html.",
    ),
    "as_json": json_option,
}


@dataclass(frozen=True)
class SearchOptions:
    seconds: float | None
    work: int | None
    memory: int
    workers: int | None
    seed: int
    store: str | None
    scheduler: str | None
    out: str | None
    as_json: bool

    def require_output(self, *inputs: str | None) -> None:
        """Refuse now an --out that cannot be written, or would destroy the store or an input."""
        if self.out:
            require_output(self.out, [self.store, *inputs])

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that the library's searches share."""
        return {
            "budget": Budget(self.seconds, self.work, self.memory),
            "seed": self.seed,
            "workers": self.workers,
            "store": self.store,
            "scheduler": self.scheduler,
        }


search_options = gathering(_OPTIONS, "search", SearchOptions)
