"""Searches and proofs by SAT, on the penalty encoding of Tomas Rokicki."""
