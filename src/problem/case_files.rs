//! Cases that are a pair of files, `NAME.in` and its answer, as packages and plain folders have them.

use std::path::{Path, PathBuf};

use super::findings::Findings;
use super::options::Answers;
use super::values::start_of;
use crate::model::{Answer, Case, Data, Expected, Home, Invocation};

impl Findings {
    /// A visible case in group 0. `answer` is where its answer is, or would be written.
    pub fn case(&mut self, name: String, input: &Path, answer: PathBuf, answers: Answers) -> Case {
        match start_of(input) {
            Ok(start) if memchr::memmem::find(&start, b"\r\r\n").is_some() => {
                self.warn(input, "has lines that end in CR CR LF, as after a second conversion for Windows");
            }
            Ok(_) => {}
            Err(cause) => self.faults.push(cause),
        }
        let has_answer = answer.symlink_metadata().is_ok();
        if has_answer {
            self.faults.extend(start_of(&answer).err());
        } else if answers == Answers::Required {
            let lacking = answer.file_name().unwrap_or_default().display();
            self.fault(input, format_args!("has no answer file {lacking}; `adjudge regen` writes it"));
        }
        let answer = Answer { data: has_answer.then(|| Data::File(answer.clone())), home: Home::File(answer) };
        let invocation = Invocation::of_stdin(Data::File(input.to_owned()));
        Case { name, invocation, expected: Expected::of_stdout(answer), ..Case::default() }
    }
}
