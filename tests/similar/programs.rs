//! Seeded programs in each language, and copies of them in disguise. They parse, and are never run.

// The benchmark uses only a part of this.
#![allow(dead_code)]

/// `F` is a function's name, `A` and `B` its parameters, `X` a variable and `E` an expression.
pub struct Syntax {
    pub extension: &'static str,
    around: [&'static str; 2],
    function: &'static str,
    declaration: &'static str,
    conditions: [&'static str; 2],
    /// What ends a statement, and a block.
    ends: [&'static str; 2],
    comment: &'static str,
}

const C: Syntax = Syntax {
    extension: "c",
    around: ["#include <stdio.h>", ""],
    function: "int F(int A, int B) {",
    declaration: "int X = E",
    conditions: ["if (E) {", "while (E) {"],
    ends: [";", "}"],
    comment: "//",
};
const JAVA: Syntax =
    Syntax { extension: "java", around: ["class Main {", "}"], function: "static int F(int A, int B) {", ..C };
const SCRIPT: Syntax =
    Syntax { extension: "js", around: ["", ""], function: "function F(A, B) {", declaration: "let X = E", ..C };

pub const WITH_GRAMMAR: [Syntax; 9] = [
    C,
    JAVA,
    Syntax {
        extension: "py",
        function: "def F(A, B):",
        declaration: "X = E",
        conditions: ["if E:", "while E:"],
        ends: ["", ""],
        comment: "#",
        ..SCRIPT
    },
    Syntax { extension: "cpp", ..C },
    Syntax { extension: "cs", ..JAVA },
    SCRIPT,
    Syntax { extension: "ts", function: "function F(A: number, B: number): number {", ..SCRIPT },
    Syntax {
        extension: "go",
        around: ["package main", ""],
        function: "func F(A int, B int) int {",
        declaration: "X := E",
        conditions: ["if E {", "for E {"],
        ends: ["", "}"],
        ..C
    },
    Syntax {
        extension: "rs",
        function: "fn F(mut A: i32, mut B: i32) -> i32 {",
        declaration: "let mut X = E",
        conditions: ["if E {", "while E {"],
        ..SCRIPT
    },
];
pub const PYTHON: &Syntax = &WITH_GRAMMAR[2];
pub const RUBY: Syntax = Syntax {
    extension: "rb",
    function: "def F(A, B)",
    declaration: "X = E",
    conditions: ["if E", "while E"],
    ends: ["", "end"],
    comment: "#",
    ..SCRIPT
};

#[derive(Clone, Copy, Default)]
pub struct Disguise {
    pub renames: bool,
    /// Comments, blank lines and another indentation.
    pub reformats: bool,
    pub reorders: bool,
    /// A statement that does nothing follows each one that does something.
    pub inserts: bool,
}

pub const EVERY_DISGUISE: Disguise = Disguise { renames: true, reformats: true, reorders: true, inserts: true };

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    /// The first are the likeliest, so that some code is common and some rare, as in a class.
    fn among<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        let most = self.below(choices.len()) + 1;
        choices[self.below(most)]
    }
}

impl Syntax {
    /// A program with a function of 20 lines for each seed. Equal seeds give equal functions.
    pub fn program(&self, seeds: impl IntoIterator<Item = u64>, disguise: Disguise) -> String {
        let mut functions: Vec<_> = seeds.into_iter().map(|seed| self.function(seed, disguise)).collect();
        if disguise.reorders {
            functions.reverse();
        }
        format!("{}\n{}{}\n", self.around[0], functions.concat(), self.around[1])
    }

    fn function(&self, seed: u64, disguise: Disguise) -> String {
        let mut random = Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let names = if disguise.renames { ["left", "right", "total", "step"] } else { ["a", "b", "sum", "i"] };
        let expression = |random: &mut Random, known: &[&str]| {
            let (signs, numbers) = (["+", "-", "*", "%", "/"], ["1", "2", "0", "10", "3", "5", "7", "100", "60"]);
            let [first, second] = [(); 2].map(|()| random.among(known));
            format!("{first} {} {second} {} {}", random.among(&signs), random.among(&signs), random.among(&numbers))
        };
        let [end, block_end] = self.ends;
        let declared = |name: &str, value: &str| self.declaration.replace('X', name).replace('E', value) + end;
        let name = format!("{}{seed}", if disguise.renames { "work" } else { "part" });
        // Each line with its depth.
        let mut lines = vec![(0, self.function.replace('F', &name).replace('A', names[0]).replace('B', names[1]))];
        lines.extend((2..4).map(|known| (1, declared(names[known], &expression(&mut random, &names[..known])))));
        while lines.len() < 17 {
            let is_nested = random.below(3) == 0;
            if is_nested {
                let test = format!(
                    "{} {} {}",
                    random.among(&names),
                    random.among(&["<", ">", "!="]),
                    expression(&mut random, &names)
                );
                lines.push((1, random.among(&self.conditions).replace('E', &test)));
            }
            lines.push((
                1 + usize::from(is_nested),
                format!("{} = {}{end}", random.among(&names), expression(&mut random, &names)),
            ));
            lines.extend(is_nested.then(|| (1, block_end.to_owned())));
        }
        lines.extend([(1, format!("return {}{end}", names.join(" + "))), (0, block_end.to_owned())]);

        let mut text = String::new();
        for (number, (depth, line)) in lines.iter().enumerate() {
            let indent = if disguise.reformats { "\t" } else { "    " }.repeat(*depth);
            text += &format!("{indent}{line}\n");
            if disguise.reformats {
                text += &format!("\n{indent}{} step {number}\n", self.comment);
            }
            if disguise.inserts && (line.contains(" = ") || line.contains(":=")) {
                let (junk, [first, ..]) = (format!("junk{number}"), names);
                let mut inserted = vec![declared(&junk, &format!("{first} + 1")), format!("{junk} += 2{end}")];
                let test = if number % 2 == 0 {
                    format!("{junk} > 9")
                } else {
                    if block_end.is_empty() { "False" } else { "false" }.to_owned()
                };
                inserted.extend([
                    self.conditions[0].replace('E', &test),
                    format!("  {junk} = 0{end}"),
                    block_end.to_owned(),
                ]);
                inserted.iter().for_each(|line| text += &format!("{indent}{line}\n"));
            }
        }
        text
    }
}

/// The seeds of the functions that are student `number`'s own.
pub fn own(number: u64, functions: u64) -> std::ops::Range<u64> {
    number * 100..number * 100 + functions
}
