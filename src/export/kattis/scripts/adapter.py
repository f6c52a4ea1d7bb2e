"""An output validator that calls the setter's checkers or interactor, each in its own protocol.

Usage: adapter.py INPUT ANSWER FEEDBACK_FOLDER [credit WORTH SCORE | COMPARISON]

steps.json lists the programs, all of which must accept. With `credit`, a program may give some of the WORTH points of
the case, which then scores that share of SCORE. With a COMPARISON, compare.py judges the case in their place.
"""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NoReturn, TypedDict

ACCEPT, REJECT = 42, 43
HOME = Path(__file__).resolve().parent
# Interpreters exit with 1 or 2 when they crash, which testlib's protocol would take for a wrong answer.
CRASH = re.compile(rb'Traceback \(most recent call last\):|Exception in thread "|\nNode\.js v|: [Ss]yntax error[: ]')
LOST_THREAD = re.compile(rb"^(Exception in thread |thread '.* panicked at )", re.MULTILINE)
OTHER_VERDICTS = (b"ok ", b"wrong ", b"points ", b"FAIL ")
AMOUNT = rb"\s*([0-9]+\.?[0-9]*(?:[eE][+-]?[0-9]+)?|\.[0-9]+)"


class Step(TypedDict):
    folder: str
    command: list[str]
    protocol: str
    arguments: list[str]
    # It is passed over unless the interactor wrote an output file and the case has an answer.
    is_optional: bool


class Case:
    def __init__(self, given: str, answer: str, feedback: str, worth: float) -> None:
        self.given, self.answer, self.feedback = (Path(path).absolute() for path in (given, answer, feedback))
        self.output = self.feedback / "adapter_output"
        self.worth = worth

    def tell(self, message: bytes, names: tuple[str, ...]) -> None:
        for name in names:
            with (self.feedback / name).open("ab") as file:
                file.write(message)

    def fail(self, cause: str) -> NoReturn:
        """Ends with an exit code that is a judge error, so that the submission is not blamed."""
        self.tell(f"{cause}\n".encode(), ("judgemessage.txt",))
        sys.exit(cause)

    def share_of(self, points: float) -> float:
        return min(1.0, points / self.worth) if self.worth > 0 else 1.0

    def judge(self, step: Step, is_interactor: bool) -> float | None:
        """The share of the points that one program gives, or None if it rejects."""
        is_testlib = step["protocol"] == "testlib"
        paths = [self.given, self.output, self.answer] if is_testlib else [self.given, self.answer, f"{self.feedback}/"]
        # An interactor inherits both pipes to the submission. It also keeps ignoring SIGPIPE, as Python does, so that
        # it still gives a verdict when the submission has gone.
        with open(os.devnull if is_testlib else self.output, "rb") as output:
            ended = subprocess.run(
                [*step["command"], *map(str, paths), *step["arguments"]],
                cwd=HOME / step["folder"],
                stdin=None if is_interactor else output,
                stdout=None if is_interactor else subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                restore_signals=False,
                check=False,
            )
        sys.stderr.buffer.write(ended.stderr)
        sys.stderr.flush()
        return self.by_testlib(ended.returncode, ended.stderr) if is_testlib else self.by_kattis(ended.returncode)

    def by_testlib(self, code: int, said: bytes) -> float | None:
        share = self.testlib_share(code, said)
        if share < 1:
            self.tell(said, ("judgemessage.txt", "teammessage.txt"))
        return share or None

    def testlib_share(self, code: int, said: bytes) -> float:
        # `_pc(n)` exits with n, or with n + 50, which may be the code of any other verdict.
        percent = None if said.startswith(OTHER_VERDICTS) else re.search(rb"partially correct \(([0-9]+)\)", said)
        points = re.search(rb"^\s*points" + AMOUNT, said, re.MULTILINE)
        if percent and (code - int(percent[1])) % 256 in (0, 50):
            if int(percent[1]) <= 100:
                return int(percent[1]) / 100
        elif code == 0 and (said.startswith(b"ok ") or not LOST_THREAD.search(said)):
            return 1.0
        elif code in (4, 8) or (code in (1, 2) and (said.startswith(b"wrong ") or not CRASH.search(said))):
            return 0.0
        elif code == 7 and points:
            return float(points[1]) and self.share_of(float(points[1]))
        self.fail(f"the checker failed with exit code {code}")

    def by_kattis(self, code: int) -> float | None:
        if code not in (ACCEPT, REJECT):
            self.fail(f"the checker failed with exit code {code}")
        if code == ACCEPT and (self.feedback / "nextpass.in").exists():
            # A score file stays for the next pass, and counts unless the checker then replaces it.
            return 1.0
        points, fraction = (self.take_amount(name, code) for name in ("score.txt", "score_multiplier.txt"))
        if code == REJECT:
            return None
        if fraction is not None and (points is not None or fraction > 1):
            self.fail("the checker wrote a score_multiplier.txt over 1, or a score.txt beside it")
        if points is not None:
            return self.share_of(points)
        return 1.0 if fraction is None else fraction

    def take_amount(self, name: str, code: int) -> float | None:
        """Reads a feedback file and removes it, since its number is not yet on the scale of the package."""
        path = self.feedback / name
        if not path.exists():
            return None
        amount = re.match(AMOUNT, path.read_bytes())
        path.unlink()
        if amount is None and code == ACCEPT:
            self.fail(f"the checker wrote no number in {name}")
        return float(amount[1]) if amount else None


def main() -> int:
    given, answer, feedback, *flags = sys.argv[1:]
    if flags and flags[0] != "credit":
        os.execv(sys.executable, [sys.executable, str(HOME / "compare.py"), *sys.argv[1:]])
    # In a pass-fail package the worth of a case is unknown, so no number of points is the whole of it.
    case = Case(given, answer, feedback, worth=float(flags[1]) if flags else sys.float_info.max)
    settings = json.loads((HOME / "steps.json").read_text())
    case.output.write_bytes(b"" if settings["interactive"] else sys.stdin.buffer.read())
    least = 1.0
    try:
        for index, step in enumerate(settings["steps"]):
            if step["is_optional"] and not (case.output.read_bytes().strip() and case.answer.read_bytes().strip()):
                continue
            share = case.judge(step, is_interactor=settings["interactive"] and index == 0)
            if share is None:
                return REJECT
            least = min(least, share)
    finally:
        case.output.unlink(missing_ok=True)
    if least < 1.0 and not (case.feedback / "nextpass.in").exists():
        if not flags:
            case.fail("the checker gave partial credit, and the package is pass-fail")
        (case.feedback / "score.txt").write_text(f"{least * float(flags[2])!r}\n")
    return ACCEPT


if __name__ == "__main__":
    sys.exit(main())
