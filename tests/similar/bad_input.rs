//! Files that cannot be compared well, names that are not text, and arguments that cannot work.

use crate::programs::own;
use crate::{class, python, score, similar, standing_out};

#[test]
fn a_broken_or_huge_file_costs_only_its_own_precision() {
    let desk = class(6);
    desk.write("class/broken.py", python(own(1, 3)).replacen("def part102(a, b):", "def part102(a, b:", 1));
    desk.write("class/huge.py", python(own(2, 3)) + &"\"text that goes on and on, and on\"\n".repeat(100_000));
    desk.write("class/binary.py", [0_u8, 159, 0, 1].repeat(100)).write("class/empty.py", "");
    desk.write("class/deep.c", format!("int x = {}1{};", "(".repeat(50_000), ")".repeat(50_000)));
    desk.write("class/table.c", format!("int f() {{ return g({}0); }}", "1, ".repeat(30_000)));
    desk.write("class/table2.c", desk.read("class/table.c"));
    let found = similar(&desk, &["class"]);
    assert_eq!(standing_out(&found), ["huge.py s02.py", "broken.py s01.py"]);
    assert_eq!(score(&found, "huge.py", "s02.py"), 1.0);
    let notes = found["notes"].to_string();
    for words in ["`broken.py` does not parse at line", "`huge.py` is large", "that can be read: binary.py"] {
        assert!(notes.contains(words), "{words}: {notes}");
    }
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_every_format() {
    let desk = class(2);
    desk.write("class/=cmd\x1b[2J<img src=x>.py", python(own(1, 3)) + "# </template><script>alert(1)</script>\x1b\n");
    let run = desk.run(&["similar", "class", "--csv", "r.csv", "--html", "r.html"]).exits(0);
    let (table, page) = (desk.read("r.csv"), desk.read("r.html"));
    assert!(table.starts_with("a,b,score,stands_out,too_short,archived\r\n'=cmd"), "{table}");
    assert!([&run.stdout, &table, &page].iter().all(|text| !text.contains('\x1b')));
    assert!(!page.contains("<img") && !page.contains("<script>alert"));
}

#[test]
fn anonymous_reports_name_nobody() {
    let desk = class(3);
    let signed = "\"\"\"Handed in by Quokka.\n\"\"\"\n# Lab partner: Numbat\nprint('by Numbat', 4711, from_s01, myEchidna)\nquokka_total = (\n";
    desk.write("canvas/quokkaechidna_4711_5001_quokka_lab.py", python(own(1, 3)) + signed);
    desk.write(
        "canvas/wombat_4712_5002_wombat.rb",
        crate::programs::RUBY.program(0..3, Default::default()) + "# Numbat\n",
    );
    desk.write(
        "class/c1.c",
        format!("#define N 5 // Numbat\n{}", crate::programs::WITH_GRAMMAR[0].program(5..8, Default::default())),
    );
    desk.write("class/c2.c", desk.read("class/c1.c"));
    desk.write("canvas/bilby_4713_5003_bilby.rb", desk.read("canvas/wombat_4712_5002_wombat.rb"));
    let run = desk
        .run(&["similar", "class", "canvas", "--anonymize", "--html", "r.html", "--json", "r.json", "--csv", "r.csv"])
        .exits(0);
    for text in [run.stdout, desk.read("r.html"), desk.read("r.json"), desk.read("r.csv")] {
        assert!(text.contains("Submission 1"));
        for name in ["quokka", "wombat", "bilby", "numbat", "echidna", "4711", "s01"] {
            assert!(!text.to_lowercase().contains(name), "{name} in {text}");
        }
    }
    let scores = |flags: &[&str]| {
        let found = similar(&desk, &[&["class", "canvas"], flags].concat());
        crate::pairs(&found)
            .iter()
            .map(|pair| (pair["score"].clone(), pair["passages"][0]["b"]["last"].clone()))
            .collect::<Vec<_>>()
    };
    assert_eq!(scores(&["--anonymize"]), scores(&[]));
}

#[test]
fn arguments_that_cannot_work_are_refused() {
    let desk = class(2);
    desk.write("notes/readme.md", "no code");
    for (args, words) in [
        ("class/s01.py", "nothing to compare"),
        ("missing", "missing"),
        ("class --starter missing", "missing"),
        ("class --starter notes", "notes: holds no source file"),
        ("class --archive notes", "notes: holds no submission"),
        ("class --html class/s01.py", "would overwrite it"),
        ("class --json r --csv r", "would both write to r"),
    ] {
        desk.run(&[&["similar"], &args.split(' ').collect::<Vec<_>>()[..]].concat()).exits(2).says(words);
    }
}
