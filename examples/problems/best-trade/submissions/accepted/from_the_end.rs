fn best_trade(prices: Vec<i32>) -> i32 {
    let (mut highest, mut best) = (0, 0);
    for price in prices.into_iter().rev() {
        highest = highest.max(price);
        best = best.max(highest - price);
    }
    best
}
