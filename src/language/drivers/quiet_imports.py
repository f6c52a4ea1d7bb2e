"""Runs the teacher's `main`, and keeps the student's own code outside functions from the case's input and output."""

import io
import os
import runpy
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType

top = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
entry = os.path.join(top, sys.argv.pop(1))
students = {os.path.join(top, name) for name in sys.argv.pop(1).split("\n")}
run_module = SourceFileLoader.exec_module


def run_quietly(loader: SourceFileLoader, module: ModuleType) -> None:
    if loader.path not in students:
        run_module(loader, module)
        return
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), io.StringIO()
    try:
        run_module(loader, module)
    except (Exception, SystemExit):  # noqa: BLE001, S110
        # Without its input, that code is bound to fail. What was defined before it is still there.
        pass
    finally:
        sys.stdin, sys.stdout = streams


setattr(SourceFileLoader, "exec_module", run_quietly)  # noqa: B010
sys.path[0] = os.path.dirname(entry)
runpy.run_path(entry, run_name="__main__")
