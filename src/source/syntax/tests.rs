use super::*;

const DIALECTS: [Dialect; 9] = [
    Dialect::C,
    Dialect::Cpp,
    Dialect::CSharp,
    Dialect::Go,
    Dialect::Java,
    Dialect::JavaScript,
    Dialect::Python,
    Dialect::Rust,
    Dialect::TypeScript,
];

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
        (Dialect::Go, "package main\n// os.Stdin\nfunc (t T) main() { s.Scan(); _ = `fmt.Scan` }", false, false),
        (Dialect::Go, "package main\nfunc main() { fmt.Scan(&n) }", true, true),
        (Dialect::CSharp, "class A { void Main() { var s = @\"ReadLine\"; } }", false, false),
        (Dialect::CSharp, "namespace N;\nclass A { static async Task Main() { Console.ReadLine(); } }", true, false),
        (Dialect::CSharp, "class A {\n#if DEBUG\n#else\nstatic void Main() {}\n#endif\n}", true, false),
        (Dialect::CSharp, "#if false\n#if A\n#endif\nConsole.ReadLine(é);\n#else\nF();\n#endif", true, false),
        (Dialect::CSharp, "var line = Console.ReadLine();", true, true),
        (Dialect::CSharp, "private int[] seen = new int[9];\npublic int F() => G();", false, false),
        (Dialect::TypeScript, "declare const n: number;\nenum E { A }\nabstract class A { f = g(); }", false, false),
        (Dialect::TypeScript, "process.stdin.on('data', (it: Buffer) => {});", true, true),
        (Dialect::Rust, "/// stdin\nmod a { fn main() {} }", false, false),
    ] {
        let facts = facts(dialect, text);
        assert_eq!((facts.has_main, facts.reads_input), (has_main, reads_input), "{text}");
    }
}

#[test]
fn go_csharp_and_typescript_are_highlighted() {
    for (dialect, text) in [
        (Dialect::Go, "var a int = f(\"b\", 1) // c"),
        (Dialect::CSharp, "const int a = f(@\"b\", 1.5); // c"),
        (Dialect::TypeScript, "let a: number = f('b', 1); // c"),
    ] {
        let kinds: Vec<_> = tokens(dialect, text).into_iter().map(|(_, token)| token).collect();
        assert_eq!(kinds, [Token::Keyword, Token::Type, Token::String, Token::Constant, Token::Comment], "{text}");
    }
}

#[test]
fn source_that_defeats_the_parser_is_still_taken_for_a_program() {
    let staircase: String = (0..600).map(|depth| format!("{}if 'x':\n", " ".repeat(depth))).collect();
    let continued: String = (0..600).map(|depth| format!("{}if 'x':\n", " \\\n".repeat(depth))).collect();
    let nested = format!("int main() {{ f{}{}; }}", "(".repeat(50_000), ")".repeat(50_000));
    let large = format!("int t[] = {{{}}};\nint main() {{}}", "1,".repeat(LARGEST_PARSED));
    assert!(facts(Dialect::Python, &staircase).has_main && facts(Dialect::Python, &continued).has_main);
    let long = format!("package main\nfunc main() {{ list := 1\n{}}}", "list.a()\n".repeat(20_000));
    assert!(facts(Dialect::Go, &long).has_main && facts(Dialect::Go, &long).qualifiers.is_empty());
    assert!(facts(Dialect::C, &nested).has_main && facts(Dialect::C, &large).has_main);
}

mod any_text {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = r##"( ) { } [ ] < > , ; : :: = => * . ' " """ ` \ / /* // # r#" R"( é 1'0 @ def class impl fn for
        lambda function import package record solve main self int input System.in #ifdef #else #endif func using namespace global static list. #if (b) (int**b,int){"##;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn gives_places_that_lie_in_it(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split_whitespace().chain([" ", " ", "\n", "\n "]).collect::<Vec<_>>()), 0..40),
        ) {
            let text = pieces.concat();
            for dialect in DIALECTS {
                usage(dialect, &text);
            }
            for facts in DIALECTS.map(|dialect| facts(dialect, &text)) {
                facts.function_for(&"solve(b: int[][]) -> int".parse().unwrap(), Dialect::Cpp);
                prop_assert!(text.is_char_boundary(facts.body_start) && text.is_char_boundary(facts.usings_start));
                prop_assert!(facts.functions.iter().all(|function| text.is_char_boundary(function.name_at)));
            }
        }
    }
}
