//! How much confinement is asked for, and how much is given.

/// What the user asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// The best level that this machine allows, with a warning if files are unprotected
    #[default]
    Auto,
    /// The same, but refuse to run if files are unprotected
    Require,
    /// Namespaces and seccomp, with Landlock where the kernel has it
    Namespaces,
    /// Landlock and seccomp, without namespaces
    Landlock,
    /// Limits and measurement only
    Off,
}

/// The layers that confine a program, strongest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Level {
    Full,
    Namespaces,
    Landlock,
    Seccomp,
    Off,
}

impl Level {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full | Self::Namespaces => "namespaces",
            Self::Landlock => "landlock",
            Self::Seccomp => "seccomp",
            Self::Off => "off",
        }
    }

    pub fn layers(self) -> &'static str {
        match self {
            Self::Full => "namespaces + landlock + seccomp",
            Self::Namespaces => "namespaces + seccomp",
            Self::Landlock => "landlock + seccomp",
            Self::Seccomp => "seccomp",
            Self::Off => "limits only",
        }
    }

    pub fn protects_files(self) -> bool {
        self <= Self::Landlock
    }

    pub(super) fn has_namespaces(self) -> bool {
        self <= Self::Namespaces
    }

    pub(super) fn has_landlock(self) -> bool {
        matches!(self, Self::Full | Self::Landlock)
    }
}
