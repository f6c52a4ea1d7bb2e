"""Accepts any two factors. It is called with the input file, the answer file and a folder for feedback."""

import re
import sys
from pathlib import Path

ACCEPT, REJECT = 42, 43


def mistake(number: int, is_prime: bool, output: bytes) -> str:
    if output.strip() == b"prime":
        return "" if is_prime else "the number is not prime"
    # The output may be anything at all, and a checker that crashes on it gives no verdict.
    pair = re.fullmatch(rb"\s*([0-9]{1,10})\s+([0-9]{1,10})\s*", output)
    if pair is None:
        return "expected two integers or `prime`"
    a, b = int(pair[1]), int(pair[2])
    if min(a, b) < 2:
        return "both factors must be greater than 1"
    return "" if a * b == number else f"{a} times {b} is {a * b}"


def main() -> int:
    given, answer, feedback = map(Path, sys.argv[1:4])
    message = mistake(int(given.read_text()), answer.read_text().strip() == "prime", sys.stdin.buffer.read())
    (feedback / "teammessage.txt").write_text(message)
    return REJECT if message else ACCEPT


if __name__ == "__main__":
    sys.exit(main())
