// Prints 0, not -1, when no knight can reach the king.
use std::collections::VecDeque;
use std::io::Read;

const MOVES: [(i32, i32); 8] = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

fn solve(n: i32, mut cells: Vec<u8>) -> i32 {
    let king = cells.iter().position(|&cell| cell == b'2').unwrap() as i32;
    let mut queue = VecDeque::from([(king / n, king % n, 0)]);
    while let Some((row, column, moves)) = queue.pop_front() {
        for (down, right) in MOVES {
            let (r, c) = (row + down, column + right);
            if r < 0 || r >= n || c < 0 || c >= n {
                continue;
            }
            match std::mem::replace(&mut cells[(r * n + c) as usize], b'x') {
                b'1' => return moves + 1,
                b'0' => queue.push_back((r, c, moves + 1)),
                _ => {}
            }
        }
    }
    0
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let (n, rows) = input.split_once('\n').unwrap();
    println!("{}", solve(n.trim().parse().unwrap(), rows.bytes().filter(u8::is_ascii_digit).collect()));
}
