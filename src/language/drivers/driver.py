"""Reads a function's arguments, calls it and prints its result as JSON.

Usage: FILE CLASS self|static NAME SHAPE...

It imports nothing that it can do without, since `json` or `typing` alone would take longer than most cases.
"""

import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

# What practice sites import for a function: each module, and these names from it.
USUAL = {
    "array": "",
    "bisect": "bisect_left bisect_right insort insort_left insort_right",
    "collections": "ChainMap Counter OrderedDict defaultdict deque namedtuple",
    "copy": "deepcopy",
    "dataclasses": "dataclass field",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "functools": "cache cmp_to_key lru_cache partial reduce",
    "heapq": "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest",
    "itertools": "accumulate chain combinations combinations_with_replacement compress count cycle groupby islice "
    "pairwise permutations product repeat starmap takewhile dropwhile zip_longest",
    "json": "",
    "math": "ceil comb cos dist exp factorial floor gcd hypot inf isclose isqrt lcm log log10 log2 perm pi prod sin sqrt",
    "operator": "add and_ itemgetter mul or_ sub xor",
    "queue": "PriorityQueue Queue",
    "random": "choice randint randrange shuffle",
    "re": "",
    "statistics": "",
    "string": "ascii_letters ascii_lowercase ascii_uppercase",
    "sys": "maxsize",
    "typing": "Any Callable DefaultDict Deque Dict FrozenSet Generator Iterable Iterator List Optional Sequence Set "
    "Tuple Union",
}
ESCAPES = {ord('"'): '\\"', ord("\\"): "\\\\", **{code: f"\\u{code:04x}" for code in range(32)}}
DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


def read_numbers(length: int, convert: "Callable[[bytes], object]") -> "list[object]":
    words: list[bytes] = []
    while len(words) < length:
        line = sys.stdin.buffer.readline()
        if not line:
            raise EOFError("the input ends before the last argument")
        digits = line[::2]
        # A row of single digits, as on a board, is taken whole.
        if convert is int and not words and len(digits) == length and digits.isdigit() and line[1::2].isspace():
            return list(digits.translate(DIGITS))
        words += line.split()
    return list(map(convert, words))


def read_length() -> int:
    word = b""
    while True:
        byte = sys.stdin.buffer.read(1)
        if byte.isdigit():
            word += byte
        elif word or not byte:
            return int(word)


def read(leaf: str, depth: int, is_square: bool, side: "int | None" = None) -> object:
    convert = {"float": float, "bool": b"true".__eq__}.get(leaf, int)
    if depth == 0:
        return sys.stdin.buffer.read(read_length()).decode() if leaf == "string" else read_numbers(1, convert)[0]
    length = read_length() if side is None else side
    if depth == 1 and leaf != "string":
        return read_numbers(length, convert)
    return [read(leaf, depth - 1, False, length if is_square else None) for _ in range(length)]


def show(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, float):
        return float.__repr__(value) if value - value == 0 else show(repr(value))
    if isinstance(value, str):
        return '"' + value.translate(ESCAPES) + '"'
    if hasattr(value, "tolist"):
        return show(value.tolist())
    if hasattr(value, "__iter__") and not isinstance(value, dict):
        return "[" + ",".join(map(show, iter(value))) + "]"
    return "null" if value is None else show(repr(value))


def names_in(code: CodeType) -> "Iterator[str]":
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def import_usual(code: CodeType, scope: "dict[str, object]", path: str) -> None:
    """Only those that the code mentions. Its own definitions then replace them."""
    mentioned = set(names_in(code))
    siblings = set(os.listdir(os.path.dirname(path))) - {os.path.basename(path)}
    for module, members in USUAL.items():
        if module + ".py" in siblings:
            continue
        if module in mentioned:
            scope[module] = __import__(module)
        for member in mentioned.intersection(members.split()):
            if hasattr(__import__(module), member):
                scope[member] = getattr(sys.modules[module], member)


def load(path: str, outermost: str) -> ModuleType:
    module = sys.modules["__solution__"] = ModuleType("__solution__")
    module.__file__ = path
    code = SourceFileLoader(module.__name__, path).get_code(module.__name__)
    assert code is not None
    import_usual(code, vars(module), path)
    sys.path[0] = os.path.dirname(path)
    sys.argv = [path]
    try:
        exec(code, vars(module))  # noqa: S102
    except (Exception, SystemExit) as error:
        # An example that the student tries below the function is not what is graded.
        if outermost not in vars(module) or isinstance(error, MemoryError):
            raise
        sys.excepthook(type(error), error, error.__traceback__)
    return module


def main() -> None:
    file, owner, receiver, name, *shapes = sys.argv[1:]
    answer = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.setrecursionlimit(10**8)
    parts = (shape.split(":") for shape in shapes)
    values = [read(leaf, int(depth), form == "square") for leaf, depth, form in parts]
    holder = load(os.path.join(os.path.dirname(os.path.dirname(__file__)), file), owner or name)
    if owner:
        holder = getattr(holder, owner)() if receiver == "self" else getattr(holder, owner)
    elif receiver == "self":
        values.insert(0, None)
    result = getattr(holder, name)(*values)
    with open(answer, "wb") as out:
        out.write(show(result).encode(errors="backslashreplace") + b"\n")
