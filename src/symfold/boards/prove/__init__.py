"""Bounds and optima that assume nothing about a board, and evidence of them."""
