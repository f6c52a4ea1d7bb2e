"""Exits with 0 if stdin is a valid input: the length of the array, and then its items."""

import sys

days, *prices = map(int, sys.stdin.read().split())
if days != len(prices) or not 1 <= days <= 100_000:
    sys.exit("there are from 1 to 100,000 prices")
if not all(0 <= price <= 1_000_000 for price in prices):
    sys.exit("a price is from 0 to 1,000,000")
