//! Holds the sandbox's list of system calls to the kernel's table for ARM64, whose header every Linux machine has.

use std::collections::BTreeMap;
use std::process::Command;

use regex_lite::Regex;

use crate::need;
use crate::support::shipped;

/// Each call's number on ARM64, by its name.
fn kernel_table() -> BTreeMap<String, String> {
    // ARM64's own header asks the generic one for these optional calls.
    let wanted = ["RENAMEAT", "NEW_STAT", "SET_GET_RLIMIT", "TIME32_SYSCALLS", "SYS_CLONE3", "MEMFD_SECRET"];
    let mut gcc = Command::new("gcc");
    gcc.args(wanted.map(|name| format!("-D__ARCH_WANT_{name}")));
    let output = gcc.args(["-E", "-dM", "-include", "asm-generic/unistd.h", "-xc", "/dev/null"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let macros = String::from_utf8(output.stdout).unwrap();
    let call = |line: &str| line.strip_prefix("#define __NR_")?.split_once(' ').map(|(a, b)| (a.into(), b.into()));
    macros.lines().filter_map(call).collect()
}

#[test]
fn every_call_that_arm64_has_is_listed_for_it_too() {
    need!("gcc");
    let table = kernel_table();
    let source = std::fs::read_to_string(shipped("src/sandbox/linux/launcher/calls.rs")).unwrap();

    let after_semicolon = Regex::new(r";((?:\s+SYS_\w+)+)\s*\}").unwrap();
    let lists = after_semicolon.captures_iter(&source).map(|found| found.get(1).unwrap().as_str());
    let x86_only: Vec<_> = lists.flat_map(str::split_whitespace).map(|name| &name["SYS_".len()..]).collect();
    assert!(x86_only.contains(&"open") && table.contains_key("openat"));
    let left_out: Vec<_> = x86_only.iter().filter(|name| table.contains_key(**name)).collect();
    assert!(left_out.is_empty(), "ARM64 has {left_out:?} too");

    let stated = Regex::new(r"const SYS_(\w+): c_long = (\d+);").unwrap();
    assert!(stated.is_match(&source));
    for found in stated.captures_iter(&source) {
        assert_eq!(table[&found[1]], found[2], "{}", &found[1]);
    }
}
