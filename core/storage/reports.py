"""A file for each unexpected exception, so that the fault can be reported."""

import platform
import secrets
import time
import traceback

from core.errors import os_reason
from core.storage.files import data_folder


def report(error: BaseException, doing: str) -> str:
    """Writes the report, and says what happened and where to find it."""
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}.txt"
    path = data_folder() / "reports" / name
    text = f"While running: {doing!r}\nPython {platform.python_version()}, {platform.system()}\n\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "".join(traceback.format_exception(error)), "utf-8", "replace")
        where = f"A report is in {path}"
    except OSError as failure:
        where = f"No report could be written: {os_reason(failure)}"
    return f"Scuffle hit a fault of its own ({type(error).__name__}); nothing is lost. {where}"
