"""Re-solving part of a board exactly by SAT: windows, borders of patterns, and open cells."""
