// Reads a function's arguments or a class's calls, and prints the results as JSON. The student's own types decide what
// is read.
#![allow(dead_code, unused_imports, unused_macros)]

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::io::{Read as _, Write as _};

/// What practice sites import for a function. The student's own names come before these.
pub mod usual {
    pub use std::cell::RefCell;
    pub use std::cmp::{self, Ordering, Reverse, max, min};
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
    pub use std::rc::Rc;
}

const MOST_FLUSHED_CALLS: usize = 1000;

/// Gives the real stdout, and sends what the student prints to stderr.
#[cfg(unix)]
fn take_stdout() -> std::fs::File {
    extern "C" {
        #[link_name = "dup"]
        fn duplicate(from: i32) -> i32;
        #[link_name = "dup2"]
        fn duplicate_onto(from: i32, onto: i32) -> i32;
    }
    // Nothing else owns the new descriptor.
    unsafe {
        let stdout = std::os::unix::io::FromRawFd::from_raw_fd(duplicate(1));
        duplicate_onto(2, 1);
        stdout
    }
}

#[cfg(windows)]
fn take_stdout() -> std::fs::File {
    use std::os::windows::io::{AsRawHandle, FromRawHandle, RawHandle};
    const STDOUT: i32 = -11;
    extern "system" {
        fn SetStdHandle(stream: i32, handle: RawHandle) -> i32;
    }
    // Once it is replaced, nothing else uses the handle.
    unsafe {
        let stdout = std::fs::File::from_raw_handle(std::io::stdout().as_raw_handle());
        SetStdHandle(STDOUT, std::io::stderr().as_raw_handle());
        stdout
    }
}

pub fn run(calls: impl FnOnce(&mut Input)) {
    let stdout = take_stdout();
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).expect("the input can be read");
    let (called, answer) = (String::new(), String::new());
    let mut input = Input { bytes, at: 0, calls: 0, calls_begun: 0, called, watched: None, answer, stdout };
    calls(&mut input);
    input.answer.push('\n');
    input.flush();
}

/// What is still to be read, and the answer so far.
pub struct Input {
    bytes: Vec<u8>,
    at: usize,
    calls: usize,
    calls_begun: usize,
    called: String,
    watched: Option<Watcher>,
    answer: String,
    stdout: std::fs::File,
}

/// Prints an argument as it is after the call.
type Watcher = Box<dyn FnOnce(&mut String)>;

impl Input {
    pub fn argument<T: Argument>(&mut self, is_square: bool) -> T {
        T::read(self, if is_square { Length::OfSquare } else { Length::Stated })
    }

    pub fn watched<T: Argument + ChangedInPlace>(&mut self, is_square: bool) -> T {
        let (argument, watcher) = self.argument::<T>(is_square).watch();
        self.watched = Some(watcher);
        argument
    }

    pub fn show_watched(&mut self) {
        self.watched.take().expect("an argument is watched")(&mut self.answer);
    }

    /// The result is not dropped, since for a long list that would recurse as deep.
    pub fn show<T: Show>(&mut self, result: T) {
        result.show(&mut self.answer);
        std::mem::forget(result);
    }

    /// Reads the name of the next call, if there is one. What has been printed tells the judge which call crashed.
    pub fn next_call(&mut self) -> bool {
        if self.calls_begun == 0 {
            self.calls = self.word();
        }
        if self.calls_begun == self.calls {
            self.answer.push(']');
            return false;
        }
        self.answer.push(if self.calls_begun == 0 { '[' } else { ',' });
        self.calls_begun += 1;
        if self.calls <= MOST_FLUSHED_CALLS {
            self.flush();
        }
        self.called = self.word();
        true
    }

    pub fn called(&self) -> &str {
        &self.called
    }

    fn flush(&mut self) {
        self.stdout.write_all(self.answer.as_bytes()).expect("the answer can be written");
        self.answer.clear();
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

/// An argument in which the caller can see a change.
pub trait ChangedInPlace: Sized {
    fn watch(self) -> (Self, Watcher);
}

impl<T: Show + ?Sized> ChangedInPlace for &'static mut T {
    fn watch(self) -> (Self, Watcher) {
        let place: *mut T = self;
        // The value is never freed, and the watcher runs only after the call has given up its borrow.
        (unsafe { &mut *place }, Box::new(move |out| unsafe { &*place }.show(out)))
    }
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
