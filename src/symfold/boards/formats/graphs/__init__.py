"""Graph files, each format read by its own grammar. `shape_files` decides which applies."""
