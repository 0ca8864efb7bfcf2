"""What plans, results and graphs ask of this package when they draw themselves."""

from symfold.transport.pictures.files import as_networkx, as_svg, draw
from symfold.transport.pictures.floors import diagrams

__all__ = ["as_networkx", "as_svg", "diagrams", "draw"]
