"""Accepts only the inputs that this package was exported with. The problem had no validator: replace this with one."""

import sys
import zlib

# The length and the CRC-32 of each input.
KNOWN: set[tuple[int, int]] = set()

given = sys.stdin.buffer.read()
if (len(given), zlib.crc32(given)) not in KNOWN:
    sys.exit("this is none of the inputs that the package was exported with")
sys.exit(42)
