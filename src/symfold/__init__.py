"""Hexagonal Neighbors boards and transport puzzles, searched up to symmetry."""
