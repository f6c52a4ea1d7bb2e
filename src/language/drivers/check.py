"""Fails if the first file has a syntax error, and saves the bytecode of every file that has none."""

import marshal
import os
import sys

# `importlib.util` passes these on, but takes as long to import as the interpreter takes to start.
from importlib._bootstrap_external import MAGIC_NUMBER, cache_from_source

# The flags and hash of a .pyc file that is used without a look at its source, so that it survives being copied.
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def save_bytecode(path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    if sys.version_info >= (3, 7) and path.endswith(".py"):
        cache = cache_from_source(path)
        os.makedirs(os.path.dirname(cache), exist_ok=True)
        with open(cache, "wb") as saved:
            saved.write(MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code))


def main() -> None:
    for path in sys.argv[1:]:
        try:
            save_bytecode(path)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            # Another file matters only if it is imported, and then it fails by itself.
            if path == sys.argv[1]:
                sys.excepthook(type(error), error.with_traceback(None), None)
                sys.exit(1)


if __name__ == "__main__":
    main()
