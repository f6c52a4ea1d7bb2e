"""Starts the driver. A script is compiled on every run, whereas a module comes from the bytecode that the build saved."""

import sys

from driver import main

# The student may have a file of the same name.
del sys.modules["driver"]
main()
