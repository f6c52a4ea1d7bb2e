//! Function, text and interactive problems.

use crate::support::Desk;
use crate::{find, need, steady};

/// A C program whose `main` has this body.
fn c(body: &str) -> String {
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n";
    format!("{headers}int main(int argc, char **argv) {{\n(void)argc, (void)argv;\n{body}\nreturn 0;\n}}\n")
}

/// Reads a count and that many numbers, and prints the sum of a term for each.
fn adder(term: &str) -> String {
    c(&format!(
        r#"long n, x, sum = 0; scanf("%ld", &n); for (long i = 0; i < n; i++) scanf("%ld", &x), sum += {term}; printf("%ld\n", sum);"#
    ))
}

fn sums(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "sum/problem.yaml",
        format!("reference: right.c\n{settings}\ncases:\n  - {{input: \"1\\n5\\n\", expected: 5}}\n"),
    );
    desk.write("sum/right.c", adder("x")).write("wrong.c", adder("x + (i > 0 && x > 900)"));
    let generator = r#"int n = atoi(argv[1]); unsigned state = atoi(argv[2]); printf("%d\n", n);
        for (int i = 0; i < n; i++) state = state * 1664525 + 1013904223, printf("%u%c", 1 + (state >> 8) % 1000, i + 1 < n ? ' ' : '\n');"#;
    let validator = r#"int n, x; if (scanf("%d", &n) != 1 || n < 1) return 1;
        while (n--) if (scanf("%d", &x) != 1 || x < 1 || x > 1000) return 1;
        if (scanf("%d", &x) != EOF) return 1;"#;
    desk.write("sum/random.c", c(generator)).write("sum/valid.c", c(validator));
    desk
}

const GENERATED: &str = "generators: {random: random.c}\nstress: [\"random 200 {seed}\"]";

#[test]
fn text_shrinks_through_its_generator_and_then_under_its_validator() {
    need!("cc");
    let (saved, _) = find(&sums(&format!("{GENERATED}\nvalidator: valid.c")), &["sum", "wrong.c"], "WA");
    assert!(saved.ends_with("input: |\n      2\n      1 901\n    expected: |\n      902\n"), "{saved}");
}

#[test]
fn without_a_validator_only_what_the_generator_prints_is_tried() {
    need!("cc");
    let (saved, said) = find(&sums(GENERATED), &["sum", "wrong.c"], "WA");
    let call = regex_lite::Regex::new(r"`random ([2-5]) \d+` prints this input").unwrap();
    let size = &call.captures(&said).unwrap_or_else(|| panic!("{said}"))[1];
    assert!(saved.contains(&format!("input: |\n      {size}\n")) && said.contains("no `validator`"), "{saved}");
}

#[test]
fn a_problem_with_nothing_to_draw_from_says_so() {
    need!("cc");
    sums("").run(&["stress", "sum", "wrong.c"]).exits(2).says("nothing to draw new inputs from");
}

#[test]
fn a_broken_generator_checker_or_reference_is_no_find() {
    need!("cc");
    let run = |desk: &Desk| desk.run(&["stress", "sum", "wrong.c", "--runs", "20"]).exits(3);
    run(sums(GENERATED).write("sum/random.c", c("return 9;"))).says("the generator random.c failed");
    run(sums(GENERATED).write("sum/right.c", c("return 9;"))).says("the reference gets RE");
    let checked = format!("{GENERATED}\nchecker: {{program: check.c, protocol: kattis}}");
    run(sums(&checked).write("sum/check.c", c("return 9;"))).says("the checker check.c failed");
}

#[test]
fn a_saved_problem_brings_its_checker_along() {
    need!("cc");
    let desk = sums(&format!("{GENERATED}\nchecker: {{program: check.c, protocol: kattis, arguments: '0'}}"));
    let checker = r#"long right, given; fscanf(fopen(argv[2], "r"), "%ld", &right); scanf("%ld", &given);
        return labs(labs(given) - right) <= atoi(argv[4]) ? 42 : 43;"#;
    desk.write("sum/check.c", c(checker)).write("negated.c", adder("-x"));
    desk.run(&["stress", "sum", "negated.c", "--runs", "20"]).exits(0);
    find(&desk, &["sum", "wrong.c"], "WA");
    std::fs::remove_dir_all(desk.path("sum")).unwrap();
    std::fs::rename(desk.path("elsewhere"), desk.path("moved")).unwrap();
    desk.grade(&["moved/found.yaml", "negated.c"]).exits(0);
}

#[test]
fn a_function_problem_needs_no_generator() {
    need!("python3");
    let desk = Desk::new();
    let problem = "signature: 'top(prices: int[], label: string) -> string[]'\nreference: right.py\ncases:\n  \
                   - {args: {prices: [3, 9, 4], label: \"x: y\"}, expected: ['9', 'x: y']}\n  \
                   - {args: {prices: [-50, 8], label: ''}, expected: ['8', '']}\n";
    let solution = |top: &str| format!("def top(prices, label):\n    return [str({top}), label]\n");
    desk.write("top.yaml", problem).write("right.py", solution("max(prices)"));
    desk.write("wrong.py", solution("max(prices + [0])"));
    let (saved, _) = find(&desk, &["top.yaml", "wrong.py"], "WA");
    assert!(saved.ends_with("args: {prices: [-1], label: \"\"}\n    expected: [\"-1\", \"\"]\n"), "{saved}");

    // Where the reference fails there is no right answer, and so no find.
    desk.write("right.py", solution("max(price for price in prices if price >= 0)"));
    let said = steady(&desk.run(&["stress", "top.yaml", "wrong.py", "--runs", "25"]).exits(0));
    assert!(said.contains("could not be used. For the first, the reference gets RE"), "{said}");
}

#[test]
fn an_interactive_problem_is_stressed_through_its_generator() {
    need!("cc");
    let desk = Desk::new();
    let problem = "reference: right.c\ninteractor: {program: ask.c, protocol: kattis}\ngenerators: {pick: pick.c}\n\
                   stress: ['pick 1000 {seed}']\ncases:\n  - input: '1'\n";
    let asker = r#"int n, twice; fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\n", n); fflush(stdout);
        return scanf("%d", &twice) == 1 && twice == 2 * n ? 42 : 43;"#;
    let doubler = |twice: &str| c(&format!(r#"int n; scanf("%d", &n); printf("%d\n", {twice});"#));
    desk.write("ask.yaml", problem).write("ask.c", c(asker)).write("pick.c", c("puts(argv[1]);"));
    desk.write("right.c", doubler("2 * n")).write("wrong.c", doubler("2 * n % 256"));
    let (saved, _) = find(&desk, &["ask.yaml", "wrong.c"], "WA");
    assert!(saved.ends_with("input: |\n      128\n"), "{saved}");
    desk.write("ask.yaml", format!("{problem}    expected: 2\n"));
    desk.run(&["stress", "ask.yaml", "wrong.c"]).exits(2).says("are data for its interactor");
}
