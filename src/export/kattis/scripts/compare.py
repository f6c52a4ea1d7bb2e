"""An output validator that compares as adjudge does.

Usage: compare.py INPUT ANSWER FEEDBACK_FOLDER COMPARISON < OUTPUT

COMPARISON is one of:
  tokens FLAG...            as the default validator, with its flags
  lines                     line by line, without the blanks at the end of a line or of the output
  value TYPE DEPTH FLAG...  a function's result: arrays DEPTH deep around values of TYPE, with flags for a tolerance
  calls                     the results of a class's calls, as one JSON list
"""

from __future__ import annotations

import json
import math
import re
import sys
from pathlib import Path

ACCEPT, REJECT = 42, 43
BLANKS = " \t\n\f\r"
NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
INTEGER = re.compile(r"([+-]?)0*([0-9]{1,19})")
BITS = {"int": 32, "long": 64}


def number(word: str) -> float | None:
    value = float(word) if NUMBER.fullmatch(word) else math.inf
    return value if math.isfinite(value) else None


def tolerances(flags: list[str]) -> tuple[float, float] | None:
    """The absolute and the relative one, unless there is neither."""
    stated = {flag: float(flags[index + 1]) for index, flag in enumerate(flags) if flag.startswith("float_")}
    both = stated.get("float_tolerance", 0.0)
    bounds = stated.get("float_absolute_tolerance", both), stated.get("float_relative_tolerance", both)
    return bounds if stated else None


def is_close(want: float, got: float, bounds: tuple[float, float] | None) -> bool:
    absolute, relative = bounds or (0.0, 0.0)
    return abs(got - want) <= max(absolute, relative * abs(want))


def same_tokens(answer: bytes, output: bytes, flags: list[str]) -> bool:
    if "space_change_sensitive" in flags and re.split(rb"\S+", answer) != re.split(rb"\S+", output):
        return False
    if "case_sensitive" not in flags:
        answer, output = answer.lower(), output.lower()
    bounds = tolerances(flags)

    def is_same(want: bytes, got: bytes) -> bool:
        if want == got or bounds is None:
            return want == got
        wanted, printed = number(want.decode("latin-1")), number(got.decode("latin-1"))
        return wanted is not None and printed is not None and is_close(wanted, printed, bounds)

    wanted, printed = answer.split(), output.split()
    return len(wanted) == len(printed) and all(map(is_same, wanted, printed))


def lines(text: bytes) -> list[bytes]:
    return [line.rstrip(BLANKS.encode()) for line in text.rstrip(BLANKS.encode()).split(b"\n")]


def parse_json(text: str) -> object:
    """Raises ValueError for what is not JSON, such as `NaN`, which Python would take."""

    def finite(word: str) -> float:
        if not math.isfinite(float(word)):
            raise ValueError(word)
        return float(word)

    def integer(word: str) -> float:
        return int(word) if word != "-0" and len(word) <= 20 else finite(word)

    try:
        return json.loads(text, parse_constant=finite, parse_float=finite, parse_int=integer)
    except RecursionError as error:
        raise ValueError("nested too deep") from error


def is_integer(value: object, bits: int) -> bool:
    return type(value) is int and -(2 ** (bits - 1)) <= value < 2 ** (bits - 1)


def fits(value: object, leaf: str, depth: int) -> bool:
    if depth > 0:
        return isinstance(value, list) and all(fits(item, leaf, depth - 1) for item in value)
    if leaf in ("list", "tree"):
        return isinstance(value, list) and all(is_integer(item, 32) or item is None for item in value)
    if leaf == "char":
        return isinstance(value, str) and len(value) == 1 and "\0" < value <= "\x7f"
    if leaf in BITS:
        return is_integer(value, 64)
    return type(value) in {"float": (int, float), "bool": (bool,), "string": (str,)}[leaf]


def parse_plain(text: str, leaf: str, depth: int) -> object:
    """A value in plain words, with a row or a string to a line. Raises ValueError for any other text."""
    if depth > 1 or (depth == 1 and leaf == "string"):
        return [parse_plain(line, leaf, depth - 1) for line in (re.split(r"\r?\n", text) if text else [])]
    if depth == 1:
        return [parse_plain(word, leaf, 0) for word in re.findall(f"[^{BLANKS}]+", text)]
    word = text.strip()
    whole = INTEGER.fullmatch(word)
    if leaf in BITS and whole and is_integer(int(whole[1] + whole[2]), BITS[leaf]):
        return int(whole[1] + whole[2])
    if leaf == "float" and number(word) is not None:
        return number(word)
    if leaf == "bool" and word.lower() in ("true", "false"):
        return word.lower() == "true"
    if leaf in ("string", "char") and fits(text, leaf, 0):
        return text
    raise ValueError(text)


def parse_result(printed: bytes, leaf: str, depth: int) -> object:
    """A result as JSON, or else in plain words. Raises ValueError for what is neither."""
    text = printed.decode()
    try:
        value = parse_json(text)
    except ValueError:
        pass
    else:
        if fits(value, leaf, depth):
            return value
        if value is None or (isinstance(value, list) and (leaf, depth) != ("string", 0)):
            raise ValueError(text)
    if leaf in ("list", "tree"):
        raise ValueError(text)
    return parse_plain(text.rstrip("\r\n"), leaf, depth)


def same_value(want: object, got: object, leaf: str, depth: int, bounds: tuple[float, float] | None) -> bool:
    if isinstance(want, list) and isinstance(got, list):
        if (leaf, depth) == ("tree", 0):
            # The nulls at the end of a tree may be written or not.
            length = max(len(want), len(got))
            return want + [None] * (length - len(want)) == got + [None] * (length - len(got))
        return len(want) == len(got) and all(same_value(a, b, leaf, depth - 1, bounds) for a, b in zip(want, got))
    if leaf == "float" and isinstance(want, (int, float)) and isinstance(got, (int, float)):
        return is_close(want, got, bounds)
    return type(want) is type(got) and want == got


def accepts(answer: bytes, output: bytes, comparison: str, flags: list[str]) -> bool:
    if comparison == "tokens":
        return same_tokens(answer, output, flags)
    if comparison == "lines":
        return lines(answer) == lines(output)
    if comparison == "calls":
        leaf, depth, bounds = "", 0, None
    else:
        leaf, depth, bounds = flags[0], int(flags[1]), tolerances(flags[2:])
    try:
        want, got = (parse_result(it, leaf, depth) if leaf else parse_json(it.decode()) for it in (answer, output))
    except ValueError:
        return answer == output
    return same_value(want, got, leaf, depth, bounds)


def main() -> int:
    _, answer, feedback, comparison, *flags = sys.argv[1:]
    if accepts(Path(answer).read_bytes(), sys.stdin.buffer.read(), comparison, flags):
        return ACCEPT
    for name in ("judgemessage.txt", "teammessage.txt"):
        Path(feedback, name).write_text("the output differs from the answer\n")
    return REJECT


if __name__ == "__main__":
    sys.exit(main())
