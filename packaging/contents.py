"""Gathers what every package installs, as a tree with the folders `bin` and `share`."""

import os
import shutil
from pathlib import Path

import notices
from project import ROOT, Project, output_of

DOCS = Path("share/doc/adjudge")
# The manual, and what its pages run or link to, laid out as in the checkout.
FROM_THE_CHECKOUT = [
    "README.md",
    "CONTRIBUTING.md",
    "LICENSE",
    "docs",
    "examples",
    "problems",
    "submissions",
    "packaging/gitlab.yml",
    "src/language/languages.yaml",
]
CRATE_NOTICES, RUST_NOTICES = NOTICES = ("THIRD-PARTY.txt", "THIRD-PARTY-RUST.html")
COMPLETIONS = {
    "bash": "share/bash-completion/completions/adjudge",
    "fish": "share/fish/vendor_completions.d/adjudge.fish",
    "zsh": "share/zsh/site-functions/_adjudge",
}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def copy(source: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, path)
    path.chmod(0o755 if os.stat(source).st_mode & 0o100 else 0o644)


def gather(project: Project, executable: Path, tree: Path) -> None:
    adjudge = tree / "bin" / project.executable
    copy(executable, adjudge)
    output_of(adjudge, "man", tree / "share/man/man1")
    for shell, path in COMPLETIONS.items():
        write(tree / path, output_of(adjudge, "completions", shell))
    # Only tracked files, since a teacher's checkout may also hold students' work.
    for name in output_of("git", "ls-files", "-z", "--", *FROM_THE_CHECKOUT).split("\0")[:-1]:
        copy(ROOT / name, tree / DOCS / name)
    write(tree / DOCS / CRATE_NOTICES, notices.of_crates(project))
    copy(notices.of_standard_library(), tree / DOCS / RUST_NOTICES)
