"""Good boards from decision diagrams of limited width, with SAT for the top layers."""
