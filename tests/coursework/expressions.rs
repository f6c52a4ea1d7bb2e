//! Python expressions, and problems that accept only one form of solution.

use crate::{assert_refused, desk, field, need};

#[test]
fn values_are_compared_as_python_compares_them() {
    need!("python3");
    let table = [
        ("[(1, 'a'), {2: {3}}]", r#""[(1.0, \"a\"), {2: {3}}]""#, ""),
        ("Counter('aab')", "\"{'b': 1, 'a': 2}\"", ""),
        ("10 ** 5000 + 1 > 10 ** 5000", "true", ""),
        ("0.1 + 0.2", "0.3", ""),
        ("['a', None, 1]", "['a', null, 1]", ""),
        ("x = 2; x * x", "4", ""),
        ("10 ** 20 + 1", "100000000000000000000", "expected `100000000000000000000`, got `100000000000000000001`"),
        ("[[1, 2]]", "'[(1, 2)]'", "at [0]: expected a tuple `(1, 2)`, got a list `[1, 2]`"),
        ("'3'", "3", "expected an int `3`, got a string `'3'`"),
        ("{'a': [1, 3]}", "\"{'a': [1, 2]}\"", "at ['a'][1]: expected `2`, got `3`"),
        ("{1, 3}", "'{1, 2}'", "the item `2` is missing"),
        ("print(1)", "1", "expected `1`, but nothing was returned"),
        ("Same()", "1", "expected `1`, got `<Same object>`"),
        ("__import__('os')._exit(0)", "None", "it ended before the expression had a value"),
    ];
    let cases: String =
        table.iter().map(|(text, value, _)| format!("- {{eval: {text:?}, expected: {value}}}\n")).collect();
    let student =
        "Counter\nclass Same:\n    def __eq__(self, other): return True\n    def __repr__(self): return '1'\n";
    let graded =
        desk(&[("p.yaml", &format!("cases:\n{cases}")), ("s.py", student)]).grade(&["p.yaml", "s.py"]).exits(1);
    for (number, (text, _, message)) in table.into_iter().enumerate() {
        let verdict = if message.is_empty() { "AC" } else { "WA" };
        assert_eq!(["verdict", "message"].map(|key| field(&graded, "s.py", number, key)), [verdict, message], "{text}");
    }
}

#[test]
fn exceptions_examples_and_other_files_are_told_apart() {
    need!("python3");
    let problem = "cases: [{eval: 'first([])', raises: LookupError}, {eval: 'first([4711])', expected: 4711}, {eval: 'two()', expected: 2}]";
    let desk = desk(&[
        ("p.yaml", problem),
        (
            "class/demo/work.py",
            "def first(xs): return xs[0]\nprint(first(int(input())))\nexit()\ndef two(): return 2\n",
        ),
        ("class/demo/plot.py", "print(input())"),
        ("class/other.py", "def first(xs):\n    return 1 // len(xs)\n"),
        ("class/quiet.py", "def first(xs): return None\ndef two(): return deque([2]).pop()"),
        ("class/s.c", "int main() {}"),
    ]);
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    let verdicts = ["demo", "other.py", "quiet.py", "s.c"].map(|student| graded.verdicts(student));
    assert_eq!(verdicts, ["AC AC AC", "WA WA RE", "WA WA AC", "CE CE CE"]);
    assert_eq!(field(&graded, "other.py", 0, "message"), "it should raise LookupError, and raised `ZeroDivisionError`");
    assert_eq!(field(&graded, "quiet.py", 0, "message"), "it should raise LookupError, and gave `None`");
    let stderr = field(&graded, "other.py", 0, "stderr");
    assert!(stderr.contains("\"other.py\", line 2") && !stderr.contains("expression.py"), "{stderr}");
    desk.write("p.yaml", format!("implicit_imports: false\n{problem}"));
    assert_eq!(desk.grade(&["p.yaml", "class/quiet.py"]).verdicts("class/quiet.py"), "WA WA RE");
}

#[test]
fn the_expected_value_is_nowhere_in_the_students_process() {
    need!("python3");
    let search = "import gc, os, sys\ndef f(mark):\n    seen = [sys.argv, os.environ, os.listdir('.'), sys.stdin.read(), *gc.get_objects()]\n    \
                  top = os.path.dirname(os.path.dirname(__file__))\n    \
                  seen += [open(os.path.join(at, name), 'rb').read() for at, _, names in os.walk(top) for name in names]\n    \
                  wanted = mark + '-' + mark\n    \
                  return [wanted for it in seen if isinstance(it, (bytes, str, list, tuple, dict)) and wanted in repr(it)[:10**6]][:1]";
    let cases = "cases: [{eval: f('a1'), expected: \"['a1-a1']\"}, {eval: \"x = ['b2-b2']; f('b2')\", expected: \"['b2-b2']\"}]";
    assert_eq!(desk(&[("p.yaml", cases), ("s.py", search)]).grade(&["p.yaml", "s.py"]).verdicts("s.py"), "WA AC");
}

#[test]
fn regen_writes_literals_beside_other_cases() {
    need!("python3");
    let problem = "reference: r.py\ncases:\n- eval: pair('a')\n- {eval: pair(1), expected: '(1.0, 1)'}\n- {eval: 'pair()', raises: TypeError}\n\
                   - {eval: 'pair(2)[0]', expected: todo}\n- {eval: str(7)}\n- input: x\n";
    let desk =
        desk(&[("p.yaml", problem), ("r.py", "def pair(x): return x, x\nif __name__ == '__main__': print(input())")]);
    desk.run(&["regen", "p.yaml"]).exits(0).says("0 stale and 4 missing");
    assert_eq!(desk.grade(&["p.yaml"]).exits(0).verdicts("reference"), ["AC"; 6].join(" "));
    desk.run(&["verify", "p.yaml"]).exits(0);
    desk.run(&["stress", "p.yaml", "r.py"]).exits(2).says("`eval`");
    desk.write("p.yaml", problem.replace("TypeError", "KeyError"))
        .run(&["regen", "p.yaml"])
        .exits(3)
        .says("does not raise");
    desk.write("p.yaml", problem.replace("str(7)", "range(7)")).run(&["regen", "p.yaml"]).exits(3).says("no literal");
    assert_refused(
        &desk,
        "p.yaml",
        &[
            ("cases: [{eval: f(), expected: hello}]", "not a Python literal, as it cannot be read from `hello` on"),
            ("cases: [{eval: f(), expected: [(1, 2)]}]", "not a Python literal"),
            ("cases: [{eval: f(), expected: {1: 2}}]", "write a dict or a set in quotes"),
            ("cases: [{eval: 'f(', expected: 1}]", "not valid Python"),
            ("cases: [{eval: f()}]", "no `expected` or `raises`"),
            ("cases: [{eval: f(), expected: 1, raises: E}]", "not both"),
            ("cases: [{input: 1, expected: 1, raises: E}]", "`raises` is for an expression"),
            ("signature: 'f() -> int'\ncases: [{eval: f(), expected: 1}]", "there is no `signature`"),
        ],
    );
}

#[test]
fn mode_accepts_only_its_own_form() {
    need!("python3");
    let desk = desk(&[
        ("class/function.py", "def twice(n): return 2 * n"),
        ("class/program.py", "print(2 * int(input()))"),
        ("class/both.py", "def twice(n): return 0\nif __name__ == '__main__': print(2 * int(input()))"),
    ]);
    for (mode, verdicts, refused, words) in [
        ("function", ["AC", "CE", "WA"], "program.py", "asks for the function `twice(n: int) -> int`"),
        ("program", ["CE", "AC", "AC"], "function.py", "asks for a whole program"),
    ] {
        desk.write(
            "p.yaml",
            format!("mode: {mode}\nsignature: 'twice(n: int) -> int'\ncases: [{{args: {{n: 2}}, expected: 4}}]"),
        );
        let graded = desk.grade(&["p.yaml", "class"]).exits(1);
        assert_eq!(["function.py", "program.py", "both.py"].map(|student| graded.verdicts(student)), verdicts);
        assert!(field(&graded, refused, 0, "message").contains(words));
    }
}

#[test]
fn expressions_run_in_the_python_that_the_problem_states() {
    need!("pypy3");
    let problem = "languages: [pypy]\nlimits: {time: 20s}\ncases: [{eval: name(), expected: \"'pypy'\"}]";
    let desk = desk(&[("p.yaml", problem), ("s.py", "import sys\ndef name(): return sys.implementation.name")]);
    assert_eq!(desk.grade(&["p.yaml", "s.py"]).verdicts("s.py"), "AC");
}
