import sys

try:
    text = open(sys.argv[1]).read() if len(sys.argv) > 1 else sys.stdin.read()
except OSError:
    sys.exit(f"count: cannot read {sys.argv[1]}")
print(len(text.split()))
