//! A case as bytes, ready to be run.

use std::sync::Arc;
use std::time::Duration;

use blake3::Hash;

use crate::model::{Checker, Expected, Invocation};

pub type Bytes = Arc<[u8]>;

#[derive(Debug, Clone, Default)]
pub struct TestData {
    pub name: String,
    pub invocation: Invocation<Bytes>,
    pub expected: Expected<Bytes>,
    /// Replaces the problem's checker.
    pub checker: Option<Arc<Checker>>,
    /// Replaces the problem's time limit.
    pub time: Option<Duration>,
}

impl TestData {
    pub fn stdin(&self) -> &Bytes {
        &self.invocation.stdin
    }

    /// The answer for stdout. Empty if that is not checked.
    pub fn answer(&self) -> &[u8] {
        self.expected.stdout().map_or(&[], |answer| answer)
    }

    /// The inputs, and then the answers.
    pub fn data(&self) -> impl Iterator<Item = &Bytes> {
        self.invocation.data().chain(self.expected.parts().map(|(_, answer)| answer))
    }

    pub fn size(&self) -> usize {
        self.data().map(|bytes| bytes.len()).sum()
    }

    /// Equal for cases that call the program in the same way.
    pub fn invocation_digest(&self) -> Hash {
        let mut digest = blake3::Hasher::new();
        let Invocation { stdin: _, arguments, files, script, target } = &self.invocation;
        if !self.invocation.is_plain() {
            let names: Vec<_> = files.iter().map(|(name, _)| name).collect();
            add(&mut digest, format!("{:?}", (arguments, names, script, target)).as_bytes());
        }
        self.invocation.data().for_each(|bytes| add(&mut digest, bytes));
        digest.finalize()
    }

    /// A digest of all that it contributes to a verdict, which its name does not.
    pub fn digest(&self) -> Hash {
        let Self { name: _, invocation: _, expected, checker, time } = self;
        let mut digest = blake3::Hasher::new();
        let parts: Vec<_> = expected.parts().map(|(part, _)| part).collect();
        let settings = (parts, expected.exit_code, checker.as_deref().map(Checker::settings), time);
        add(&mut digest, format!("{settings:?}").as_bytes());
        expected.parts().for_each(|(_, answer)| add(&mut digest, answer));
        digest.update(self.invocation_digest().as_bytes()).finalize()
    }
}

fn add(digest: &mut blake3::Hasher, bytes: &[u8]) {
    digest.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
}
