//! Does what its input names, touching at most 600 MiB, and prints "done".

use std::hint::black_box;

fn recurse(depth: u32) -> u32 {
    if depth == 0 { 0 } else { black_box(recurse(depth - 1)) + 1 }
}

fn main() {
    match std::fs::read_to_string("/dev/stdin").unwrap().trim() {
        "grow" => drop(black_box((0..600).map(|_| vec![1u8; 1 << 20]).collect::<Vec<_>>())),
        "huge" => drop(black_box(Vec::<u8>::with_capacity(1500 << 20))),
        "recurse" => assert_eq!(recurse(200_000), 200_000),
        "thread" => std::thread::Builder::new().stack_size(1 << 29).spawn(|| ()).unwrap().join().unwrap(),
        _ => panic!("last words"),
    }
    println!("done");
}
