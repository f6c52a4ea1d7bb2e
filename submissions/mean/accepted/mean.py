# Prints other digits than the reference does, which the tolerance allows.
numbers = [int(word) for word in input().split()]
print(sum(numbers) / len(numbers))
