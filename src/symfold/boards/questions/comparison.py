"""Several methods on the same shapes, over several seeds."""

import os
import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypedDict, cast

from symfold.boards.drag.techniques import Techniques
from symfold.boards.model.shape import Shape, hexagon
from symfold.boards.pictures.progress import plot_runs
from symfold.boards.questions.best_boards import BestBoards
from symfold.boards.questions.context import ShapeLike, open_context, searchable
from symfold.boards.questions.question import Question
from symfold.boards.questions.result import Result
from symfold.boards.reports import records
from symfold.boards.reports.scores import Fields
from symfold.boards.schedule.methods import Method, lineup_of
from symfold.boards.schedule.shape_run import Lineup
from symfold.run.budget import Budget, BudgetLike, as_budget
from symfold.run.progress import OnProgress, Progress, Stop
from symfold.text.errors import InputError
from symfold.text.escape import printable, quoted
from symfold.text.outputs import FilePath

RUN_SECONDS = 10
_WARM_UP_TASKS = 4  # enough to reach a method's kernels
_WARM_UP_SECONDS = 60


class MethodSettings(TypedDict, total=False):
    """A method with its options, as `solve` takes them."""

    method: Method
    batch: int
    techniques: Techniques


@dataclass(frozen=True)
class Trial:
    """One method's run with one seed.

    Attributes:
        label: The method's name in the comparison.
        seed: The seed.
        results: The best board of each shape.
        history: (seconds, measure) at the start and after each gain.
        seconds: How long the run took.
    """

    label: str
    seed: int
    results: tuple[Result, ...]
    history: tuple[tuple[float, float], ...]
    seconds: float

    @property
    def value(self) -> float:
        """The comparison's measure at the end of the run."""
        return self.history[-1][1]

    def to_dict(self) -> Fields:
        """The attributes and the value, as JSON data."""
        return {
            "label": self.label,
            "seed": self.seed,
            "value": self.value,
            "seconds": self.seconds,
            "history": [list(step) for step in self.history],
            "results": [result.to_dict() for result in self.results],
        }


@dataclass(frozen=True)
class Comparison:
    """What `compare` found. It prints as a Markdown table.

    Attributes:
        measure: "points" for several hexagons of the contest. Otherwise the sum of the scores.
        best_known: The measure of the best known boards, if there are such for every shape.
        trials: The runs that were finished, seed by seed.
        interrupted: Whether Ctrl-C or `stop` ended the comparison. The run that was cut short is
            left out.
    """

    measure: Literal["points", "score"]
    best_known: int | None
    trials: tuple[Trial, ...]
    interrupted: bool = False

    def summary(self) -> str:
        """A row for each method: its mean, worst and best, and the mean time of its last gain."""
        rows = [["Method", "Runs", f"Mean {self.measure}", "Worst", "Best", "Last gain, s"]]
        rows.append(["---"] * len(rows[0]))
        for label, trials in self._by_label().items():
            values = [trial.value for trial in trials]
            figures = map(self._format, (statistics.mean(values), min(values), max(values)))
            last_gain = statistics.mean(trial.history[-1][0] for trial in trials)
            name = printable(label).replace("|", r"\|")
            rows.append([name, str(len(trials)), *figures, f"{last_gain:.1f}"])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)

    def __str__(self) -> str:
        return self.summary()

    def plot(self, path: FilePath) -> None:
        """Draw each run's measure against time to `path`, a .svg or .png file.

        Raises:
            InputError: The file cannot be written, or no run was finished.
        """
        if not self.trials:
            raise InputError("no run was finished, so there is nothing to plot")
        runs = {label: [run.history for run in group] for label, group in self._by_label().items()}
        end = max(trial.seconds for trial in self.trials)
        plot_runs(runs, self.measure, self.best_known, end, path)

    def to_dict(self) -> Fields:
        """The attributes, as JSON data."""
        return vars(self) | {"trials": [trial.to_dict() for trial in self.trials]}

    def _by_label(self) -> dict[str, list[Trial]]:
        groups: dict[str, list[Trial]] = {}
        for trial in self.trials:
            groups.setdefault(trial.label, []).append(trial)
        return groups

    def _format(self, value: float) -> str:
        if self.measure == "points":
            return records.format_points(value)
        return f"{value:.1f}".removesuffix(".0")


def compare(
    shapes: ShapeLike | Iterable[ShapeLike],
    methods: Iterable[Method] | Mapping[str, Method | MethodSettings],
    *,
    seeds: Iterable[int] = (0, 1, 2),
    budget: BudgetLike = None,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
    stop: Stop | None = None,
) -> Comparison:
    """Run each method with each seed, one run after another, each from an empty store.

    First each method runs a few tasks that do not count, so that no run pays for compiling.

    Args:
        shapes: A shape, or several that share each run's budget as in `contest`.
        methods: Their names, or a dict from labels to names or to `MethodSettings`.
        seeds: The seeds.
        budget: For each run. The default is 10 s.
        workers, scheduler: As for `solve`.
        on_progress, stop: As for `solve`. `Progress.stage` names the run.

    Returns:
        The runs, with a table and a plot of them.

    Raises:
        InputError, ConnectionError: As for `solve`, or there is nothing to compare.
    """
    if isinstance(shapes, str | os.PathLike) or not isinstance(shapes, Iterable):
        shapes = [shapes]
    listed = list(dict.fromkeys(map(searchable, shapes)))
    settings = _labelled(methods)
    seeds = list(seeds)
    if not (listed and settings and seeds):
        raise InputError("a comparison needs at least one shape, one method and one seed")
    lineups = {label: _lineup(each, listed) for label, each in settings.items()}
    runner = _Runner(listed, as_budget(budget, RUN_SECONDS), workers, scheduler, on_progress, stop)
    trials = []
    try:
        for method in dict.fromkeys(each.get("method", "auto") for each in settings.values()):
            runner.warm_up(method)
        for seed in seeds:
            for label, lineup in lineups.items():
                trials.append(runner.run(label, lineup, seed))
    except KeyboardInterrupt:
        return Comparison(runner.measure, runner.best_known, tuple(trials), interrupted=True)
    return Comparison(runner.measure, runner.best_known, tuple(trials))


def _labelled(
    methods: Iterable[Method] | Mapping[str, Method | MethodSettings],
) -> dict[str, MethodSettings]:
    if isinstance(methods, str):
        raise InputError(f"give the methods as a list, such as [{quoted(methods)}]")
    if not isinstance(methods, Mapping):
        methods = {str(name): name for name in methods}
    settings: dict[str, MethodSettings] = {}
    for label, given in methods.items():
        if not isinstance(given, str | Mapping):
            raise InputError(f"a method is a name or a dict of options, not {type(given).__name__}")
        each = cast(MethodSettings, {"method": given} if isinstance(given, str) else given)
        for name in each.keys() - MethodSettings.__optional_keys__:
            raise InputError(f"a method has no option {quoted(name)}, only batch and techniques")
        settings[str(label)] = each
    return settings


def _lineup(settings: MethodSettings, shapes: list[Shape]) -> Lineup:
    method = settings.get("method", "auto")
    return lineup_of(method, shapes, settings.get("batch"), settings.get("techniques"))


@dataclass(frozen=True)
class _Runner:
    """What all the runs share. A run that is interrupted raises KeyboardInterrupt."""

    shapes: list[Shape]
    budget: Budget
    workers: int | None
    scheduler: str | None
    on_progress: OnProgress | None
    stop: Stop | None

    @property
    def measure(self) -> Literal["points", "score"]:
        is_entry = len(self.shapes) > 1 and all(map(records.best_known, self.shapes))
        return "points" if is_entry else "score"

    @property
    def best_known(self) -> int | None:
        if self.measure == "points":
            return len(self.shapes)
        return records.best_known(self.shapes[0]) if len(self.shapes) == 1 else None

    def warm_up(self, method: Method) -> None:
        budget = Budget(_WARM_UP_SECONDS, _WARM_UP_TASKS, self.budget.memory)
        shapes = [hexagon(6)]
        brief = replace(self, shapes=shapes, budget=budget, workers=1)
        brief.run(f"warming up {method}", lineup_of(method, shapes), 0)

    def run(self, label: str, lineup: Lineup, seed: int) -> Trial:
        history: list[tuple[float, float]] = []
        stage = f"{label}, seed {seed}"

        def note(results: tuple[Result, ...], seconds: float) -> None:
            value = self._value(results)
            if len(results) == len(self.shapes) and (not history or value > history[-1][1]):
                history.append((round(seconds, 3), value))

        def on_progress(progress: Progress) -> None:
            note(progress.results, progress.seconds)
            if self.on_progress:
                self.on_progress(replace(progress, stage=stage))

        def stop(progress: Progress) -> object:
            return self.stop and self.stop(replace(progress, stage=stage))

        opened = open_context(
            None,
            budget=self.budget,
            seed=seed,
            workers=self.workers,
            scheduler=self.scheduler,
            on_progress=on_progress,
            stop=stop,
        )
        with opened as context:
            results = BestBoards(context, list(map(Question, self.shapes)), lineup).run()
            seconds = context.driver.clock.elapsed
        if context.driver.interrupted:
            raise KeyboardInterrupt
        note(results, seconds)
        return Trial(label, seed, results, tuple(history), round(seconds, 3))

    def _value(self, results: tuple[Result, ...]) -> float:
        if self.measure == "points":
            return records.total_points(result.board for result in results)
        return sum(result.board.score for result in results)
