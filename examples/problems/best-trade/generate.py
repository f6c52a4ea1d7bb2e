"""Prints the function's arguments as JSON. Its own are the number of days, the highest price and a seed."""

import json
import random
import sys

days, highest, seed = map(int, sys.argv[1:])
source = random.Random(seed)
print(json.dumps({"prices": [source.randint(0, highest) for _ in range(days)]}))
