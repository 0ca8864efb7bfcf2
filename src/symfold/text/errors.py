"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the cause.

    Args:
        cause: What is wrong, and if possible what to do about it.
        source: The file, if there is one.
        line: The line in it, counted from 1.
    """

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause
