"""Prints a random input. Its arguments are the largest number and a seed."""

import random
import sys

largest, seed = map(int, sys.argv[1:])
print(random.Random(seed).randint(2, largest))
