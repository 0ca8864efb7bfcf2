"""Colours that survive colour blindness: from 2 to 7 each is darker, and 1 alone is yellow."""

INK = "#1a1a1a"
PAPER = "#ffffff"
FAINT_INK = "#8a8a8a"
FAINT = "#f1f1f1"
GRID = "#c4c4c4"
ALERT = "#d55e00"  # this, the yellow and the blue are from Masataka Okabe and Kei Ito's palette
YELLOW = "#f0e442"
BLUE = "#0072b2"
LIGHT_BLUE = "#a9d3f0"

VALUES = (
    *(YELLOW, "#f3f3ee", "#c3e0f4", "#7ab8e2", BLUE, "#3d3585", "#14141c"),
    *("#882255", "#c99a5b"),
)


def of_value(value: int) -> str:
    """Past 9, which only graphs reach, the colours of 2 to 9 repeat."""
    return VALUES[0] if value == 1 else VALUES[1 + (value - 2) % (len(VALUES) - 1)]


def ink_on(fill: str) -> str:
    if fill == FAINT:
        return FAINT_INK
    red, green, blue = bytes.fromhex(fill[1:])
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else PAPER
