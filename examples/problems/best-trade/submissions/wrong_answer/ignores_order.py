# May sell before it buys.
def best_trade(prices):
    return max(prices) - min(prices)
