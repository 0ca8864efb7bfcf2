"""The decision-diagram engine: orders of the cells, prices, and refinement by layer."""
