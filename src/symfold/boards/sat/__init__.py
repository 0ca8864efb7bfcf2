"""The SAT engine: the penalty encoding of Tomas Rokicki, cores, and exact refilling."""
