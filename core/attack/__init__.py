"""An attack, from what the GM declares to its plan, its odds and its roll."""
