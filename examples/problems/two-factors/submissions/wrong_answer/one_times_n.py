# 1 is not allowed as a factor.
print(1, input())
