use super::*;

const DIALECTS: [Dialect; 6] =
    [Dialect::C, Dialect::Cpp, Dialect::Java, Dialect::JavaScript, Dialect::Python, Dialect::Rust];

#[test]
fn code_counts_and_comments_and_strings_do_not() {
    for (dialect, text, has_main, reads_input) in [
        (Dialect::Python, "# read the input()\n'''stdin'''\nprint('input()')", true, false),
        (Dialect::Python, "import sys; sys.stdout.write('4')", true, false),
        (Dialect::Python, "BIG = float('inf')\ndef f(): return input()", false, true),
        (Dialect::Python, "print(f'{int(input())}')", true, true),
        (Dialect::Python, "print(1)\ninput('Press Enter')", true, false),
        (Dialect::C, "// int main() { scanf }\nchar *s = \"main(scanf\";", false, false),
        (Dialect::C, "#define GET(x) scanf(\"%d\", &x)\nmain() { int n; GET(n); }", true, true),
        (Dialect::Cpp, "int main() { std::cin.tie(0); }", true, false),
        (Dialect::Cpp, "struct A { int main() { int n; std::cin >> n; } };", false, true),
        (Dialect::Java, "class A { void main(int n) { } /* System.in */ }", false, false),
        (Dialect::Java, "class A { static void main(String... a) { new Scanner(System . in); } }", true, true),
        (Dialect::JavaScript, "const fs = require('fs');\nfunction f() { fs.readFileSync(0); }", false, true),
        (Dialect::JavaScript, "(() => console.log(/stdin/))();", true, false),
        (Dialect::Rust, "/// stdin\nmod a { fn main() {} }", false, false),
    ] {
        let facts = facts(dialect, text);
        assert_eq!((facts.has_main, facts.reads_input), (has_main, reads_input), "{text}");
    }
}

#[test]
fn source_that_defeats_the_parser_is_still_taken_for_a_program() {
    let staircase: String = (0..600).map(|depth| format!("{}if 'x':\n", " ".repeat(depth))).collect();
    let continued: String = (0..600).map(|depth| format!("{}if 'x':\n", " \\\n".repeat(depth))).collect();
    let nested = format!("int main() {{ f{}{}; }}", "(".repeat(50_000), ")".repeat(50_000));
    let large = format!("int t[] = {{{}}};\nint main() {{}}", "1,".repeat(LARGEST_PARSED));
    assert!(facts(Dialect::Python, &staircase).has_main && facts(Dialect::Python, &continued).has_main);
    assert!(facts(Dialect::C, &nested).has_main && facts(Dialect::C, &large).has_main);
}

mod any_text {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = r##"( ) { } [ ] < > , ; : :: = => * . ' " """ ` \ / /* // # r#" R"( é 1'0 @ def class impl fn for
        lambda function import package record solve main self int input System.in #ifdef #else #endif (b) (int**b,int){"##;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn gives_places_that_lie_in_it(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split_whitespace().chain([" ", " ", "\n", "\n "]).collect::<Vec<_>>()), 0..40),
        ) {
            let text = pieces.concat();
            for facts in DIALECTS.map(|dialect| facts(dialect, &text)) {
                facts.function_for(&"solve(b: int[][]) -> int".parse().unwrap(), Dialect::Cpp);
                prop_assert!(text.is_char_boundary(facts.body_start));
                prop_assert!(facts.functions.iter().all(|function| text.is_char_boundary(function.name_at)));
            }
        }
    }
}
