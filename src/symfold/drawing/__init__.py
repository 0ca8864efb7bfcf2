"""A drawing as plain data (`figure`), and its two painters (`svg` and `png`)."""
