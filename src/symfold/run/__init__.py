"""What every search needs to run: budgets, compiled kernels and workers."""
