"""A drawing as plain data (`figure`), a way to build one (`sketch`), and its two painters."""
