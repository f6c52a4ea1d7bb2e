//! The well-known causes of a failure, each with the sentence that names it. None of this changes a verdict.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::verdict;
use crate::check;
use crate::model::Verdict::{CompileError as CE, RunTimeError as RE, WrongAnswer as WA};
use crate::model::{Checker, Search, TokenRules, Verdict};

/// What is known of one failure.
#[derive(Default)]
pub(super) struct Evidence<'a> {
    /// What the compiler said, or the program's stderr.
    pub messages: &'a str,
    /// The student's own source files.
    pub sources: Vec<&'a str>,
    pub stdout: &'a [u8],
    /// The answer for stdout and its comparison, where it is checked without a program.
    pub answer: Option<(&'a [u8], &'a Checker)>,
    /// The names in the working folder at the start of the run.
    pub files: Vec<&'a str>,
    pub lacks_library: bool,
    pub may_start_children: bool,
    /// Runs the case again with typed input, and says whether the program then ends well.
    pub works_if_typed: Option<&'a dyn Fn() -> bool>,
}

enum Sign {
    InMessages(&'static str),
    InSource(&'static str),
    None,
}

struct Cause {
    verdicts: &'static [Verdict],
    /// A pattern. What its first group captures takes the place of `{}` in the sentence, and is passed to `holds`.
    sign: Sign,
    holds: fn(&Evidence, &str) -> bool,
    sentence: &'static str,
}

const MISSING_FILE: &str = concat!(
    r"(?:No such file or directory: '|FileNotFoundException: |NoSuchFileException: |no such file or directory, open '",
    r"|can't open file ')([^'\n(]*[^'\n( ])",
);
const WINDOWS_HEADER: &str =
    r"(?i)error: '?((?:conio|windows|winsock2?|io|direct|dos|tchar|process|stdafx|pch)\.h)\W+(?:No such|file not)";
const WINDOWS_FUNCTION: &str = concat!(
    r"(?:undefined reference to|error:)[^\n]*?[`'‘]((?:[fs]?scanf|[fs]?printf|gets|fopen|strn?cpy|strn?cat|strtok",
    r"|localtime)_s|_?(?:getche?|kbhit|itoa|strrev|strlwr|strupr|strcmpi|stricmp)|clrscr|Sleep)['’]",
);
const NOT_THERE: &str = "it opens `{}`, and there is no such file where it runs";

/// The first that fits is named.
const CAUSES: [Cause; 15] = [
    Cause {
        verdicts: &[CE],
        sign: Sign::InMessages(WINDOWS_HEADER),
        holds: |_, _| true,
        sentence: "`{}` is a header of Windows or Visual Studio, and the grading machine does not have it",
    },
    Cause {
        verdicts: &[CE],
        sign: Sign::InMessages(WINDOWS_FUNCTION),
        holds: |_, _| true,
        sentence: "`{}` exists only on Windows; use a function of standard C in its place",
    },
    Cause {
        verdicts: &[RE],
        sign: Sign::InMessages(r"No module named '(msvcrt|winsound|winreg|win32\w+)'"),
        holds: |_, _| true,
        sentence: "the module `{}` exists only on Windows",
    },
    Cause {
        verdicts: &[RE],
        sign: Sign::None,
        holds: |evidence, _| evidence.lacks_library && verdict::names_missing_library(evidence.messages),
        sentence: "it imports something that is not installed on the grading machine",
    },
    Cause {
        verdicts: &[RE],
        sign: Sign::InMessages(r"/multiprocessing/|/subprocess\.py|Cannot run program"),
        holds: |evidence, _| !evidence.may_start_children,
        sentence: "the sandbox keeps processes from being started, unless the problem allows it",
    },
    Cause {
        verdicts: &[RE],
        sign: Sign::InMessages(r"java\.(?:util\.NoSuchElement|lang\.NullPointer|lang\.NumberFormat)Exception"),
        holds: |evidence, _| evidence.works_if_typed.is_some_and(|works| works()),
        sentence: "a second Scanner or reader on `System.in` lost the input that the first had read ahead; \
            create only one",
    },
    Cause {
        verdicts: &[RE, WA],
        sign: Sign::InMessages(r"EOFError"),
        holds: |evidence, _| evidence.has_printed_the_answer(),
        sentence: "the answer is right but for a closing `input()`, which waits for a line that never comes",
    },
    Cause {
        verdicts: &[RE],
        sign: Sign::InMessages(r"java\.util\.NoSuchElementException"),
        holds: |evidence, _| evidence.has_printed_the_answer(),
        sentence: "the answer is right but for a closing read, which waits for input that never comes",
    },
    Cause {
        verdicts: &[RE],
        sign: Sign::InMessages(r"Cannot read keys when"),
        holds: |evidence, _| evidence.has_printed_the_answer(),
        sentence: "the answer is right but for a closing `Console.ReadKey()`, which needs a keyboard",
    },
    Cause {
        verdicts: &[RE, WA],
        sign: Sign::InMessages(MISSING_FILE),
        holds: |evidence, name| !evidence.files.contains(&name),
        sentence: NOT_THERE,
    },
    Cause {
        verdicts: &[RE, WA],
        sign: Sign::InMessages(MISSING_FILE),
        holds: |evidence, _| evidence.sources.iter().any(|it| it.contains("__file__") || it.contains("__dirname")),
        sentence: "it looks for `{}` beside its source, and the file is in the working folder; open it by its \
            name alone",
    },
    Cause {
        verdicts: &[WA],
        sign: Sign::None,
        holds: |evidence, _| evidence.is_right_but_for_case(),
        sentence: "the answer is right but for upper and lower case",
    },
    Cause {
        verdicts: &[WA],
        sign: Sign::None,
        holds: |evidence, _| evidence.is_right_but_for_prompts(),
        sentence: "the answer is right but for a prompt or other text before it, and this problem wants only \
            the answer",
    },
    // C and C++ say nothing when a file is not there.
    Cause {
        verdicts: &[RE, WA],
        sign: Sign::InSource(
            r#"(?m)^[^/\n]*\b(?:f(?:re)?open\s*\(\s*"([^"\n]+)"\s*,\s*"r|ifstream\s+\w+\s*[({]\s*"([^"\n]+)")"#,
        ),
        holds: |evidence, name| {
            !evidence.files.contains(&name.trim_start_matches("./"))
                && !name.starts_with("/dev/")
                && !evidence.has_no_use_for(name)
        },
        sentence: NOT_THERE,
    },
    Cause {
        verdicts: &[RE],
        sign: Sign::InMessages(r"EOFError"),
        holds: |_, _| true,
        sentence: "it asks for more input than the case has",
    },
];

/// One sentence on why it failed, if the cause is well known.
pub(super) fn explain(verdict: Verdict, evidence: &Evidence) -> Option<String> {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        let pattern = |cause: &Cause| if let Sign::InMessages(it) | Sign::InSource(it) = cause.sign { it } else { "" };
        CAUSES.iter().map(|cause| Regex::new(pattern(cause)).expect("a valid pattern")).collect()
    });
    CAUSES.iter().zip(&*PATTERNS).filter(|(cause, _)| cause.verdicts.contains(&verdict)).find_map(|(cause, pattern)| {
        let texts = match cause.sign {
            Sign::InMessages(_) => vec![evidence.messages],
            // The pattern is slow on a large source, and most have no such call.
            Sign::InSource(_) => {
                evidence.sources.iter().copied().filter(|it| it.contains("open") || it.contains("ifstream")).collect()
            }
            Sign::None => vec![""],
        };
        let found = texts.into_iter().flat_map(|text| pattern.captures_iter(text));
        let mut captured = found.map(|groups| groups.iter().skip(1).flatten().next().map_or("", |it| it.as_str()));
        // A sign that captures nothing is as good the first time as any other.
        let tries = if pattern.captures_len() > 1 { 8 } else { 1 };
        let name = captured.by_ref().take(tries).find(|name| (cause.holds)(evidence, name))?;
        Some(cause.sentence.replace("{}", &crate::text::clip(&crate::text::one_line(name.as_bytes()), 100)))
    })
}

impl Evidence<'_> {
    /// The answer, unless it is empty, and the rules for its words where the whole output is compared with it.
    fn whole_answer(&self) -> Option<(&[u8], TokenRules)> {
        let (answer, checker) = self.answer.filter(|(answer, _)| !answer.trim_ascii().is_empty())?;
        match checker {
            Checker::Tokens(rules) => Some((answer, *rules)),
            Checker::Lines | Checker::Exact => Some((answer, TokenRules::default())),
            _ => None,
        }
    }

    fn has_printed_the_answer(&self) -> bool {
        let Some((answer, checker)) = self.answer.filter(|(answer, _)| !answer.trim_ascii().is_empty()) else {
            return false;
        };
        // The closing call may have printed a prompt of its own, on a last line with no end.
        let before_prompt = &self.stdout[..memchr::memrchr(b'\n', self.stdout).map_or(0, |end| end + 1)];
        let lenient = self.whole_answer().map(|(_, rules)| Checker::Partial(Search::Ending, rules));
        let passes = |output| {
            [Some(checker), lenient.as_ref()]
                .into_iter()
                .flatten()
                .any(|it| check::compare(it, answer, output).is_none())
        };
        passes(self.stdout) || passes(before_prompt)
    }

    fn is_right_but_for_case(&self) -> bool {
        let is_pattern = |checker: &Checker| matches!(checker, Checker::Partial(Search::Regex | Search::Extract(_), _));
        self.answer.is_some_and(|(answer, checker)| match checker {
            Checker::Partial(search, rules) if is_pattern(checker) => {
                let lenient = Checker::Partial(search.clone(), TokenRules { ignore_case: true, ..*rules });
                check::compare(&lenient, answer, self.stdout).is_none()
            }
            _ => check::compare(checker, &answer.to_ascii_lowercase(), &self.stdout.to_ascii_lowercase()).is_none(),
        })
    }

    /// Whether a prompt or a label comes before the whole answer, or before some of its lines.
    fn is_right_but_for_prompts(&self) -> bool {
        // Other words change the answer, as in `not prime`.
        static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)[:?>=]\s*$|\bis\s*$|[a-z].*\n\s*$|^\W*(?:enter|input|type|please|give)\b")
                .expect("a valid pattern")
        });
        let Some((answer, rules)) = self.whole_answer() else { return false };
        let ending = Checker::Partial(Search::Ending, rules);
        // Whether there is a prompt before the answer, unless the output is something else.
        let has_prompt = |(answer, output): (&[u8], &[u8])| {
            let before = &output[..output.len() - check::ending_like(answer, output).len()];
            let is_prompt = || PROMPT.is_match(&String::from_utf8_lossy(&before[before.len().saturating_sub(400)..]));
            let is_bare = before.trim_ascii().is_empty();
            (check::compare(&ending, answer, output).is_none() && (is_bare || is_prompt())).then_some(!is_bare)
        };
        let [wanted, printed] = [answer, self.stdout].map(|text| text.trim_ascii().split(|&byte| byte == b'\n'));
        let by_line = (wanted.clone().count() == printed.clone().count())
            .then(|| wanted.zip(printed).map(has_prompt).collect::<Option<Vec<_>>>());
        by_line.flatten().is_some_and(|lines| lines.contains(&true)) || has_prompt((answer, self.stdout)) == Some(true)
    }

    /// Many programs fall back on stdin where `input.txt` is missing, or open it only on their author's machine.
    fn has_no_use_for(&self, name: &str) -> bool {
        !self.stdout.is_empty() && crate::names::is_input(name)
            || self.sources.iter().any(|it| it.contains("ONLINE_JUDGE") || it.contains("LOCAL"))
    }
}
