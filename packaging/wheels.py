"""Makes the wheel. maturin compiles the executable that every package gets, and checks that it is portable."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

import contents
from project import ROOT, Project, output_of

TOOLS = ["maturin==1.16.0", "wheel==0.48.0"]
ZIG = "ziglang==0.15.2"
MANYLINUX = "manylinux_2_17"


def install_tools(project: Project, requirements: list[str]) -> Path:
    """Returns the folder of their commands. pip asks no server for what is already there."""
    home = project.target_folder / "packaging"
    commands = home / ("Scripts" if project.system == "windows" else "bin")
    if not shutil.which("pip", path=commands):
        venv.create(home, with_pip=True, symlinks=project.system != "windows")
    output_of(commands / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements)
    return commands


def from_source(project: Project, work: Path) -> Path:
    """Compiles adjudge, and returns the unpacked wheel."""
    tools = install_tools(project, [*TOOLS, ZIG] if project.uses_zig else TOOLS)
    options = ["--zig", "--compatibility", MANYLINUX, "--auditwheel", "check"] if project.uses_zig else []
    # maturin finds zig through the first Python on PATH.
    environment = {**os.environ, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
    # In Cargo's terms `false` optimises across a crate's units, and only "off" does not. Cargo.toml gives the reason.
    environment["CARGO_PROFILE_RELEASE_LTO"] = "false"
    if project.target.endswith("msvc"):
        # Otherwise users would need the Visual C++ runtime.
        environment["RUSTFLAGS"] = f"{environment.get('RUSTFLAGS', '')} -C target-feature=+crt-static"
    command = [str(tools / "maturin"), "build", "--release", "--target", project.target, "--out", str(work), *options]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    output_of(tools / "wheel", "unpack", "--dest", work, next(work.glob("*.whl")))
    return next(work.glob("*/*.dist-info")).parent


def from_binary(project: Project, binary: Path, work: Path) -> Path:
    """The same around a finished executable. maturin has not checked it, so its tag promises no manylinux."""
    wheel = work / "wheel"
    wheel.mkdir()
    maturin = install_tools(project, TOOLS) / "maturin"
    output_of(maturin, "pep517", "write-dist-info", "--metadata-directory", wheel)
    contents.copy(binary, executable_in(project, wheel))
    return wheel


def metadata_in(wheel: Path) -> Path:
    return next(wheel.glob("*.dist-info"))


def executable_in(project: Project, wheel: Path) -> Path:
    return metadata_in(wheel).with_suffix(".data") / "scripts" / project.executable


def pack(project: Project, wheel: Path, tree: Path, out: Path) -> None:
    """Adds what could only be made from the executable or its list of crates. pip installs it beside `bin`."""
    shutil.copytree(tree / "share", metadata_in(wheel).with_suffix(".data") / "data/share")
    for name in contents.NOTICES:
        contents.copy(tree / contents.DOCS / name, metadata_in(wheel) / "licenses" / name)
    output_of(install_tools(project, TOOLS) / "wheel", "pack", "--dest-dir", out, wheel)
