"""Scuffle as it is installed. The wheel holds this file as scuffle/__init__.py.

The source imports `app` and `core` by those names, and here they are inside this folder. It goes
first on the path, so that nobody else's `app` or `core` is imported in their place. The processes
that multiprocessing starts are given the same path.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
