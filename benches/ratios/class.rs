//! An ordinary class in each language from an empty cache, beside the plain loop.

use crate::bench::{Bench, at_least, in_checkout, median};
use crate::plain::{self, plain_loop};

const STUDENTS: usize = 30;
const CASES: usize = 10;

struct Language {
    name: &'static str,
    extension: &'static str,
    /// Three right solutions in `submissions`, which differ in their method and in what they use of the library.
    models: [&'static str; 3],
    /// The line that asks for a part of the library, with `{}` for its name.
    import: &'static str,
    /// What students ask for without needing it.
    unused: &'static [&'static str],
    rounds: usize,
    target: f64,
}

const LANGUAGES: [Language; 4] = [
    Language {
        name: "C",
        extension: "c",
        models: ["queue", "rounds", "recursive"],
        import: "#include <{}>",
        unused: &["stdlib.h", "string.h", "math.h", "ctype.h", "assert.h"],
        rounds: 9,
        target: 1.0,
    },
    Language {
        name: "C++",
        extension: "cpp",
        models: ["queue", "layers", "arrays"],
        import: "#include <{}>",
        unused: &["string", "algorithm", "cmath", "cstdio", "iomanip", "map", "cstdlib"],
        rounds: 3,
        target: 1.7,
    },
    Language {
        name: "Java",
        extension: "java",
        models: ["queue", "layers", "reader"],
        import: "import {};",
        unused: &["java.io.*", "java.util.Arrays", "java.lang.Math", "java.util.ArrayList", "java.util.HashMap"],
        rounds: 3,
        target: 2.3,
    },
    Language {
        name: "Python",
        extension: "py",
        models: ["queue", "layers", "lists"],
        import: "import {}",
        unused: &["math", "sys", "itertools", "os", "heapq"],
        rounds: 9,
        target: 2.5,
    },
];

pub fn run() {
    let bench = Bench::new();
    let cases = plain::write_boards(&bench, CASES);
    for language in &LANGUAGES {
        let students: Vec<_> = (0..STUDENTS).map(|number| enrol(&bench, language, number)).collect();
        let round = |_| {
            let plain = plain_loop(&bench, &students, &cases);
            bench.empty_cache();
            (plain, bench.adjudge(&format!("grade boards.yaml {} -j2 --sandbox require", language.extension)).wall)
        };
        let rounds: Vec<_> = (0..language.rounds).map(round).collect();
        let (plain, ours) = (median(rounds.iter().map(|it| it.0)), median(rounds.iter().map(|it| it.1)));
        let name = language.name;
        println!(
            "class: {STUDENTS} {name} students on {CASES} boards, in {ours:.2} s; the plain loop takes {plain:.2} s"
        );
        at_least(
            &format!("speed over the plain loop, in {name}"),
            median(rounds.iter().map(|(plain, ours)| plain / ours)),
            language.target,
        );
    }
}

/// Writes a student's own version of a model, with other names and other imports in another order, and gives its path.
fn enrol(bench: &Bench, language: &Language, number: usize) -> String {
    let Language { extension, unused, .. } = language;
    let model = in_checkout(&format!("benches/ratios/submissions/{}.{extension}", language.models[number % 3]));
    let model = std::fs::read_to_string(model).expect("a model solution");
    let model = model.replace("SIZE", &format!("size{number}")).replace("MOVES", ["moves", "steps"][number % 2]);
    let is_import = |line: &&str| ["#include ", "import ", "from "].iter().any(|start| line.starts_with(start));
    let (needed, code): (Vec<_>, Vec<_>) = model.lines().partition(is_import);
    let extra = (0..number % 4).map(|count| language.import.replace("{}", unused[(number + count) % unused.len()]));
    let mut imports: Vec<_> = needed.into_iter().map(str::to_owned).chain(extra).collect();
    if number % 5 >= 3 {
        imports.reverse();
    }
    // A few have a macro first, as Visual Studio teaches them to, and can then be given no precompiled header.
    if language.import.starts_with('#') && number % 14 == 13 {
        imports.insert(0, "#define _CRT_SECURE_NO_WARNINGS".to_owned());
    }
    let (comment, file) = match *extension {
        "py" => ("#", format!("py/student{number}.py")),
        "java" => ("//", format!("java/student{number}/Main.java")),
        _ => ("//", format!("{extension}/student{number}.{extension}")),
    };
    bench.write(&file, format!("{comment} Student {number}\n{}\n{}\n", imports.join("\n"), code.join("\n")));
    file
}
