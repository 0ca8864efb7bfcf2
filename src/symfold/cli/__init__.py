"""The command line: the only code that prints."""

import gc

# Set before anything else is imported: with Python's default of a few hundred objects between
# collections, they take a twentieth of a short command's time.
gc.set_threshold(50_000)
