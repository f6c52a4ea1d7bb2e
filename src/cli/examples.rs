//! The problems that `init` can write out, which are built into the executable.

use clap::ValueEnum;

/// Files below a folder of this repository, each with its name and its text.
macro_rules! embed {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name)))),+]
    };
}

pub type Files = &'static [(&'static str, &'static str)];

pub const STARTER: Files = embed!("src/cli/starter": "problem.yaml", "statement.md");
pub const STARTER_IN_PYTHON: Files = embed!("src/cli/starter":
    "validator.py", "submissions/accepted/sum.py", "submissions/wrong_answer/no_negatives.py");
pub const STARTER_IN_RUST: Files = embed!("src/cli/starter":
    "validator.rs", "submissions/accepted/sum.rs", "submissions/wrong_answer/no_negatives.rs");
pub const KING: Files = embed!("problems/capture-the-king":
    "problem.yaml", "statement.md", "cases/examples.yaml", "cases/knights.yaml", "cases/moves.yaml", "cases/sides.yaml",
    "cases/unreachable.yaml", "cases/very-large.yaml");
pub const KING_EXAMPLES: Files = embed!("submissions/capture-the-king":
    "accepted/from_the_king.rs", "accepted/levels.py", "wrong_answer/first_knight_only.rs", "wrong_answer/dfs.py");

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Example {
    /// A program that asks its user questions
    Prompts,
    /// Arguments, files, stderr and exit codes
    Files,
    /// The teacher's header and `main`, in C
    TeacherMain,
    /// A case file of VPL
    Vpl,
    /// Numbered tests: N.run, N.out, N.err and N.rc
    Numbered,
    /// GitHub Classroom's autograding.json
    Autograding,
    /// Tests for pytest, in an open and a hidden group
    Pytest,
    /// Tests for Python's unittest
    Unittest,
    /// Tests for JUnit 5
    Junit,
    /// Tests for GoogleTest
    Gtest,
    /// Rust's #[test]
    Cargo,
    /// Tests for node:test
    Node,
    /// A script that writes JUnit XML
    TestCommand,
    /// A function on a binary tree
    Tree,
    /// A class, judged by sequences of calls
    Class,
    /// Python expressions and their values
    Expressions,
    /// A function that must use recursion and no loop
    Rules,
    /// A C program that must have no memory error
    Memory,
}

impl Example {
    pub fn files(self) -> Files {
        match self {
            Self::Prompts => embed!("examples/coursework/prompts":
                "problem.yaml", "statement.md", "submissions/accepted/area.py",
                "submissions/wrong_answer/perimeter.py"),
            Self::Files => embed!("examples/coursework/files":
                "problem.yaml", "statement.md", "submissions/accepted/number.py",
                "submissions/wrong_answer/drops_last_line.py"),
            Self::TeacherMain => embed!("examples/coursework/teacher-main":
                "driver.c", "problem.yaml", "statement.md", "stats.h", "submissions/accepted/largest/stats.c",
                "submissions/wrong_answer/starts-at-zero/stats.c"),
            Self::Vpl => embed!("examples/coursework/vpl":
                "statement.md", "submissions/accepted/convert.py", "submissions/wrong_answer/whole_degrees.py",
                "vpl_evaluate.cases"),
            Self::Numbered => embed!("examples/coursework/numbered":
                "statement.md", "submissions/accepted/count.py", "submissions/wrong_answer/counts_spaces.py",
                "tests/1.desc", "tests/1.err", "tests/1.in", "tests/1.out", "tests/1.rc", "tests/1.run",
                "tests/2.desc", "tests/2.err", "tests/2.out", "tests/2.rc", "tests/2.run", "tests/3.desc",
                "tests/3.err", "tests/3.out", "tests/3.rc", "tests/3.run"),
            Self::Autograding => embed!("examples/coursework/autograding":
                "autograding.json", "statement.md", "submissions/accepted/repository/greet.py",
                "submissions/wrong_answer/no-default/greet.py"),
            Self::Pytest => embed!("examples/coursework/pytest":
                "problem.yaml", "statement.md", "submissions/accepted/complete/stats.py",
                "submissions/wrong_answer/upper-middle/stats.py", "tests/test_basic.py", "tests/test_edges.py"),
            Self::Unittest => embed!("examples/coursework/unittest":
                "problem.yaml", "statement.md", "submissions/accepted/with-list/stack.py",
                "submissions/wrong_answer/queue/stack.py", "tests/test_stack.py"),
            Self::Junit => embed!("examples/coursework/junit":
                "problem.yaml", "statement.md", "submissions/accepted/reduced/Fraction.java",
                "submissions/wrong_answer/not-reduced/Fraction.java", "tests/FractionTest.java"),
            Self::Gtest => embed!("examples/coursework/gtest":
                "brackets.h", "problem.yaml", "statement.md", "submissions/accepted/stack/brackets.cpp",
                "submissions/wrong_answer/counts/brackets.cpp", "tests/brackets_test.cpp"),
            Self::Cargo => embed!("examples/coursework/cargo":
                "problem.yaml", "statement.md", "submissions/accepted/counted/src/lib.rs",
                "submissions/wrong_answer/totals/src/lib.rs", "tests/encode.rs"),
            Self::Node => embed!("examples/coursework/node":
                "problem.yaml", "statement.md", "submissions/accepted/slices/chunks.js",
                "submissions/wrong_answer/drops-the-rest/chunks.js", "tests/chunks.test.js"),
            Self::TestCommand => embed!("examples/coursework/test-command":
                "check.sh", "problem.yaml", "statement.md", "submissions/accepted/upper/initials.py",
                "submissions/wrong_answer/as-typed/initials.py"),
            Self::Tree => embed!("examples/coursework/tree":
                "problem.yaml", "statement.md", "submissions/accepted/mirror.py",
                "submissions/wrong_answer/only_the_root.py"),
            Self::Class => embed!("examples/coursework/class":
                "problem.yaml", "statement.md", "submissions/accepted/account.py",
                "submissions/wrong_answer/never_empty.py"),
            Self::Expressions => embed!("examples/coursework/expressions":
                "problem.yaml", "statement.md", "submissions/accepted/words.py",
                "submissions/wrong_answer/only_the_word.py"),
            Self::Rules => embed!("examples/coursework/rules":
                "problem.yaml", "statement.md", "submissions/accepted/recursive.py",
                "submissions/wrong_answer/with_a_loop.py"),
            Self::Memory => embed!("examples/coursework/memory":
                "problem.yaml", "statement.md", "submissions/accepted/reverse.c",
                "submissions/run_time_error/counts_from_one.c"),
        }
    }
}
