"""Starts a program whose entry lies in a package, as `python -m` would. Usage: MODULE"""

import os
import runpy
import sys

module = sys.argv.pop(1)
top = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# Its own folder stays importable, as it would be for a script.
sys.path[0:1] = [top, os.path.join(top, *module.split(".")[:-1])]
runpy.run_module(module, run_name="__main__", alter_sys=True)
