"""What Cargo, rustc and git know about the build."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


class BuildError(Exception):
    """A fault whose message is all that the builder needs."""


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@dataclass(frozen=True)
class Project:
    version: str
    description: str
    # Rust's name for this machine, such as x86_64-unknown-linux-gnu.
    target: str
    # The time of the last commit, which every packed file gets.
    date: int
    target_folder: Path
    # The `packages` of `cargo metadata`.
    crates: list[dict[str, Any]]

    @staticmethod
    def read() -> "Project":
        target = output_of("rustc", "--print", "host-tuple").strip()
        options = ["--locked", "--format-version=1", "--filter-platform", target]
        cargo = json.loads(output_of("cargo", "metadata", *options))
        crates = cargo["packages"]
        own = next(crate for crate in crates if crate["id"] == cargo["resolve"]["root"])
        date = int(os.environ.get("SOURCE_DATE_EPOCH") or output_of("git", "log", "-1", "--format=%ct"))
        return Project(own["version"], own["description"], target, date, Path(cargo["target_directory"]), crates)

    @property
    def system(self) -> str:
        return self.target.split("-")[2].replace("darwin", "macos")

    @property
    def processor(self) -> str:
        return self.target.split("-")[0]

    @property
    def uses_zig(self) -> bool:
        """zig links against the symbols of an old glibc, and compiles SQLite and the grammars against its headers."""
        return self.target.endswith("linux-gnu")

    @property
    def executable(self) -> str:
        return "adjudge.exe" if self.system == "windows" else "adjudge"
