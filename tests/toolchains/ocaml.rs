//! OCaml.

use crate::*;

#[test]
#[ignore = ".ci/languages installs OCaml and runs this"]
fn ocaml() {
    need!("ocamlopt");
    let right = "let () = print_int (read_int () * 2)\n";
    let down = "let rec down n = if n = 0 then 0 else down (n - 1) + 1\n";
    let deep = format!("{down}let () = print_int (down 1000000 - 999958)\n");
    let too_deep = format!("{down}let () = print_int (down 100000000)\n");
    let mut students = Basics {
        file: "main.ml",
        right,
        wrong: "let () = print_int 41\n",
        broken: "let () = print_int (42\n",
        crash: ("let a = [| 1 |]\nlet () = print_int a.(read_int ())\n", "\"main.ml\", line 2"),
        large: "let () = print_int (Bytes.length (Bytes.make 600_000_000 'a'))\n",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let modules = [
        ("answer.ml", "let () = print_int (Maths.twice (read_int ()))\n"),
        ("maths.ml", "let twice n = n * Words.count \"a b\"\n"),
        ("maths.mli", "val twice : int -> int\n"),
        ("words.ml", "let count text = List.length (Str.split (Str.regexp \" \") text)\n"),
        ("test.ml", "let () = print_int (Maths.twice 1)\n"),
    ];
    students.extend([student("modules", "AC", &modules), student("odd_name", "AC", &[("-my lab (1).ml", right)])]);
    check("ocaml", &[], &students);
}
