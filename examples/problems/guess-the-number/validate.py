"""Exits with 0 if stdin is a valid input."""

import re
import sys

found = re.fullmatch(r"([1-9][0-9]{0,3}) ([1-9][0-9]{0,3})\n", sys.stdin.read())
if found is None or not int(found[2]) <= int(found[1]) <= 1000:
    sys.exit("the input is one line with n, at most 1000, and a secret from 1 to n")
