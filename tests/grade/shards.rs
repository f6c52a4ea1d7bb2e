//! Shards, once merged, are the whole run.

use crate::support::Desk;
use crate::{ECHO, echo_problem, without_figures};

fn class() -> Desk {
    let desk = echo_problem(7, "");
    desk.script("c/a", ECHO)
        .script("c/b", "read n; echo $((n % 5))")
        .write("c/c.pdf", "%PDF")
        .script("c/d", "read n; exit $n");
    desk.script("c/e", "read n; echo $((n % 5)) # mine")
        .script("submissions/p/wrong_answer/wraps", "read n; echo $((n % 5))");
    desk
}

/// Grades each shard, and gives their files.
fn grade_shards(desk: &Desk, count: usize, options: &[&str]) -> Vec<String> {
    let grade = |index| {
        let file = format!("{index}-of-{count}.json");
        desk.run(
            &[&["grade", "p.yaml", "c", "--shard", &format!("{index}/{count}"), "--json", &file], options].concat(),
        )
        .exits(0);
        file
    };
    (1..=count).rev().map(grade).collect()
}

#[test]
fn merged_shards_give_the_report_and_the_exit_code_of_a_whole_run() {
    let desk = class();
    for (options, code) in [(&[][..], 1), (&["--fail-fast"], 1), (&["--fail-under", "0"], 0)] {
        let whole = without_figures(desk.grade(&[&["p.yaml", "c"], options].concat()).exits(code).json());
        for count in [1, 2, 4] {
            let files = grade_shards(&desk, count, options);
            let args: Vec<&str> =
                ["report", "--json", "-"].into_iter().chain(files.iter().map(String::as_str)).collect();
            assert_eq!(without_figures(desk.run(&args).exits(code).json()), whole, "{count} shards, {options:?}");
        }
    }
}

#[test]
fn shares_are_equal_and_split_few_submissions() {
    let desk = class();
    let share = |file: &String| {
        let run: serde_json::Value = serde_json::from_str(&desk.read(file)).unwrap();
        run["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| result["cases"].as_array().unwrap().len())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        grade_shards(&desk, 3, &[]).iter().rev().map(share).collect::<Vec<_>>(),
        [vec![7, 4], vec![3, 7, 2], vec![5, 7]]
    );
}

#[test]
fn a_shard_with_nothing_to_do_still_merges() {
    let desk = echo_problem(1, "");
    desk.script("c/a", ECHO);
    let files = grade_shards(&desk, 2, &[]);
    desk.run(&["report", &files[0], &files[1]]).exits(0);
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_refused_by_name() {
    let desk = class();
    grade_shards(&desk, 3, &[]);
    desk.write("copy.json", desk.read("2-of-3.json"));
    let with_first_two = |more: &[&str]| desk.run(&[&["report", "1-of-3.json", "2-of-3.json"], more].concat()).exits(2);
    with_first_two(&[]).says("shard 3/3 is missing");
    with_first_two(&["3-of-3.json", "copy.json"]).says("copy.json: repeats shard 2/3, which 2-of-3.json holds");
    desk.run(&["grade", "p.yaml", "c", "--json", "whole.json"]);
    with_first_two(&["3-of-3.json", "whole.json"]).says("whole.json: is not a shard of the same run");
    desk.script("c/a", "echo edited").run(&["grade", "p.yaml", "c", "--shard", "3/3", "--json", "foreign.json"]);
    with_first_two(&["foreign.json"]).says("foreign.json: is not a shard of the same run");
    for bad in ["0/3", "4/3", "3", "1/0"] {
        desk.run(&["grade", "p.yaml", "c", "--shard", bad]).exits(2);
    }
}

#[test]
fn whole_runs_of_different_students_are_put_together() {
    let desk = class();
    desk.run(&["grade", "p.yaml", "c/b", "--json", "b.json"]);
    desk.run(&["grade", "p.yaml", "c/a", "--json", "a.json"]);
    let run = desk.run(&["report", "b.json", "a.json", "--json", "-"]).exits(1).json();
    assert_eq!([&run["results"][0]["submission"], &run["results"][1]["submission"]], ["c/a", "c/b"]);
    desk.run(&["report", "a.json", "a.json"]).exits(2).says("grades c/a again");
}
