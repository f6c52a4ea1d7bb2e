import sys

if len(sys.argv) != 3:
    sys.exit(2)
try:
    with open(sys.argv[1]) as source:
        lines = source.read().split("\n")[:-1]
except OSError:
    sys.exit(f"cannot read {sys.argv[1]}")
with open(sys.argv[2], "w") as target:
    for number, line in enumerate(lines, 1):
        print(number, line, file=target)
