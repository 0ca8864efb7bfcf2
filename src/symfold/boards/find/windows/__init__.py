"""Improving a board by solving windows of it again, exactly, by SAT."""
