//! Answers the system calls that the filter refers to the launcher.

use std::io;

use super::listener::Reply;
use super::process_tree::{self, ProcessTree};
use super::{Launcher, attributes, calls, shared_memory, sockets, warm};
use crate::sandbox::backstop;

/// What a program asked for and did not get, which may explain why it then failed.
#[derive(Default)]
pub struct DeniedRequests {
    pub memory: bool,
    pub thread: bool,
}

pub fn answer(launcher: &Launcher, tree: &ProcessTree, denied: &mut DeniedRequests) -> io::Result<()> {
    let Some(listener) = &launcher.listener else { return Ok(()) };
    let Some(call) = listener.receive()? else { return Ok(()) };
    let limits = &launcher.setup.limits;
    let [first, second, third, ..] = call.data.args;
    let reply = match libc::c_long::from(call.data.nr) {
        _ if calls::is_fork(&call) => Reply::Fail(libc::EPERM),
        _ if warm::is_handshake(&call) => Reply::Fail(libc::EINVAL),
        libc::SYS_clone if tree.usage().threads >= limits.threads.into() => {
            denied.thread = true;
            Reply::Fail(libc::EAGAIN)
        }
        libc::SYS_clone => Reply::Proceed,
        number if calls::MAPPINGS.contains(&number) => {
            // The kernel does the refusing. A block that it grants is no reason for a later crash.
            let growth = if number == libc::SYS_mremap { third.saturating_sub(second) } else { second };
            denied.memory |= process_tree::mapped_data(call.pid).saturating_add(growth) > backstop::memory(limits);
            Reply::Proceed
        }
        libc::SYS_kill => tree.check_target(first as i32).map_or_else(failure, |()| Reply::Proceed),
        libc::SYS_bind => sockets::bind(&call).unwrap_or_else(failure),
        libc::SYS_connect => sockets::connect(launcher, listener, &call).unwrap_or_else(failure),
        number if calls::ATTRIBUTES.contains(&number) => {
            attributes::change(launcher, &call).map_or_else(failure, |()| Reply::Return(0))
        }
        _ => shared_memory::answer(launcher.scratch.path(), listener, &call).unwrap_or_else(failure),
    };
    listener.reply(&call, reply).map(drop)
}

fn failure(cause: io::Error) -> Reply {
    Reply::Fail(cause.raw_os_error().unwrap_or(libc::EPERM))
}
