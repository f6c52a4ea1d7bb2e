//! Compiles rules about system calls into a seccomp program. The first rule that matches decides.

use libc::{BPF_ABS, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xC000_003E;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xC000_00B7;

/// A 32-bit word of the kernel's description of a call.
#[derive(Clone, Copy)]
pub struct Word(u32);

const NUMBER: Word = Word(0);
const ARCH: Word = Word(4);

/// The low half of an argument, which is all that the kernel reads of an `int`.
pub const fn low(argument: u32) -> Word {
    Word(16 + 8 * argument)
}

pub const fn high(argument: u32) -> Word {
    Word(20 + 8 * argument)
}

#[derive(Clone, Copy)]
pub enum Test<'a> {
    OneOf(Word, &'a [u32]),
    Above(Word, u32),
    AnyBit(Word, u32),
    NoBit(Word, u32),
}

#[derive(Clone, Copy)]
pub enum Action {
    Allow,
    Fail(i32),
    /// Reports success and does nothing.
    Pretend,
    /// Asks the launcher.
    Refer,
    Kill,
}

pub struct Program(Vec<sock_filter>);

impl Program {
    /// Calls of another architecture have other numbers, so they get one action for all.
    pub fn new(foreign: Action) -> Self {
        Self(vec![load(ARCH), jump(BPF_JEQ, ARCHITECTURE, 1, 0), decide(foreign)])
    }

    /// Takes the action on any of these calls that passes all the tests.
    pub fn rule(&mut self, calls: &[c_long], tests: &[Test<'_>], action: Action) {
        let numbers: Vec<u32> = calls.iter().map(|&call| call as u32).collect();
        // It is built backwards, so that the distance past its end is known at each test.
        let mut rule = vec![decide(action)];
        for &test in tests.iter().rev().chain(&[Test::OneOf(NUMBER, &numbers)]) {
            let past = rule.len();
            let (word, jumps) = match test {
                Test::OneOf(_, []) => return,
                Test::OneOf(word, values) => {
                    let one = |(after, &value)| jump(BPF_JEQ, value, after, if after == 0 { past } else { 0 });
                    (word, values.iter().enumerate().map(one).collect())
                }
                Test::Above(word, value) => (word, vec![jump(BPF_JGT, value, 0, past)]),
                Test::AnyBit(word, bits) => (word, vec![jump(BPF_JSET, bits, 0, past)]),
                Test::NoBit(word, bits) => (word, vec![jump(BPF_JSET, bits, past, 0)]),
            };
            rule.extend(jumps);
            rule.push(load(word));
        }
        self.0.extend(rule.into_iter().rev());
    }

    pub fn otherwise(mut self, action: Action) -> Vec<sock_filter> {
        self.0.push(decide(action));
        self.0
    }
}

fn load(word: Word) -> sock_filter {
    sock_filter { code: (BPF_LD | BPF_W | BPF_ABS) as u16, jt: 0, jf: 0, k: word.0 }
}

fn jump(comparison: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    let distance = |steps| u8::try_from(steps).expect("a rule has fewer than 256 parts");
    sock_filter { code: (BPF_JMP | comparison) as u16, jt: distance(if_true), jf: distance(if_false), k }
}

fn decide(action: Action) -> sock_filter {
    let k = match action {
        Action::Allow => libc::SECCOMP_RET_ALLOW,
        Action::Fail(error) => libc::SECCOMP_RET_ERRNO | error as u32,
        Action::Pretend => libc::SECCOMP_RET_ERRNO,
        Action::Refer => libc::SECCOMP_RET_USER_NOTIF,
        Action::Kill => libc::SECCOMP_RET_KILL_PROCESS,
    };
    sock_filter { code: BPF_RET as u16, jt: 0, jf: 0, k }
}
