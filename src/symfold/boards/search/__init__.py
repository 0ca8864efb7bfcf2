"""What every method builds on: the `Search` protocol, goals, forecasts and their numbers."""
