"""Which methods run on a shape, and how they share one budget."""
