//! What of a cell is run.

use crate::*;

#[test]
fn ipythons_own_syntax_is_taken_out_and_pythons_is_kept() {
    need!("python3");
    let table: [(&str, &[&str]); 17] = [
        ("plain", &["md:# print(1)", "n = int(input())", "", "# nothing", "n", "print(2 * n)"]),
        (
            "set-up",
            &[
                "%matplotlib inline\n%load_ext autoreload\n!pip install \\\n  numpy",
                "pip install x",
                "timeit f()",
                DOUBLES,
            ],
        ),
        ("block", &["if True:\n    !ls\nelse:\n    %timeit f(", DOUBLES]),
        ("time", &["%time n = int(input())", "m = %time max(n,\n  0)", "%time\nprint(n + m)"]),
        ("cell-time", &["%%time\nn = int(input())", "\n%%capture\nn *= 2", "%%html\n<b>it's</b>", "print(n)"]),
        ("help", &["len?", "?len", "str.*find*??", "x = 1 # why?", DOUBLES]),
        ("string", &["s = '''\n%a\n!b\n  c'''", "assert s == '\\n%a\\n!b\\n  c'", DOUBLES]),
        ("quotes", &["s = '\"\"\"' + \"\\\"(\" # '''\n%pwd\nt = 'a\\\n%b'", "assert t == 'a%b'", DOUBLES]),
        ("operator", &["m = 100\nn = (int(input())\n%m)\nb = n \\\n!= -1", "print(2 * n * b)"]),
        ("assigned", &["m = 100\nn = int(input())\nn %= m\nok = n !=m\nn = n %m", "print(2 * n * ok)"]),
        ("variable", &["ls = [2]", "ls += [1]", "run = ls[0]", "print(run * int(input()) * ls[1])"]),
        ("future", &["x = 1", "from __future__ import (division,\n annotations)\ndef f(a: Nope): pass", DOUBLES]),
        ("indented", &["def f():\n  return 2", "  n = int(input())\n  if n + 1:\n    print(f() * n)"]),
        ("tabs", &["def f():\n\tif 1:\n\t\treturn 2", "def g():\n        return f()\r\n", "print(g() * int(input()))"]),
        ("prompts", &[">>> for n in [int(input())]:\n...     print(2 * n)"]),
        ("display", &["assert 'colab' not in str(get_ipython())", "display(2 * int(input()))"]),
        (
            "exported",
            &[
                "get_ipython().run_line_magic('matplotlib', 'inline')",
                "if __name__ == '__main__':\n print(2 * int(input()))",
            ],
        ),
    ];
    let names = table.map(|(name, _)| format!("{name}.ipynb"));
    let files: Vec<_> = names.iter().zip(table).map(|(name, (_, cells))| (&**name, notebook(cells))).collect();
    let run = grade(&class(DOUBLING, &files));
    for name in &names {
        let result = run.result(name);
        assert_eq!(
            json!([result["verdict"], result["language"], result["notes"]]),
            json!(["AC", "python", null]),
            "{result:#}"
        );
    }
}

#[test]
fn what_is_left_out_is_noted_and_needs_review_if_marks_are_missed() {
    need!("python3");
    let cells = |last| notebook(&["%%writefile aid.py\nn = 2", "md:text", "x = 1\nnames = !ls\n%run other.py", last]);
    let files = [
        ("a.ipynb", cells(DOUBLES)),
        ("b.ipynb", cells("import aid\nprint(aid.n * int(input()))")),
        ("c.ipynb", notebook(&["2 * int(input())"])),
    ];
    let desk = class(DOUBLING, &files);
    let run = grade(&desk);
    let note = "only the Python in `a.ipynb` was run, which leaves out `%%writefile aid.py` (cell 1, line 1), \
                `names = !ls` (cell 3, line 2), `%run other.py` (cell 3, line 3)";
    assert_eq!((outcome(&run, "a.ipynb"), &run.result("a.ipynb")["notes"]), ("AC a.ipynb".into(), &json!([note])));
    assert!(outcome(&run, "b.ipynb").contains("not-read"));
    assert_eq!(outcome(&run, "c.ipynb"), "WA c.ipynb not-read");
    assert_told(&run, "c.ipynb", "`c.ipynb` has no `print`");
    desk.run(&["plan", "p.yaml", "class"]).exits(0).says("`%run other.py`");
}
