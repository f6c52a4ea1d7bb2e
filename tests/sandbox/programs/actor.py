"""Does what its input names, touching at most 600 MiB, and prints "done"."""

import sys
import threading
from pathlib import Path


def recurse(depth: int) -> int:
    return recurse(depth - 1) + 1 if depth else 0


act = Path("/dev/stdin").read_text().strip()
if act == "grow":
    kept = [b"x" * (1 << 20) for _ in range(600)]
elif act == "huge":
    kept = [bytes(1500 << 20)]
elif act == "recurse":
    sys.setrecursionlimit(1 << 20)
    recurse(50_000)
elif act == "thread":
    thread = threading.Thread(target=recurse, args=[1])
    thread.start()
    thread.join()
else:
    raise RuntimeError("last words")
print("done")
