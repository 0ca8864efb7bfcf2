"""A reader for each format of graph files. `shape_files` decides which of them a file needs."""
