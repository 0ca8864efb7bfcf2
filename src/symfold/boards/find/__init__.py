"""The ways to find good boards. They may assume anything, and so they prove nothing."""
