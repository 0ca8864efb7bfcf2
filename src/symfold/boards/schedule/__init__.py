"""What a method must offer (`protocol`), and how the methods share one budget."""
