//! What `stress` tells of a hunt or an audit.

use crate::cli::exit::Exit;
use crate::error::Result;
use crate::grade::{Judge, TestData};
use crate::model::CaseResult;
use crate::report::terminal;
use crate::stress::{Audit, FailingInput, Hunt, Origin, Search, Shrunk, Tally};
use crate::text::{self, count};

/// What is to be printed, and what is to be saved.
pub struct Page<'j> {
    judge: &'j Judge<'j>,
    search: Search,
    pub text: String,
    width: usize,
    /// Each with a comment.
    pub cases: Vec<(TestData, String)>,
}

impl<'j> Page<'j> {
    pub fn new(judge: &'j Judge<'j>, search: Search, width: usize) -> Self {
        Self { judge, search, text: String::new(), width, cases: Vec::new() }
    }

    fn say(&mut self, topic: &str, words: String) {
        self.text += &terminal::remarks(&text::one_line(topic.as_bytes()), &[words], self.width);
    }

    fn draw(&mut self, title: String, find: &FailingInput) {
        let result = CaseResult { name: title, ..find.result.clone() };
        let mut input = self.judge.inputs.preview(&find.test);
        let drawing = self.judge.problem.builtin.and_then(|builtin| builtin.drawing(find.test.stdin()));
        input.text = drawing.unwrap_or(input.text);
        self.text += &format!("\n{}\n", terminal::failure(&result, Some(&input), self.width));
    }

    /// The exit code, or the error that ended the hunt after what is on the page.
    pub fn hunt(&mut self, name: &str, hunt: Hunt) -> Result<Exit> {
        let (inputs, seed) = (count(hunt.tally.runs, "input"), self.search.seed);
        match &hunt.find {
            Some(shrunk) => {
                let start = self.describe(&shrunk.start);
                let Shrunk { best, runs, .. } = shrunk;
                self.say(name, format!("fails input {} with seed {seed}: {start}.", hunt.tally.runs));
                let is_smaller = best.test.stdin() != shrunk.start.test.stdin();
                let title = match (is_smaller, runs) {
                    (true, _) => format!("shrunk in {}", count(*runs, "run")),
                    (false, 0) => "as found".into(),
                    (false, _) => format!("as found; nothing simpler failed in {}", count(*runs, "run")),
                };
                self.draw(title, best);
                if let (true, Some(call)) = (is_smaller, call_of(best)) {
                    self.say("note", format!("`{call}` prints this input."));
                }
                if shrunk.is_cut_short {
                    self.say("note", "shrinking has used up its runs, so there may be a simpler input.".into());
                }
                if hunt.is_unsteady {
                    self.say(
                        "note",
                        "it passed this input when run again, so it depends on chance or unset memory.".into(),
                    );
                }
                self.cases.push(((*best.test).clone(), format!("{name} gets {}.", best.result.verdict)));
            }
            None if hunt.halt.is_some() => self.say(name, format!("passed {inputs} before the hunt stopped.")),
            None => self.say(name, format!("passes all {inputs} with seed {seed}. --runs and --seed try others.")),
        }
        self.doubts(&hunt.tally, hunt.has_validator);
        hunt.halt.map_or(Ok(if hunt.find.is_some() { Exit::Failed } else { Exit::Passed }), Err)
    }

    fn describe(&self, find: &FailingInput) -> String {
        let summary = self.judge.inputs.preview(&find.test).in_brief();
        match (&find.origin, call_of(find)) {
            (Origin::Case(index), _) => {
                let case = &self.judge.problem.cases[*index];
                format!("the {}case {} ({summary})", if case.hidden { "hidden " } else { "" }, case.name)
            }
            (_, Some(call)) => format!("`{call}` ({summary})"),
            (_, None) => summary,
        }
    }

    fn doubts(&mut self, tally: &Tally, has_validator: bool) {
        if let Some(cause) = &tally.cause {
            self.say(
                "note",
                format!("{} could not be used. For the first, {cause}", count(tally.unusable, "other input")),
            );
        }
        if !has_validator && !self.cases.is_empty() {
            let gain = if self.judge.problem.rules.signature.is_some() {
                ""
            } else {
                " With one, the text itself shrinks too."
            };
            self.say("note", format!("the problem has no `validator`, so check that the input keeps its rules.{gain}"));
        }
    }

    pub fn audit(&mut self, audit: &Audit) -> Exit {
        let (cases, passing) = (count(self.judge.problem.cases.len(), "case"), count(audit.passing, "submission"));
        let mut overview = format!("{passing} passed the problem's {cases}.");
        if audit.passing > 0 {
            overview += &format!(" The search found a fault in {} of them.", audit.caught.len());
        }
        for (number, what) in [(audit.failing, "failed a case"), (audit.unbuilt, "could not be built")] {
            overview.extend((number > 0).then(|| format!(" {} {what}.", count(number, "other submission"))));
        }
        self.say("class", overview);
        for (name, find) in &audit.caught {
            let summary = self.judge.inputs.preview(&find.test).in_brief();
            self.say(name, format!("passes every case, but gets {} on {summary}.", find.result.verdict));
        }
        for (index, case) in audit.proposal.iter().enumerate() {
            let catches = format!("catches {}", case.catches.join(", "));
            self.draw(format!("new case {} {catches}", index + 1), &case.find);
            self.text.pop();
            self.cases.push(((*case.find.test).clone(), format!("It {catches}.")));
        }
        if !audit.proposal.is_empty() {
            let fewest = if audit.is_fewest { " No fewer of the inputs tried would do." } else { "" };
            self.text.push('\n');
            self.say(
                "proposal",
                format!(
                    "add {} to catch {}.{fewest}",
                    count(audit.proposal.len(), "case"),
                    count(audit.caught.len(), "program")
                ),
            );
        } else if audit.cleared > 0 {
            self.say(
                "proposal",
                format!("none; {} with seed {} showed no gap.", count(audit.tally.runs, "input"), self.search.seed),
            );
        }
        self.doubts(&audit.tally, audit.has_validator);
        for (name, cause) in &audit.unjudged {
            self.say(name, format!("the judge failed: {cause}"));
        }
        if audit.interrupted {
            self.say("note", "interrupted, so the audit is not complete.".into());
            Exit::Interrupted
        } else if !audit.unjudged.is_empty() {
            Exit::JudgeFailed
        } else if audit.caught.is_empty() {
            Exit::Passed
        } else {
            Exit::Failed
        }
    }
}

fn call_of(find: &FailingInput) -> Option<String> {
    let Origin::Call(call, seed) = &find.origin else { return None };
    Some([vec![call.generator.clone()], call.arguments_with(*seed)].concat().join(" "))
}
