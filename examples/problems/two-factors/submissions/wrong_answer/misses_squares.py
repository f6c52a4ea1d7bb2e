# Stops just short of the square root.
n = int(input())
d = 2
while d * d < n and n % d:
    d += 1
print(f"{d} {n // d}" if d * d < n else "prime")
