"""Answers guesses. Its first argument is the input file; stdin and stdout lead to the submission."""

import sys
from pathlib import Path

GUESSES = 10


def play(size: int, secret: int) -> str:
    """Returns the submission's mistake, or nothing if it finds the secret."""
    print(size, flush=True)
    for _ in range(GUESSES):
        line = sys.stdin.buffer.readline(100)
        if not line:
            return "the program ended before it found the number"
        if not line.strip().isdigit() or not 1 <= int(line) <= size:
            return f"a guess is an integer from 1 to {size}"
        if int(line) == secret:
            print("correct", flush=True)
            return ""
        print("higher" if secret > int(line) else "lower", flush=True)
    return f"the number was not found in {GUESSES} guesses"


if __name__ == "__main__":
    mistake = play(*map(int, Path(sys.argv[1]).read_text().split()))
    print(mistake, file=sys.stderr)
    sys.exit(1 if mistake else 0)
