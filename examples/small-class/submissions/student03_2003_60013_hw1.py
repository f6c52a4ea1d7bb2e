sides = [int(input("A side: ")) for _ in range(2)]
print("Result =", 2 * sum(sides))
