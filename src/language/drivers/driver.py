"""Reads a function's arguments or a class's calls, makes the calls and prints the results as JSON.

Usage: FILE CLASS self|static usual|own ROUTINE...

It imports nothing that it can do without, since `json` or `typing` alone would take longer than most cases.
"""

import builtins
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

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
MOST_NODES = 1_000_000
MOST_FLUSHED_CALLS = 1000


class ListNode:
    def __init__(self, val: int = 0, next: "ListNode | None" = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: "TreeNode | None" = None, right: "TreeNode | None" = None) -> None:
        self.val = val
        self.left = left
        self.right = right


# A list is a tree whose nodes have one link, so both are read and printed in level order.
NODES: "dict[str, tuple[type, tuple[str, ...]]]" = {
    "list": (ListNode, ("next",)),
    "tree": (TreeNode, ("left", "right")),
}


class Routine:
    """A function, a constructor or a method."""

    def __init__(self, description: str) -> None:
        self.label, self.name, *shapes = description.split()
        parts = (shape.split(":") for shape in shapes)
        self.result, *self.parameters = [(leaf, int(depth), form == "square") for leaf, depth, form in parts]
        # A sequence may have a great many calls, whose time counts as the student's, so the usual ones go a short way.
        self.takes_nodes = any(leaf in NODES for leaf, _, _ in self.parameters)
        self.takes_only_integers = all(leaf in ("int", "long") and not depth for leaf, depth, _ in self.parameters)

    def read_arguments(self) -> "list[object]":
        return [read(*shape) for shape in self.parameters]

    def with_nodes(self, values: "list[object]", module: ModuleType) -> "list[object]":
        return [build(value, leaf, depth, module) for value, (leaf, depth, _) in zip(values, self.parameters)]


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
    if depth == 0 and leaf in NODES:
        return read_numbers(read_length(), lambda word: None if word == b"null" else int(word))
    convert = {"float": float, "bool": b"true".__eq__}.get(leaf, int)
    if depth == 0:
        return sys.stdin.buffer.read(read_length()).decode() if leaf == "string" else read_numbers(1, convert)[0]
    length = read_length() if side is None else side
    if depth == 1 and leaf != "string" and leaf not in NODES:
        return read_numbers(length, convert)
    return [read(leaf, depth - 1, False, length if is_square else None) for _ in range(length)]


def build(value: "Any", leaf: str, depth: int, module: ModuleType) -> object:
    """Turns level order into nodes, of the student's own class if there is one."""
    if leaf not in NODES:
        return value
    if depth > 0:
        return [build(item, leaf, depth - 1, module) for item in value]
    ours, links = NODES[leaf]
    scopes = [module, *(item for item in vars(module).values() if isinstance(item, ModuleType))]
    kind = next((vars(scope)[ours.__name__] for scope in scopes if ours.__name__ in vars(scope)), ours)
    nodes = [None if item is None else new_node(kind, item, len(links)) for item in value]
    children = iter(nodes[1:])
    for node in nodes:
        for link in () if node is None else links:
            setattr(node, link, next(children, None))
    return nodes[0] if nodes else None


def new_node(kind: "Any", value: int, links: int) -> object:
    try:
        node = kind(value)
    except TypeError:
        try:
            node = kind(value, *[None] * links)
        except TypeError:
            node = kind()
    node.val = value
    return node


def show_nodes(root: "Any", links: "tuple[str, ...]") -> str:
    places, count = [root], 0
    try:
        for node in places:
            if node is not None:
                count += 1
                if count > MOST_NODES:
                    return '"endless"'
                for link in links:
                    places.append(getattr(node, link))
        while places and places[-1] is None:
            places.pop()
        # A value of None must not pass for a missing node.
        values = ("null" if node is None else show("None" if node.val is None else node.val) for node in places)
        return "[" + ",".join(values) + "]"
    except AttributeError:
        return '"no node"'


def show_as(value: "Any", leaf: str, depth: int) -> str:
    if leaf in NODES and depth == 0:
        return show_nodes(value, NODES[leaf][1])
    if leaf in NODES and hasattr(value, "__iter__"):
        return "[" + ",".join(show_as(item, leaf, depth - 1) for item in value) + "]"
    return show(value)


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


def load(path: str, outermost: str, has_usual_imports: bool) -> ModuleType:
    module = sys.modules["__solution__"] = ModuleType("__solution__")
    module.__file__ = path
    loader = SourceFileLoader(module.__name__, path)
    # `hw.txt` would be given the bytecode of a `hw.py` beside it.
    is_cached = path.endswith(".py")
    code = loader.get_code(module.__name__) if is_cached else loader.source_to_code(loader.get_data(path), path)
    assert code is not None
    if has_usual_imports:
        import_usual(code, vars(module), path)
    imported = vars(module).get(outermost)
    sys.path[0] = os.path.dirname(path)
    sys.argv = [path]
    try:
        exec(code, vars(module))  # noqa: S102
    except (Exception, SystemExit) as error:
        # An example that the student tries below the function is not what is graded.
        if vars(module).get(outermost) is imported or isinstance(error, MemoryError):
            raise
        sys.excepthook(type(error), error, error.__traceback__)
    return module


def read_calls(routines: "list[Routine]") -> "list[tuple[Routine, list[Any]]]":
    by_line = {routine.label.encode() + b"\n": routine for routine in routines}
    readline = sys.stdin.buffer.readline
    calls: list[tuple[Routine, list[Any]]] = []
    for _ in range(read_length()):
        line = readline()
        # The line break after a string, or the blank line of an empty array.
        while line == b"\n":
            line = readline()
        routine = by_line[line]
        if routine.takes_only_integers:
            calls.append((routine, [int(readline()) for _ in routine.parameters]))
        else:
            calls.append((routine, routine.read_arguments()))
    return calls


def make_calls(calls: "list[tuple[Routine, list[object]]]", module: ModuleType, out: "BinaryIO") -> None:
    holder: object = module
    is_flushed = len(calls) <= MOST_FLUSHED_CALLS
    for number, (routine, values) in enumerate(calls):
        out.write(b"," if number else b"[")
        # What has been printed tells the judge which call crashed.
        if is_flushed:
            out.flush()
        result = getattr(holder, routine.name)(*(routine.with_nodes(values, module) if routine.takes_nodes else values))
        holder = holder if number else result
        leaf, depth, _ = routine.result
        if leaf == "void":
            out.write(b"null")
        elif type(result) is int and leaf not in NODES:
            out.write(b"%d" % result)
        else:
            out.write(show_as(result, leaf, depth).encode(errors="backslashreplace"))
    out.write(b"]\n")


def main() -> None:
    file, owner, receiver, imports, *descriptions = sys.argv[1:]
    answer = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.setrecursionlimit(10**8)
    vars(builtins).update(ListNode=ListNode, TreeNode=TreeNode)
    routines = [Routine(description) for description in descriptions]
    first, is_class = routines[0], len(routines) > 1
    # All is read first, since an example in the student's file may read too.
    calls = read_calls(routines) if is_class else [(first, first.read_arguments())]
    path = os.path.join(os.path.dirname(os.path.dirname(__file__)), file)
    holder = module = load(path, owner or first.name, imports == "usual")
    with open(answer, "wb") as out:
        if is_class:
            return make_calls(calls, module, out)
        values = first.with_nodes(calls.pop()[1], module)
        if owner:
            holder = getattr(module, owner)() if receiver == "self" else getattr(module, owner)
        stray_self = [None] if receiver == "self" and not owner else []
        result = getattr(holder, first.name)(*stray_self, *values)
        judged, shape = (values[0], first.parameters[0]) if first.result[0] == "void" else (result, first.result)
        out.write(show_as(judged, *shape[:2]).encode(errors="backslashreplace") + b"\n")
