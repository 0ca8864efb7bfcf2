"""The general search, which takes any puzzle and visits one state of each class."""
