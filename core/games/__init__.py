"""The games. Each is one folder, which `core.model.games` finds by its name."""
