"""The bundled examples and rosters."""
