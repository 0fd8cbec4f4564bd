"""The macro that LibreOffice runs. It quits afterwards, since no document stays open."""

import contextlib
import runpy


def start() -> None:
    # LibreOffice takes an exit for a crash. The report tells what went wrong.
    with contextlib.suppress(SystemExit):
        runpy.run_path("tenon-driver/start.py")
