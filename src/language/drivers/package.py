"""Starts a program whose entry lies in a package, as `python -m` would. Usage: FOLDER MODULE"""

import os
import runpy
import sys

folder, module = sys.argv.pop(1), sys.argv.pop(1)
top = os.path.normpath(os.path.join(os.path.abspath(__file__), "..", "..", folder))
# Its own folder stays importable, as it would be for a script.
sys.path[0:1] = [top, os.path.join(top, *module.split(".")[:-1])]
runpy.run_module(module, run_name="__main__", alter_sys=True)
