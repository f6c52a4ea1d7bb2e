//! Hands each dialect to its own driver.

use super::{DRIVER, Start, c, cpp, csharp, go, java, javascript, leftover, native, python, rust, typescript};
use crate::language::layout::Layout;
use crate::model::{Entry, Signature};
use crate::source::{Dialect, Function};

/// The function to which a driver can pass the signature's arguments. For a class, its constructor.
pub fn callable(dialect: Dialect, start: &Start, signature: &Signature) -> Option<Function> {
    let function = start.entry.facts.function_for(signature, dialect)?;
    let can_be_called = match dialect {
        Dialect::C => c::statements(start, &function, signature).is_ok(),
        // Where the constructor takes nothing, the type's zero value will do.
        Dialect::Go if signature.is_class() => {
            signature.parameters.is_empty() || go::constructor(start, signature).is_some()
        }
        _ => true,
    };
    can_be_called.then_some(function)
}

/// Which of the functions of a class in C is missing or cannot be called.
pub fn c_class_fault(start: &Start, class: &Signature) -> Option<String> {
    c::statements(start, start.entry.facts.c_method(&class.name, "create")?, class).err()
}

/// A function that is known to be right, and its signature, to show that a compiler can build the driver.
pub fn sample_function(dialect: Dialect) -> (&'static str, &'static str) {
    let source = match dialect {
        Dialect::Plain => "",
        Dialect::CSharp => "class Solution { int Same(int n) { return n; } }",
        Dialect::Go => "func same(n int) int { return n }",
        Dialect::TypeScript => "function same(n: number): number { return n; }",
        Dialect::C | Dialect::Cpp => "int same(int n) { return n; }",
        Dialect::Java => "class Solution { int same(int n) { return n; } }",
        Dialect::JavaScript => "function same(n) { return n; }",
        Dialect::Python => "def same(n): return n",
        Dialect::Rust => "fn same(n: i32) -> i32 { n }",
    };
    (source, "same(n: int) -> int")
}

/// Decides what is compiled and run, adding a driver for a function.
pub fn arrange(dialect: Dialect, start: &Start, layout: &mut Layout) {
    if dialect.has_preprocessor() {
        leftover::rename_main(start, layout);
    }
    match dialect {
        // Its build file decides.
        _ if matches!(start.candidate.entry, Entry::Project { .. }) => {}
        Dialect::Plain => {
            layout.attempts = vec![start.all.iter().filter(|it| !it.is_header).map(|it| it.name.clone()).collect()]
        }
        Dialect::C => {
            native::arrange(start, layout, c::driver);
            c::end_void_main_well(start, layout);
        }
        Dialect::Cpp => native::arrange(start, layout, cpp::driver),
        Dialect::CSharp => csharp::arrange(start, layout),
        Dialect::Go => go::arrange(start, layout),
        Dialect::Java => java::arrange(start, layout),
        Dialect::JavaScript => javascript::arrange(start, layout),
        Dialect::Python => python::arrange(start, layout),
        Dialect::Rust => rust::arrange(start, layout),
        Dialect::TypeScript => typescript::arrange(start, layout),
    }
}

/// Has a C or C++ program print at once, so that a prompt comes before the input that it asks for, as at a terminal.
pub fn unbuffer_stdout(layout: &mut Layout) {
    let name = format!("{DRIVER}unbuffered");
    layout.write(&name, include_str!("../drivers/unbuffered.h"));
    layout.attempts.iter_mut().for_each(|sources| sources.push(name.clone()));
}
