"""Exits with 0 if stdin is a valid input."""

import re
import sys

found = re.fullmatch(r"(-?[0-9]+) (-?[0-9]+)\n", sys.stdin.read())
if found is None:
    sys.exit("the input is one line with two integers")
if any(abs(int(number)) > 10**9 for number in found.groups()):
    sys.exit("a number is out of range")
