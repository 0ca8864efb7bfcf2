"""What can be asked of a puzzle: a shortest plan, counts, a check, the graph of states."""
