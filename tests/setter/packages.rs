//! The layout of Kattis packages, their validators, and what is refused.

use crate::support::Desk;
use crate::{ECHO, LEGACY, NEWER, need, of_cases, package, timed_package, zip};

#[test]
fn cases_are_in_lexicographic_order_and_only_samples_are_shown() {
    let desk = timed_package(LEGACY, &["secret/2", "secret/10", "secret/1/a", "sample/1", "secret/-off"]);
    std::os::unix::fs::symlink("2.in", desk.path("p/data/secret/3.in")).unwrap();
    std::os::unix::fs::symlink("2.ans", desk.path("p/data/secret/3.ans")).unwrap();
    let run = desk.grade(&["p", "echo"]).exits(0).json();
    assert_eq!(of_cases(&run["results"][0], "name"), ["sample/1", "secret/1/a", "secret/10", "secret/2", "secret/3"]);
    assert_eq!(of_cases(&run["problems"][0], "hidden"), ["false", "true", "true", "true", "true"]);
    assert_eq!((&run["problems"][0]["name"], run["results"][0]["score"].as_f64()), (&"Echo".into(), Some(100.0)));
}

#[test]
fn samples_alone_are_graded_and_no_cases_are_refused() {
    timed_package(LEGACY, &["sample/1"]).grade(&["p", "echo"]).exits(0).says("no secret cases");
    let desk = timed_package(LEGACY, &[]);
    desk.write("p/data/secret/.gitkeep", "").grade(&["p", "echo"]).exits(2).says("has no cases");
    desk.write("p/data/secret/4.in", "").grade(&["p", "echo"]).exits(2).says("4.in: has no answer file 4.ans");
}

#[test]
fn the_default_validator_follows_each_group_s_flags() {
    let rows = [
        ("", "Yes 1", "yES\\n1", "AC"),
        ("", "1", "1.0", "WA"),
        ("case_sensitive", "Yes", "yes", "WA"),
        ("space_change_sensitive", "a b", "a  b", "WA"),
        ("space_change_sensitive", "a b", "A b", "AC"),
        ("float_absolute_tolerance 0.5", "100", "100.4", "AC"),
        ("float_absolute_tolerance 0.5", "100", "101", "WA"),
        ("float_relative_tolerance 0.1", "100", "109", "AC"),
        ("float_relative_tolerance 0.1", "0", "0.01", "WA"),
        ("float_tolerance 0.1", "0 100", "0.05 109", "AC"),
        ("float_tolerance 0.1", "2.5", "nan", "WA"),
    ];
    for (settings, file, key) in
        [(LEGACY, "testdata.yaml", "output_validator_flags"), (NEWER, "test_group.yaml", "output_validator_args")]
    {
        let desk = timed_package(settings, &[]);
        for (index, (flags, answer, output, _)) in rows.iter().enumerate() {
            let flags =
                if settings == LEGACY { format!("'{flags}'") } else { format!("[{}]", flags.replace(' ', ", ")) };
            desk.write(&format!("p/data/secret/{index:02}/{file}"), format!("{key}: {flags}"));
            desk.write(&format!("p/data/secret/{index:02}/1.in"), format!("{}\n", output.replace("\\n", "\n")));
            desk.write(&format!("p/data/secret/{index:02}/1.ans"), format!("{answer}\n"));
        }
        desk.script("copy", "while IFS= read -r line; do echo \"$line\"; done");
        assert_eq!(desk.grade(&["p", "copy"]).verdicts("copy"), rows.map(|row| row.3).join(" "));
    }
}

#[test]
fn a_custom_validator_gets_the_problem_s_flags_and_then_the_group_s() {
    let desk = timed_package("validation: custom\nvalidator_flags: one\n", &["sample/1", "secret/1"]);
    desk.write("p/data/secret/testdata.yaml", "output_validator_flags: two three");
    desk.script("p/output_validators/check/run", "to=$3; shift 3; echo \"$*\" > ${to}judgemessage.txt; exit 43");
    assert_eq!(of_cases(&desk.grade(&["p", "echo"]).exits(1).result("echo"), "message"), ["one", "one two three"]);
}

#[test]
fn a_case_s_own_file_and_constants_reach_the_validator() {
    let desk = timed_package(&format!("{NEWER}constants: {{no: 43, word: {{value: b}}}}"), &["secret/1", "secret/2"]);
    desk.write("p/data/secret/test_group.yaml", "output_validator_args: ['{{word}}']");
    desk.write("p/data/secret/2.yaml", "output_validator_args: [c]\nfull_feedback: true");
    desk.script("p/output_validator/run", "echo $4 > ${3}teammessage.txt; exit {{no}}");
    let run = desk.grade(&["p", "echo"]).exits(1).json();
    assert_eq!(of_cases(&run["results"][0], "message"), ["b", "c"]);
    assert_eq!(of_cases(&run["problems"][0], "hidden"), ["true", "false"]);
}

#[test]
fn interactive_packages_open_in_both_versions() {
    for (settings, folder) in [
        ("validation: custom interactive".to_owned(), "output_validators/talk"),
        (format!("{NEWER}type: [pass-fail, interactive]"), "output_validator"),
    ] {
        let desk = timed_package(&settings, &["secret/1"]);
        desk.script(&format!("p/{folder}/run"), "echo hi; read reply; [ $reply = hi ] && exit 42; exit 43");
        let graded = desk.script("rude", "echo go").grade(&["p", "echo", "rude"]);
        assert_eq!([graded.verdicts("echo"), graded.verdicts("rude")], ["AC", "WA"]);
    }
}

#[test]
fn what_is_not_supported_or_wrong_is_refused_by_name() {
    let (group, older) = ("data/secret/test_group.yaml", "data/secret/testdata.yaml");
    let scoring = &*format!("{NEWER}type: scoring");
    for (settings, file, contents, cause) in [
        (&*format!("{NEWER}type: multi-pass"), "x", "", "asks for an output validator"),
        (&format!("{NEWER}type: [submit-answer, interactive]"), "x", "", "3:7: a `submit-answer` problem cannot be"),
        (&format!("{NEWER}type: [multi-pass, submit-answer]"), "x", "", "`submit-answer` problem cannot be"),
        ("problem_format_version: 2099-01\nnew_key: 1", "x", "", "version `2099-01` is not supported"),
        ("limits: {memroy: 5}", "x", "", "did you mean `memory`?"),
        ("limits: [", "x", "", "problem.yaml:"),
        ("type: scoring\nscoring: {objective: min}", "x", "", "`objective`"),
        ("validation: custom", "x", "", "asks for an output validator"),
        (LEGACY, "output_validators/check.py", "", "lacks `validation: custom`"),
        ("validator_flags: float_tolerance", "x", "", "needs a number"),
        (LEGACY, older, "grading: custom", "testdata.yaml:1:10: `grading`: a custom grader is only for"),
        (LEGACY, older, "output_validator_flags: sloppy", "`sloppy` is not a flag"),
        (LEGACY, older, "grader_flags: always_accept", "excuse failed cases"),
        (LEGACY, "domjudge-problem.ini", "special_run = boolfind", "`special_run` is not supported"),
        (NEWER, group, "args: [\"a\\0b\"]", "cannot hold a NUL"),
        (NEWER, group, "output_validator_args: [float_tolerance, 1, float_absolute_tolerance, 1]", "already set"),
        (scoring, group, "max_score: unbounded", "unbounded scores are not supported"),
        (scoring, group, "static_validation_score: 5", "static validation"),
        (scoring, group, "require_pass: secret/none", "no earlier group"),
        (NEWER, "submissions/submissions.yaml", "accepted: {permited: [AC]}", "did you mean `permitted`?"),
    ] {
        let desk = timed_package(settings, &["secret/1"]);
        desk.write(&format!("p/{file}"), contents).grade(&["p", "echo"]).exits(2).says(cause);
    }
}

#[test]
fn a_link_back_up_is_refused() {
    let desk = timed_package(LEGACY, &["secret/1"]);
    std::os::unix::fs::symlink(".", desk.path("p/data/secret/again")).unwrap();
    desk.grade(&["p", "echo"]).exits(2).says("a link to a folder that it is in");
}

#[test]
fn a_zip_opens_with_or_without_a_folder_around_it_and_is_not_regenerated() {
    for (top, id) in [("", "a"), ("inner/", "inner")] {
        let desk = Desk::new();
        let files =
            [("domjudge-problem.ini", "timelimit='3'"), ("data/secret/1.in", "1\n"), ("data/secret/1.ans", "1")];
        let names = files.map(|(name, _)| format!("{top}{name}"));
        let entries: Vec<_> = names.iter().zip(files).map(|(name, (_, contents))| (&**name, contents)).collect();
        desk.write("a.zip", zip(&entries)).script("echo", ECHO);
        let problem = &desk.grade(&["a.zip", "echo"]).exits(0).json()["problems"][0];
        assert_eq!((problem["id"].as_str(), problem["time_limit_ms"].as_f64()), (Some(id), Some(3000.0)));
        desk.run(&["regen", "a.zip"]).exits(2).says("unpack it first");
        desk.write("b.zip", zip(&entries[..2])).grade(&["b.zip", "echo"]).exits(2).says(&format!("b.zip/{top}data"));
    }
}

#[test]
fn included_files_are_laid_over_any_submission_by_its_language() {
    need!("python3", "gcc");
    let desk = timed_package(NEWER, &["secret/1"]);
    desk.write("p/include/python3/main.py", "from answer import reply\nprint(reply(input()))\n");
    desk.write("p/include/default/size.h", "#define SIZE 99\n").write("p/include/default/table.txt", "from the table");
    desk.write("class/a/answer.py", "def reply(line):\n    return line\n").write("class/a/main.py", "print('own')\n");
    desk.write("class/d/v1/answer.py", "def reply(line):\n    return 0\nprint(reply(1))\n");
    desk.write("class/d/v2/answer.py", "def reply(line):\n    return line\n");
    let source = "#include <stdio.h>\n#include \"size.h\"\nint main() { char s[SIZE]; puts(fgets(s, SIZE, stdin)); }\n";
    desk.write("class/b.c", source).grade(&["p", "class"]).exits(0);
    desk.write("c.c", source.replace("stdin", "fopen(\"table.txt\", \"r\")"));
    desk.grade(&["p", "c.c"]).exits(1).says("from the table");
}

#[test]
fn the_languages_and_the_size_of_code_are_held_to() {
    let desk = timed_package(&format!("{NEWER}languages: [cpp, python3]\nlimits: {{code: 1}}"), &["secret/1"]);
    desk.write("a.c", "int main() {}").write("long.py", "print(input())\n".repeat(100));
    let graded = desk.grade(&["p", "a.c", "long.py"]).exits(1).says("takes only cpp, python").says("limit of 1 KiB");
    assert_eq!([graded.verdicts("a.c"), graded.verdicts("long.py")], ["CE", "CE"]);
}

#[test]
fn regen_takes_answers_from_an_accepted_solution_that_can_run() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1"]);
    desk.write("p/submissions/accepted/a.zig", "").write("p/submissions/accepted/b.py", "print(input())");
    desk.write("p/data/secret/1.ans", "stale\n").write("p/data/secret/2.in", "new\n");
    desk.run(&["regen", "p"]).exits(0);
    assert_eq!([desk.read("p/data/secret/1.ans"), desk.read("p/data/secret/2.ans")], ["secret/1\n", "new\n"]);
}

#[test]
fn a_missing_time_limit_is_derived_once_and_kept() {
    need!("python3");
    let desk = package(&format!("{NEWER}limits: {{time_resolution: 0.001}}"), &["secret/1"]);
    desk.grade(&["p", "echo"]).exits(2).says("--time-limit");
    desk.write("p/submissions/accepted/a.py", "import time\nwhile time.process_time() < 0.3: pass\nprint(input())");
    let limit = |graded: crate::support::Finished| graded.json()["problems"][0]["time_limit_ms"].as_f64().unwrap();
    let derived = limit(desk.grade(&["p", "echo"]).exits(0).says("2 times the"));
    assert!((590.0..3000.0).contains(&derived), "{derived}");
    assert_eq!(limit(desk.grade(&["p", "echo"])), derived);
    let stated = desk.grade(&["p", "echo", "--time-limit", "7"]).exits(0);
    assert!(!stated.stdout.contains("no time limit"));
    assert_eq!(limit(stated), 7000.0);
    desk.grade(&["p", "echo", "--shard", "1/2"]).exits(2).says("each shard would derive another");
}
