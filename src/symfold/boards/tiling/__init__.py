"""Periodic patterns of the infinite grids."""
