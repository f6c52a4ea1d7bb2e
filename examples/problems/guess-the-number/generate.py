"""Prints a random input. Its arguments are the size of the range and a seed."""

import random
import sys

size, seed = map(int, sys.argv[1:])
print(size, random.Random(seed).randint(1, size))
