"""Boards as summaries and JSON, beside the best known scores. No search imports this."""
