"""Prints the version of pytest, and the folder that it is in, without taking the time to import it."""

import importlib.util
import os
import sys

# Where Debian and Ubuntu put it for any Python 3.
sys.path.append("/usr/lib/python3/dist-packages")
spec = importlib.util.find_spec("_pytest")
assert spec and spec.origin
package = os.path.dirname(spec.origin)
version: "dict[str, object]" = {}
with open(os.path.join(package, "_version.py")) as file:
    exec(file.read(), version)  # noqa: S102
print(version["version"], os.path.dirname(package), sep="\n")
