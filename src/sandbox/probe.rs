//! Finds the strongest level that works, by trying each in turn.

use super::{Level, Mode, native};
use crate::error::{Error, Result};

/// Names layers to treat as missing, so that one machine can exercise every level.
const WITHOUT: &str = "ADJUDGE_SANDBOX_WITHOUT";
const LAYERS: [&str; 4] = ["namespaces", "landlock", "seccomp", "launcher"];

/// A level that is out of reach.
#[derive(Debug, Clone)]
pub struct Shortfall {
    pub level: Level,
    pub cause: String,
    pub remedy: String,
}

pub struct Found {
    /// `None` leaves only the portable runner.
    pub level: Option<Level>,
    pub shortfalls: Vec<Shortfall>,
}

pub fn find(mode: Mode, host: &native::Host) -> Result<Found> {
    let withheld = withheld()?;
    let candidates: &[Level] = match mode {
        Mode::Auto => &[Level::Full, Level::Namespaces, Level::Landlock, Level::Seccomp, Level::Off],
        Mode::Require => &[Level::Full, Level::Namespaces, Level::Landlock],
        Mode::Namespaces => &[Level::Full, Level::Namespaces],
        Mode::Landlock => &[Level::Landlock],
        Mode::Off => &[Level::Off],
    };
    let mut shortfalls = Vec::new();
    for &level in candidates {
        let (cause, remedy) = match withheld.iter().find(|layer| needs(level, layer)) {
            Some(layer) => (format!("{WITHOUT} names `{layer}`"), format!("unset {WITHOUT}")),
            None => match host.try_level(level) {
                Ok(()) => return Ok(Found { level: Some(level), shortfalls }),
                Err(cause) => (cause.to_string(), remedy(level).to_owned()),
            },
        };
        // If namespaces fail without Landlock, they failed with it for the same reason, which is reported only once.
        shortfalls.retain(|earlier: &Shortfall| level != Level::Namespaces || earlier.level != Level::Full);
        shortfalls.push(Shortfall { level, cause, remedy });
        // On other systems every level fails for the same reason.
        if !cfg!(target_os = "linux") {
            break;
        }
    }
    if matches!(mode, Mode::Auto | Mode::Off) {
        return Ok(Found { level: None, shortfalls });
    }
    let reasons =
        shortfalls.iter().map(|it| format!("\n  {}: {}\n    remedy: {}", it.level.layers(), it.cause, it.remedy));
    Err(Error::judge(format_args!(
        "the sandbox that was asked for is not available here{}",
        reasons.collect::<String>()
    )))
}

fn withheld() -> Result<Vec<&'static str>> {
    let list = std::env::var_os(WITHOUT).unwrap_or_default();
    let known = |name| {
        let unknown = || Error::input(format_args!("{WITHOUT} names `{name}`; the layers are {}", LAYERS.join(", ")));
        LAYERS.into_iter().find(|&layer| layer == name).ok_or_else(unknown)
    };
    list.to_string_lossy().split(',').map(str::trim).filter(|name| !name.is_empty()).map(known).collect()
}

fn needs(level: Level, layer: &str) -> bool {
    match layer {
        "namespaces" => level.has_namespaces(),
        "landlock" => level.has_landlock(),
        "seccomp" => level != Level::Off,
        _ => true,
    }
}

fn remedy(level: Level) -> &'static str {
    match level {
        _ if !cfg!(target_os = "linux") => "grade in a Linux virtual machine or container",
        Level::Namespaces => {
            "allow user namespaces: on Ubuntu, `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in Docker, \
             `--security-opt` with each of `seccomp=unconfined`, `apparmor=unconfined` and `systempaths=unconfined`"
        }
        Level::Full | Level::Landlock => "use Linux 5.19 or later, with `landlock` in the `lsm=` boot option",
        Level::Seccomp | Level::Off => "use Linux 5.9 or later, with seccomp, /proc and a writable temporary folder",
    }
}
