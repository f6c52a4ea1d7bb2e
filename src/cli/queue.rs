//! `adjudge worker`, and the flags that send `grade` through the queue.

use std::path::PathBuf;
use std::time::Duration;

use super::console::Console;
use super::exit::Exit;
use super::machine::Machine;
use crate::error::Result;
use crate::grade::Plan;
use crate::model::{Listener, Policy, Run, units};
use crate::queue::{self, Access, Timeouts, WorkerOptions};

const CONNECTION: &str = "Connecting to the NATS server";
const TERMS: &str = "Which jobs to accept";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Grading on other machines")]
pub struct Queue {
    /// Grade on the workers of this NATS server, such as tls://nats.example.org:4222
    // Shrinking would run students' programs here, under a sandbox that the report does not describe.
    #[arg(long, value_name = "URL", conflicts_with_all = ["shard", "shrink", "watch"])]
    queue: Option<String>,
    /// How long to wait for a worker that can take a job
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = units::parse_time, requires = "queue")]
    queue_wait: Duration,
    /// How long a worker may be silent before its job moves on
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_ack_wait, requires = "queue")]
    queue_ack_wait: Duration,
    #[command(flatten)]
    login: Login,
}

#[derive(Debug, clap::Args)]
pub struct WorkerArgs {
    /// The NATS server, such as tls://nats.example.org:4222
    #[arg(long, value_name = "URL", env = "ADJUDGE_QUEUE", hide_env_values = true, help_heading = CONNECTION)]
    queue: String,
    /// Let problems grant reads at or below this path
    #[arg(long, value_name = "PATH", help_heading = TERMS)]
    allow_read: Vec<PathBuf>,
    /// Start even if the sandbox cannot protect this machine's files
    #[arg(long, help_heading = TERMS)]
    allow_unprotected: bool,
    /// The largest problem, program, output limit or scratch limit to accept
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = units::parse_size, help_heading = TERMS)]
    max_size: u64,
    #[command(flatten)]
    login: Login,
    #[command(flatten)]
    machine: Machine,
}

/// Tokens and passwords have no flags, since other users can see a command line.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = CONNECTION)]
struct Login {
    /// The pool of workers; give each kind of hardware its own
    #[arg(long, value_name = "NAME", default_value = "default", value_parser = parse_pool, requires = "queue")]
    queue_pool: String,
    /// Log in with a NATS credentials file; or set ADJUDGE_QUEUE_TOKEN or ADJUDGE_QUEUE_PASSWORD
    #[arg(long, value_name = "FILE", requires = "queue")]
    queue_creds: Option<PathBuf>,
    /// Log in with the NKey seed in this file
    #[arg(long, value_name = "FILE", requires = "queue", conflicts_with = "queue_creds")]
    queue_nkey: Option<PathBuf>,
    /// Trust this certificate authority, in place of the system's
    #[arg(long, value_name = "FILE", requires = "queue")]
    queue_ca: Option<PathBuf>,
    /// A client certificate to show the server
    #[arg(long, value_name = "FILE", requires_all = ["queue", "queue_key"])]
    queue_cert: Option<PathBuf>,
    /// The client certificate's key
    #[arg(long, value_name = "FILE", requires = "queue_cert")]
    queue_key: Option<PathBuf>,
    /// Go without TLS to a server on another machine
    #[arg(long, requires = "queue")]
    queue_plaintext: bool,
}

fn parse_ack_wait(text: &str) -> Result<Duration, String> {
    let time = units::parse_time(text)?;
    if (1.0..=3600.0).contains(&time.as_secs_f64()) { Ok(time) } else { Err("it is from 1s to 60min".into()) }
}

fn parse_pool(name: &str) -> Result<String, &'static str> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_plain && (1..=64).contains(&name.len()) {
        Ok(name.into())
    } else {
        Err("it is up to 64 letters, digits, - and _")
    }
}

impl Login {
    fn access(&self, url: &str) -> Access {
        let secret = |name| std::env::var(name).ok().filter(|secret| !secret.is_empty());
        Access {
            url: url.to_owned(),
            pool: self.queue_pool.clone(),
            token: secret("ADJUDGE_QUEUE_TOKEN"),
            password: secret("ADJUDGE_QUEUE_PASSWORD"),
            credentials: self.queue_creds.clone(),
            nkey: self.queue_nkey.clone(),
            authority: self.queue_ca.clone(),
            identity: self.queue_cert.clone().zip(self.queue_key.clone()),
            allows_plaintext: self.queue_plaintext,
        }
    }
}

impl Queue {
    /// `None` without `--queue`.
    pub fn grade(&self, plan: &Plan, policy: Policy, listener: Listener<'_>) -> Option<Result<Run>> {
        let access = self.login.access(self.queue.as_ref()?);
        let timeouts = Timeouts { wait: self.queue_wait, ack_wait: self.queue_ack_wait };
        Some(queue::grade(plan, policy, &access, timeouts, listener))
    }
}

pub fn work(args: WorkerArgs) -> Result<Exit> {
    let terms = WorkerOptions {
        setup: args.machine.setup(),
        allows_unprotected: args.allow_unprotected,
        readable: args.allow_read,
        most_bytes: args.max_size,
    };
    let log = |line: &str| drop(Console::Stderr.print(&format!("{line}\n")));
    queue::work(&args.login.access(&args.queue), terms, log).map(|()| Exit::Passed)
}
