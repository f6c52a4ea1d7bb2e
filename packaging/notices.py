"""Collects the licences and copyright notices of the code that is linked into the executable."""

import re
from pathlib import Path
from typing import Any

from project import ROOT, BuildError, Project, output_of

NOTICE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
# Crates that are published without their licence file, and the holder that their own repository or source names.
HOLDERS = {
    "async-nats": "2020-2022 The NATS Authors",
    "tree-sitter-cpp": "2014 Max Brunsfeld",
    "tree-sitter-java": "2017 Ayman Nadeem",
    "tree-sitter-typescript": "2017 Max Brunsfeld",
}
INTRODUCTION = """\
adjudge contains code from the crates below. Each notice follows the crates that it belongs to.
It also contains SQLite, which is in the public domain, and Rust's standard library: see THIRD-PARTY-RUST.html.
"""


def of_standard_library() -> Path:
    path = Path(output_of("rustc", "--print", "sysroot").strip()) / "share/doc/rust/COPYRIGHT-library.html"
    if not path.is_file():
        raise BuildError(f"{path} is missing; build with a Rust from rustup, which has the standard library's notices")
    return path


def of_crates(project: Project) -> str:
    crates = linked_crates(project)
    owners: dict[str, list[str]] = {}
    for crate in crates:
        for text in notices_in(crate) or [standard_notice(crate, crates)]:
            owners.setdefault(text, []).append(f"{crate['name']} {crate['version']} ({crate['license']})")
    if project.uses_zig:
        owners[f"Copyright (c) Zig contributors\n\n{mit_terms()}"] = ["Zig's compiler runtime (MIT)"]
    sections = ["\n".join(["=" * 80, *names, "-" * 80, text, ""]) for text, names in owners.items()]
    return "\n".join([INTRODUCTION, *sections])


def linked_crates(project: Project) -> list[dict[str, Any]]:
    """Leaves out what only tests, build scripts and macros use, and adjudge itself."""
    options = ["--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--target", project.target]
    linked = {tuple(line.split()[:2]) for line in output_of("cargo", "tree", *options).splitlines()[1:]}
    return [crate for crate in project.crates if (crate["name"], f"v{crate['version']}") in linked]


def notices_in(crate: dict[str, Any]) -> list[str]:
    """Folders below the top count too, since crates carry other people's code there."""
    files = sorted(Path(crate["manifest_path"]).parent.rglob("*"))
    files = [file for file in files if NOTICE_FILE.match(file.name) and file.suffix != ".rs" and file.is_file()]
    return list(dict.fromkeys(file.read_text("utf-8", "replace").strip("\n") for file in files))


def standard_notice(crate: dict[str, Any], crates: list[dict[str, Any]]) -> str:
    if crate["name"] not in HOLDERS or crate["license"] not in ("MIT", "Apache-2.0"):
        raise BuildError(f"the crate {crate['name']} has no licence file; add its notice in packaging/notices.py")
    terms = mit_terms() if crate["license"] == "MIT" else apache_terms(crates)
    return f"Copyright (c) {HOLDERS[crate['name']]}\n\n{terms}"


def mit_terms() -> str:
    own = (ROOT / "LICENSE").read_text("utf-8")
    return own[own.index("Permission is hereby granted") :].rstrip()


def apache_terms(crates: list[dict[str, Any]]) -> str:
    """Takes the text from a crate that has it."""
    whole = re.compile(r"\s*Apache License\s+Version 2\.0.*?END OF TERMS AND CONDITIONS", re.DOTALL)
    return next(found[0] for crate in crates for text in notices_in(crate) if (found := whole.match(text)))
