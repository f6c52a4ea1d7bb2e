"""Exits with 42 if stdin is a valid board of Capture the King, and otherwise says why not and exits with 43."""

import re
import sys

VALID, INVALID = 42, 43


def flaw(text: bytes) -> str:
    """Why the board is invalid, or nothing. Only blanks at the end of a line or of the input are excused."""
    header, *rows = [line.rstrip() for line in text.rstrip().split(b"\n")]
    if not re.fullmatch(rb"[1-9][0-9]{0,2}", header) or not 2 <= int(header) <= 500:
        return "the first line is the size, from 2 to 500"
    size = int(header)
    if len(rows) != size:
        return f"there are {len(rows)} rows, and the size is {size}"
    for number, row in enumerate(rows, start=2):
        if len(row) != 2 * size - 1 or row[::2].strip(b"012") or row[1::2].strip(b" "):
            return f"line {number} is not {size} digits from 0 to 2 with single spaces between them"
    cells = b"".join(rows)
    if cells.count(b"2") != 1:
        return "there is exactly one king"
    return "" if b"1" in cells else "there is at least one knight"


if __name__ == "__main__":
    cause = flaw(sys.stdin.buffer.read())
    print(cause, file=sys.stderr)
    sys.exit(INVALID if cause else VALID)
