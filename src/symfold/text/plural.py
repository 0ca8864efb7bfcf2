"""Counts in words."""


def counted(count: int, noun: str) -> str:
    """`1 board`, `2 boards`."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
