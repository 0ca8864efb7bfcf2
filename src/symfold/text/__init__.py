"""Files and text at the edge of the program: decoding, errors, escaping, atomic writes."""
