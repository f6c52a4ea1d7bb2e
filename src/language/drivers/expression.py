"""Evaluates the expression on stdin in a student's file, and prints its value as a literal.

Usage: FILE usual|own, which says whether the usual imports are made for it. Statements may come before the expression.
An exception is printed as `raises` with the names of its class and its bases, and the exit code is then 1.
"""

from __future__ import annotations

import ast
import os
import sys
from types import ModuleType

from driver import import_usual

DEEPEST = 90
# The student may have a file of the same name.
del sys.modules["driver"]


def show(value: object, depth: int = 0) -> str:
    """By the built-in type that it is an instance of, so that a Counter equals a dict as it does in Python."""
    if depth > DEEPEST:
        raise RecursionError("the value contains itself, or is nested too deeply")
    for kind in (bool, int, float, str, bytes, type(None)):
        if isinstance(value, kind):
            return kind.__repr__(value)  # type: ignore[call-arg]
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(key, depth + 1)}: {show(item, depth + 1)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple, set, frozenset)):
        items = [show(item, depth + 1) for item in value]
        if isinstance(value, list):
            return "[" + ", ".join(items) + "]"
        if isinstance(value, tuple):
            return "(" + ", ".join(items) + ("," if len(items) == 1 else "") + ")"
        return "{" + ", ".join(sorted(items)) + "}" if items else "set()"
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return show(value.tolist(), depth + 1)
    return f"<{type(value).__name__} object>"


def load(path: str, has_usual_imports: bool) -> dict[str, object]:
    """An example that the student tries between two functions is not what is graded, so its failure stops nothing."""
    module = sys.modules["__solution__"] = ModuleType("__solution__")
    module.__file__ = path
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    if has_usual_imports:
        import_usual(code, vars(module), path)
    sys.path[0], sys.argv = os.path.dirname(path), [path]
    while True:
        try:
            exec(code, vars(module))  # noqa: S102
            return vars(module)
        except (Exception, SystemExit) as error:
            if isinstance(error, MemoryError) or not error.__traceback__ or not error.__traceback__.tb_next:
                raise
            sys.excepthook(type(error), error, error.__traceback__)
            line = error.__traceback__.tb_next.tb_lineno
        rest = [it for it in ast.parse(source).body if it.lineno > line or getattr(it, "module", "") == "__future__"]
        code = compile(ast.Module(rest, []), path, "exec", dont_inherit=True)


def evaluate(text: str, scope: dict[str, object]) -> object:
    statements = ast.parse(text).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), "<case>", "exec"), scope)  # noqa: S102
    return eval(compile(ast.Expression(last.value), "<case>", "eval"), scope) if isinstance(last, ast.Expr) else None


def main() -> None:
    file, imports = sys.argv[1:]
    text = sys.stdin.read()
    answer = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    getattr(sys, "set_int_max_str_digits", int)(0)
    top = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    scope = load(os.path.join(top, file), imports == "usual")
    with open(answer, "w", encoding="utf-8", errors="backslashreplace") as out:
        try:
            value = evaluate(text, scope)
        except BaseException as error:
            out.write(" ".join(["raises", *(kind.__name__ for kind in type(error).__mro__)]) + "\n")
            raise
        out.write(show(value) + "\n")


main()
