// Reads a function's arguments and prints its result as JSON. The function's own types decide what is read.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::io::{Read as _, Write as _};
use std::os::unix::io::FromRawFd as _;

/// What practice sites import for a function. The student's own names come before these.
pub mod usual {
    pub use std::cmp::{self, Ordering, Reverse, max, min};
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
}

extern "C" {
    #[link_name = "dup"]
    fn duplicate(from: i32) -> i32;
    #[link_name = "dup2"]
    fn duplicate_onto(from: i32, onto: i32) -> i32;
}

pub fn run<T: Show>(call: impl FnOnce(&mut Input) -> T) {
    // Nothing else owns the new descriptor.
    let mut answer = unsafe {
        let answer = std::fs::File::from_raw_fd(duplicate(1));
        duplicate_onto(2, 1);
        answer
    };
    let mut input = Input { bytes: Vec::new(), at: 0 };
    std::io::stdin().read_to_end(&mut input.bytes).expect("the input can be read");
    let mut text = String::new();
    call(&mut input).show(&mut text);
    text.push('\n');
    answer.write_all(text.as_bytes()).expect("the answer can be written");
}

pub struct Input {
    bytes: Vec<u8>,
    at: usize,
}

impl Input {
    pub fn argument<T: Argument>(&mut self, is_square: bool) -> T {
        T::read(self, if is_square { Length::OfSquare } else { Length::Stated })
    }

    /// Also passes the one byte after the word.
    fn word<T: std::str::FromStr>(&mut self) -> T {
        self.at += self.bytes[self.at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let word = self.bytes[self.at..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
        self.at += word.len() + 1;
        let word = String::from_utf8_lossy(word);
        word.parse().unwrap_or_else(|_| panic!("the argument {} does not fit in {}", word, std::any::type_name::<T>()))
    }
}

#[derive(Clone, Copy)]
pub enum Length {
    Stated,
    OfSquare,
    Known(usize),
}

pub trait Argument {
    fn read(input: &mut Input, length: Length) -> Self;
}

pub trait Show {
    fn show(&self, out: &mut String);
}

macro_rules! words {
    ($($kind:ty)+) => {$(
        impl Argument for $kind {
            fn read(input: &mut Input, _: Length) -> Self {
                input.word()
            }
        }

        impl Show for $kind {
            fn show(&self, out: &mut String) {
                let text = self.to_string();
                out.push_str(if text == "NaN" || text.ends_with("inf") { "null" } else { &text });
            }
        }
    )+};
}

words!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool);

impl Argument for String {
    fn read(input: &mut Input, _: Length) -> Self {
        let length: usize = input.word();
        input.at += length;
        String::from_utf8_lossy(&input.bytes[input.at - length..input.at]).into_owned()
    }
}

impl Argument for char {
    fn read(input: &mut Input, length: Length) -> Self {
        String::read(input, length).chars().next().unwrap_or_default()
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(input: &mut Input, length: Length) -> Self {
        let count = if let Length::Known(count) = length { count } else { input.word() };
        let inner = if let Length::OfSquare = length { Length::Known(count) } else { Length::Stated };
        (0..count).map(|_| T::read(input, inner)).collect()
    }
}

macro_rules! borrowed {
    ($([$($item:ident)?] $owned:ty => $borrowed:ty,)+) => {$(
        impl<'a, $($item: Argument)?> Argument for $borrowed {
            fn read(input: &mut Input, length: Length) -> Self {
                let leaked: &mut $owned = Box::leak(Box::new(<$owned>::read(input, length)));
                leaked
            }
        }
    )+};
}

borrowed! {
    [T] T => &'a T,
    [T] T => &'a mut T,
    [T] Vec<T> => &'a [T],
    [T] Vec<T> => &'a mut [T],
    [] String => &'a str,
}

impl Show for str {
    fn show(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            let _ = match character {
                '"' | '\\' => write!(out, "\\{}", character),
                '\0'..='\x1F' => write!(out, "\\u{:04x}", character as u32),
                _ => out.write_char(character),
            };
        }
        out.push('"');
    }
}

impl<T: Show> Show for [T] {
    fn show(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.iter().enumerate() {
            out.push_str(if index > 0 { "," } else { "" });
            item.show(out);
        }
        out.push(']');
    }
}

macro_rules! shown_as {
    ($([$($generics:tt)*] $kind:ty, |$value:pat_param, $out:ident| $body:expr;)+) => {$(
        impl<$($generics)*> Show for $kind {
            fn show(&self, $out: &mut String) {
                let $value = self;
                $body
            }
        }
    )+};
}

shown_as! {
    [] (), |_, out| out.push_str("null");
    [] String, |text, out| text.as_str().show(out);
    [] char, |character, out| character.to_string().show(out);
    [T: Show + ?Sized] &T, |value, out| T::show(value, out);
    [T: Show] Vec<T>, |items, out| items[..].show(out);
    [T: Show, const N: usize] [T; N], |items, out| items[..].show(out);
    [T: Show] VecDeque<T>, |items, out| items.iter().collect::<Vec<_>>().show(out);
    [A: Show, B: Show] (A, B), |(a, b), out| [a as &dyn Show, b].show(out);
    [A: Show, B: Show, C: Show] (A, B, C), |(a, b, c), out| [a as &dyn Show, b, c].show(out);
    [T: Show] Option<T>, |value, out| value.as_ref().map_or(&() as &dyn Show, |value| value).show(out);
}
