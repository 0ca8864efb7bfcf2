"""The searches for the classic elevator: four floors, two items a trip, and every item in a pair.

A safe state then has at most six kinds of pair (`kinds`). That allows a bound that knows about
safety (`abstraction`). It is nearly always exact, so a beam that follows it ends the `search`.
"""
