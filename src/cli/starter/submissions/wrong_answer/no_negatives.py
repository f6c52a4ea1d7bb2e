# Drops the signs.
a, b = map(int, input().split())
print(abs(a) + abs(b))
