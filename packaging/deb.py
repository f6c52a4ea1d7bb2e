"""Packs the tree as a Debian package. It has no scripts, so installing it only adds files."""

import gzip
import hashlib
import os
import re
import shutil
from pathlib import Path

import contents
from project import ROOT, Project, output_of

LINTIAN_OVERRIDES = """\
# The project's history is its commits, and it has no e-mail address.
adjudge: no-changelog *
adjudge: malformed-contact Maintainer *
# This is a translation of libyaml into Rust, which has the same messages.
adjudge: embedded-library libyaml *
"""


def dependencies(executable: Path) -> str:
    needs = output_of("readelf", "--version-info", executable)
    glibc = max((int(minor) for minor in re.findall(r"Name: GLIBC_2\.(\d+)", needs)), default=0)
    return f"libc6 (>= 2.{glibc})" + (", libgcc-s1" if "libgcc_s.so" in needs else "")


def control(project: Project, executable: Path, size: int) -> str:
    maintainer = os.environ.get("DEBFULLNAME", "The adjudge contributors")
    if address := os.environ.get("DEBEMAIL"):
        maintainer += f" <{address}>"
    # Debian sorts a version with `~` before the release, as Cargo does one with `-`.
    return f"""\
Package: adjudge
Version: {project.version.replace("-", "~")}
Architecture: {output_of("dpkg", "--print-architecture").strip()}
Maintainer: {maintainer}
Installed-Size: {size // 1024}
Depends: {dependencies(executable)}
Suggests: python3, gcc, g++, default-jdk-headless, nodejs
Section: education
Priority: optional
Description: batch grader for programming problems
 adjudge runs students' programs over test cases in a sandbox, and writes
 verdicts, diffs, grades and feedback. It needs no root and no server.
 .
 It uses the compilers and interpreters that are installed.
"""


def pack(project: Project, tree: Path, work: Path, out: Path) -> None:
    root = work / "deb"
    usr = root / "usr"
    shutil.copytree(tree, usr)
    (usr / "share/zsh/site-functions").rename(usr / "share/zsh/vendor-completions")
    for page in list(usr.glob("share/man/man1/*.1")):
        page.with_suffix(".1.gz").write_bytes(gzip.compress(page.read_bytes(), mtime=0))
        page.unlink()
    others = f"\nThe notices of the code that it contains are in {' and '.join(contents.NOTICES)}.\n"
    contents.write(usr / contents.DOCS / "copyright", (ROOT / "LICENSE").read_text("utf-8") + others)
    contents.copy(ROOT / "packaging/apparmor", usr / "share/apparmor/extra-profiles/adjudge")
    contents.write(usr / "share/lintian/overrides/adjudge", LINTIAN_OVERRIDES)

    files = sorted(file for file in usr.rglob("*") if file.is_file())
    sums = (f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(root)}\n" for file in files)
    contents.write(root / "DEBIAN/md5sums", "".join(sums))
    size = sum(file.stat().st_size for file in files)
    contents.write(root / "DEBIAN/control", control(project, usr / "bin/adjudge", size))
    # Ubuntu's default is zstd, which Debian before 12 cannot open.
    output_of("dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", root, out)
