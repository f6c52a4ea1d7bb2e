"""Stands in for Jupyter. The build of a notebook has this in its first statement, an `if` that holds all the cells."""

# `ast` passes these on, but is slow to import.
import _ast
import builtins
import sys

# The compiler's flags for `from __future__ import ...`.
FUTURE_FLAGS = 0x1FE0000


class Shell:
    """What `get_ipython()` returns. Whatever is asked of it does nothing."""

    def __getattr__(self, _name: str) -> "Shell":
        return self

    def __call__(self, *_arguments: object, **_options: object) -> None:
        pass


class Missing:
    """Stands for what could not be imported, so that only code that uses it fails, and with the real cause."""

    def __init__(self, error: ImportError) -> None:
        self._error = error

    def __getattr__(self, name: str) -> object:
        # Test frameworks look for such attributes on everything that a module has.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        raise self._error.with_traceback(None)

    def __call__(self, *_arguments: object, **_options: object) -> None:
        raise self._error.with_traceback(None)


def display(*values: object, **_options: object) -> None:
    """As IPython does it where there is only text."""
    for value in values:
        print(repr(value))


def load(path: str, scope: "dict[str, object]") -> None:
    """Goes on after a statement fails, since cells that try a function out lie between those that define them."""
    with open(path, "rb") as file:
        source = file.read()
    tree = compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module) and isinstance(tree.body[-1], _ast.If)
    flags = compile(tree, path, "exec", dont_inherit=True).co_flags & FUTURE_FLAGS
    for statement in tree.body[-1].body:
        try:
            exec(compile(_ast.Module([statement], []), path, "exec", flags, dont_inherit=True), scope)  # noqa: S102
        except MemoryError:
            raise
        except BaseException as error:  # noqa: BLE001
            is_missing = isinstance(error, ImportError)
            if is_missing and isinstance(statement, (_ast.Import, _ast.ImportFrom)) and statement.names[0].name != "*":
                import_each(statement, path, scope)
            else:
                cause = "it asks for input" if isinstance(error, EOFError) else f"{type(error).__name__}: {error}"
                print(f"{path}:{statement.lineno} failed and was skipped: {cause.rstrip(': ')}", file=sys.stderr)


def import_each(statement: "_ast.Import | _ast.ImportFrom", path: str, scope: "dict[str, object]") -> None:
    """One missing module in `import a, b` must not take the other with it."""
    for alias in statement.names:
        statement.names = [alias]
        try:
            exec(compile(_ast.Module([statement], []), path, "exec", dont_inherit=True), scope)  # noqa: S102
        except ImportError as error:
            name = alias.asname or alias.name.split(".")[0]
            scope.setdefault(name, STAND_INS.get(name, Missing(error)))


STAND_INS = {"display": display, "get_ipython": Shell}


def start(scope: "dict[str, object]") -> bool:
    """Whether the cells are to run as a whole program. If the notebook is being imported, they are run here instead."""
    vars(builtins).update(STAND_INS)
    if scope["__name__"] == "__main__":
        return True
    load(str(scope["__file__"]), scope)
    return False
