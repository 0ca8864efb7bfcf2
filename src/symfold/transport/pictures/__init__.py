"""Plans and graphs of states as pictures, and graphs as files for other programs."""
