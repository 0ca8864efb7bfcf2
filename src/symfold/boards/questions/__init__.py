"""The public functions that run a search, one module per question, and their results."""
