"""A layout in the puzzle's own sentences."""

from symfold.text.plural import counted
from symfold.transport.formats.remarks import ORDINALS
from symfold.transport.model.layout import Layout


def layout_sentences(layout: Layout) -> str:
    """The text of a layout, as the puzzle gives it.

    Args:
        layout: The layout.

    Returns:
        A line for each floor, and one for each setting that is not the usual one.
    """
    contents: dict[int | None, list[str]] = {}
    for element, generator, microchip in layout.pairs:
        article = "an" if element[:1].lower() in "aeiou" else "a"
        contents.setdefault(generator, []).append(f"{article} {element} generator")
        contents.setdefault(microchip, []).append(f"{article} {element}-compatible microchip")
    lines = [
        f"The {ORDINALS[floor]} floor contains {listed(contents.get(floor, ['nothing relevant']))}."
        for floor in range(1, layout.floors + 1)
    ]
    if layout.floors < Layout.floors:
        lines.append(f"There are {layout.floors} floors.")
    if layout.elevator != Layout.elevator:
        lines.append(f"The elevator starts on the {ORDINALS[layout.elevator]} floor.")
    if layout.capacity != Layout.capacity:
        lines.append(f"The elevator can carry at most {counted(layout.capacity, 'item')}.")
    return "\n".join(lines) + "\n"


def listed(words: list[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, or `a, b, and c`."""
    if len(words) < 3:
        return f" {conjunction} ".join(words)
    return f"{', '.join(words[:-1])}, {conjunction} {words[-1]}"
