//! A marker in a hidden case reaches no report that a student may see, whichever way a program or a checker lets it out.

use crate::need;
use crate::support::Desk;

const MARKER: &str = "SECRET-4711";

#[test]
fn no_field_carries_hidden_data_to_a_student() {
    need!("python3");
    let checkers = [
        "",
        "import sys\nsys.exit(42 if float(sys.stdin.read()) == float(open(sys.argv[2]).read()) else 43)",
        "import sys\nopen(sys.argv[3] + '/judgemessage.txt', 'w').write(open(sys.argv[1]).read())\nsys.exit(43)",
    ];
    let programs = [
        "print(input())",
        "raise ValueError(input())",
        "__import__(input())",
        "import sys\nsys.exit('Sanitizer failed to allocate ' + input())",
    ];
    for checker in checkers {
        let desk = Desk::new();
        let setting = if checker.is_empty() { "" } else { "checker: {program: check.py, protocol: kattis}" };
        let cases =
            format!("- {{input: {MARKER}, expected: {MARKER}-answer, hidden: true}}\n- {{input: 1, expected: 2}}");
        desk.write("check.py", checker).write("p.yaml", format!("{setting}\ncases:\n{cases}"));
        for (number, program) in programs.iter().enumerate() {
            desk.write(&format!("class/{number}.py"), program)
                .write(&format!("class/rivals-{number}/main.py"), program);
            desk.write(&format!("class/rivals-{number}/other.py"), programs[(number + 1) % programs.len()]);
        }
        let reports = ["--verbose", "--junit=out/r.xml", "--markdown=out/r.md", "--feedback=out/pages"];
        let graded = desk.run(&[&["grade", "p.yaml", "class", "--json=run.json"], &reports[..]].concat());
        let single = desk.run(&[
            "grade",
            "p.yaml",
            "--program=class/rivals-0",
            "--gradescope=out/results.json",
            "--csv=out/g.csv",
        ]);
        let compared = desk.run(&["report", "run.json", "--compare=run.json", "--verbose"]);
        assert!(desk.read("run.json").contains(MARKER), "the teacher's own record must have it");

        let mut seen = vec![adjudge::Run::read(desk.path("run.json")).unwrap().to_string()];
        seen.extend([graded, single, compared].map(|run| run.stdout + &run.stderr));
        let files = walkdir::WalkDir::new(desk.path("out")).into_iter().flatten().filter(|it| it.file_type().is_file());
        seen.extend(files.map(|file| std::fs::read_to_string(file.path()).unwrap()));
        assert_eq!(seen.len(), 8 + 2 * programs.len());
        seen.iter().for_each(|text| assert!(!text.contains(MARKER), "{text}"));
    }
}
