def digit_sum(n):
    total = 0
    while n:
        total, n = total + n % 10, n // 10
    return total
