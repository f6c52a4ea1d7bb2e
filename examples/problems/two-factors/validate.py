"""Exits with 0 if stdin is a valid input."""

import re
import sys

text = sys.stdin.read()
if not re.fullmatch(r"[1-9][0-9]{0,9}\n", text) or not 2 <= int(text) <= 10**9:
    sys.exit("the input is one line with an integer from 2 to 10^9")
