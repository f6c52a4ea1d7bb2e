#!/usr/bin/env python3
"""Runs the C actor inside this very process, so that every act tests what a Python program can do."""

import ctypes
import os
import signal
import sys

with open("actor.so", "wb") as file:
    file.write(bytes.fromhex("LIBRARY"))
actor = ctypes.CDLL("./actor.so")
os.remove("actor.so")
# Only copies of one interpreter agree on this.
print(id(sys.modules), file=sys.stderr)
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
sys.exit(actor.main())
