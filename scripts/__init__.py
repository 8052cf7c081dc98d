"""Scripts that make the manual's generated parts, the fixtures of a release, and the wheel."""
