//! The file's format, and the files beside it.

use crate::*;

fn with(change: impl FnOnce(&mut Value)) -> String {
    let mut document = document(&[DOUBLES]);
    change(&mut document);
    format!("{document:#}")
}

#[test]
fn every_editors_form_gives_the_same_grade() {
    need!("python3");
    let old = json!([{"cell_type": "heading", "source": ["A"]}, {"cell_type": "code", "input": [DOUBLES]}]);
    let colab = json!({"colab": {"provenance": []}, "kernelspec": {"name": "python3", "display_name": "Python 3"}});
    let raw = json!({"cell_type": "raw", "source": "print(1)"});
    let files = [
        ("string.ipynb", with(|it| it["cells"][0]["source"] = DOUBLES.into())),
        ("three.ipynb", json!({"metadata": {"name": ""}, "nbformat": 3, "worksheets": [{"cells": old}]}).to_string()),
        ("colab.ipynb", with(|it| it["metadata"] = colab)),
        ("no-kernel.ipynb", with(|it| it["metadata"] = json!({"language_info": {"name": "plaintext"}}))),
        ("raw.ipynb", with(|it| it["cells"].as_array_mut().unwrap().push(raw))),
        (
            "nan.ipynb",
            with(|it| it["cells"][0]["outputs"] = json!(["NaN", 7, -8])).replace('7', "NaN").replace('8', "Infinity"),
        ),
        ("picture.ipynb", with(|it| it["cells"][0]["outputs"] = json!([{"data": {"image/png": "A".repeat(9 << 20)}}]))),
        ("windows.IPYNB", format!("\u{FEFF}{}", notebook(&[DOUBLES]).replace('\n', "\r\n"))),
        ("download.ipynb.txt", notebook(&[DOUBLES])),
        ("renamed.py", notebook(&[DOUBLES])),
    ];
    let run = grade(&class(DOUBLING, &files));
    for (name, _) in files {
        assert_eq!(outcome(&run, name), format!("AC {name}"), "{:#}", run.result(name));
        assert!(run.result(name)["source"][0]["text"].as_str().unwrap().ends_with(&format!("──\n{DOUBLES}\n")));
    }
}

#[test]
fn a_notebook_that_cannot_be_run_says_why() {
    let whole = notebook(&[DOUBLES]);
    let table = [
        ("comma", whole.replacen("\"code\",", "\"code\"", 1), "CE not-read", "expected `,` or `}` at line 5 column 7"),
        ("cut", whole[..40].to_owned(), "CE not-read", "the file is cut off at line 4"),
        ("merged", whole.replacen("    {", "<<<<<<< HEAD\n    {", 1), "CE not-read", "line 3 starts a merge conflict"),
        ("empty", String::new(), "CE not-read", "the file is empty"),
        ("other", "{}".into(), "CE not-read", "it has no `cells`"),
        (
            "number",
            with(|it| it["cells"][0]["source"] = 1.into()),
            "CE not-read",
            "neither text nor a list of lines at line",
        ),
        ("deep", format!("{{\"x\": {}", "[".repeat(100_000)), "CE not-read", "the file is cut off"),
        ("large", " ".repeat((64 << 20) + 1), "CE not-read", "over the limit of 64 MiB; clear its outputs"),
        ("text", notebook(&["md:print(1)", " "]), "CE", "a notebook without code"),
        (
            "r",
            with(|it| it["metadata"] = json!({"language_info": {"name": "R"}})),
            "JE",
            "a notebook in R; only Python",
        ),
        ("julia", with(|it| it["metadata"]["kernelspec"]["language"] = "julia".into()), "JE", "a notebook in julia"),
    ];
    for (name, text, expected, words) in table {
        let run =
            grade(&class(DOUBLING, &[(&format!("{name}/hw.ipynb"), text), (&format!("{name}/README"), "Hi".into())]));
        assert_eq!(outcome(&run, name), expected, "{name}");
        assert_told(&run, name, words);
    }
}

#[test]
fn a_notebook_goes_with_the_files_beside_it() {
    need!("python3");
    let (right, wrong) = (notebook(&[DOUBLES]), notebook(&["n = int(input())", "print(0 * n)"]));
    let files = [
        ("saved/hw.ipynb", wrong.clone()),
        ("saved/.ipynb_checkpoints/hw-checkpoint.ipynb", right.clone()),
        ("exported/hw.ipynb", wrong.clone()),
        ("exported/hw.py", "print(0 * int(input()))".into()),
        ("stale/hw.ipynb", right.clone()),
        ("stale/hw.py", "print(0 * int(input()))".into()),
        (
            "helper/hw.ipynb",
            notebook(&["from aid import double", "print(double(int(input())) * int(open('one.txt').read()))"]),
        ),
        ("helper/aid.py", "def double(n): return 2 * n\nif __name__ == '__main__': print(double(1))".into()),
        ("helper/one.txt", "1".into()),
        ("scratch/work.py", format!("import random\nrandom.seed(1)\n{DOUBLES}")),
        ("scratch/random.ipynb", wrong),
        ("loose.ipynb", right),
        ("loose.py", DOUBLES.into()),
        ("loose.html", "<p>".into()),
        ("instructions.ipynb", notebook(&["# Your code here"])),
    ];
    let run = grade(&class(DOUBLING, &files));
    let rows = ["saved", "exported", "stale", "helper", "scratch", "loose.py"];
    let expected = ["WA hw.ipynb", "WA hw.py", "AC hw.ipynb entry-point", "AC hw.ipynb", "AC work.py", "AC loose.py"];
    assert_eq!(rows.map(|row| outcome(&run, row)), expected);
    assert_told(&run, "loose.py", "`loose.ipynb` was taken as another form of `loose.py`");
    assert_eq!(run.json()["results"].as_array().unwrap().len(), rows.len());
}

#[test]
fn the_cache_depends_on_the_code_and_not_on_the_outputs() {
    need!("python3");
    let desk = class(DOUBLING, &[]);
    let again = |text: String| {
        let case = grade(desk.write("class/a.ipynb", text)).result("a.ipynb")["cases"][0].clone();
        (case["verdict"].clone(), case["cached"] == true)
    };
    assert_eq!(again(notebook(&[DOUBLES])), ("AC".into(), false));
    assert_eq!(again(with(|it| it["cells"][0]["outputs"] = json!([{"text": "42"}]))), ("AC".into(), true));
    assert_eq!(again(notebook(&["print(input())"])), ("WA".into(), false));
}
