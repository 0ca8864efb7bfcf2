"""The elevator puzzle, and the searches that are tuned for it."""
