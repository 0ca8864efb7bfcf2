"""The reader of plans, from words up: vocabulary, grammar, states, lines, data, trips, reader."""
