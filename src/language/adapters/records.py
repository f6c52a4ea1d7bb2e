"""What the adapters for pytest and unittest share: the request, and the file of records that answers it.

Usage of an adapter: FILES [LIBRARY...], with the ids of the tests to run on stdin. With none, it runs all.
"""

from __future__ import annotations

import os
import sys
import time
from types import TracebackType
from typing import NoReturn

LONGEST_TEXT = 8000
# Opened and bound before any test can replace `open`, `os` or `time` with a mock.
RECORDS = open(".adjudge-tests", "wb", buffering=0)  # noqa: SIM115
cpu_time, end_process = time.process_time, os._exit

TOP = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
FILES = sys.argv[1].split("\n")
sys.path.extend(sys.argv[2:])
WANTED = sys.stdin.read().split("\n")[:-1]
del sys.argv[1:]


def record(event: str, **fields: object) -> None:
    pairs = {"event": event, "cpu": cpu_time(), **fields}
    texts = (f"{key}={value}"[:LONGEST_TEXT].replace("\0", "") for key, value in pairs.items() if value is not None)
    RECORDS.write("".join(text + "\0" for text in texts).encode(errors="backslashreplace") + b"\0")


def stated_by(test: object) -> dict[str, object]:
    """What the decorators of gradescope-utils say of a test."""
    is_hidden = getattr(test, "__visibility__", "visible") != "visible"
    return {"points": getattr(test, "__weight__", None), "hidden": is_hidden or None}


def describe(error: BaseException, traceback: TracebackType | None) -> dict[str, object]:
    """An exception's message, and its places from the innermost outwards."""
    places = [f"{error.filename}:{error.lineno}"] if isinstance(error, SyntaxError) else []
    frames = []
    while traceback:
        frames.append(f"{traceback.tb_frame.f_code.co_filename}:{traceback.tb_lineno}")
        traceback = traceback.tb_next
    kind, text = type(error).__name__, str(error)
    message = text if text and isinstance(error, AssertionError) else f"{kind}: {text}".rstrip(": ")
    return {"message": message, "trace": "\n".join(dict.fromkeys(places + frames[::-1]))}


def wanted_files() -> list[str]:
    return [file for file in FILES if not WANTED or any(test.startswith(file + "::") for test in WANTED)]


def find_students_files() -> None:
    """Only once the framework has been imported, so that no file of the student's can stand in for it."""
    sys.path[0] = TOP
    if "src" in os.listdir(TOP):
        sys.path.append(os.path.join(TOP, "src"))


def finish() -> NoReturn:
    """Waits for no thread that a test has left."""
    record("done")
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream and not stream.closed:
            stream.flush()
    end_process(0)
