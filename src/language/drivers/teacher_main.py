"""Runs the teacher's `main`. While it imports a student's file, that can neither read, print nor end the program."""

import ast
import os
import sys
from importlib.machinery import SourceFileLoader
from types import FrameType, ModuleType

TOP = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
ENTRY = os.path.join(TOP, sys.argv.pop(1))
STUDENTS = {os.path.join(TOP, *name.split("/")) for name in sys.argv.pop(1).split("\n")}
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
# The compiler's flags for `from __future__ import ...`.
FUTURE_FLAGS = 0x1FE0000
run_module = SourceFileLoader.exec_module


class WantsInput(BaseException):
    """Ends a statement that reads the input."""


def stop_at_next_line(_frame: FrameType, event: str, _argument: object) -> object:
    if event == "line":
        raise WantsInput
    return stop_at_next_line


class Stream:
    """Stands in for stdin or stdout. A module may keep it, so after the import it is the real stream."""

    def __init__(self, real: object) -> None:
        self.real, self.is_cut_off = real, True

    def __iter__(self) -> object:
        return self.__getattr__("__iter__")()  # type: ignore[operator]

    def __getattr__(self, name: str) -> object:
        member = getattr(self.real, name)
        if not self.is_cut_off:
            return member
        if name == "buffer":
            buffers.append(Stream(member))
            return buffers[-1]
        if not name.startswith(("read", "write", "__iter__")):
            return member
        return lambda *words: self.refuse(name) if self.is_cut_off else member(*words)

    def refuse(self, name: str) -> int:
        if name.startswith("write"):
            return 0
        # A loop that asks again after any error would catch an exception, but not one raised in its handler.
        sys.settrace(lambda *_: None)
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not run_statements.__code__:
            if frame.f_code.co_filename in STUDENTS:
                frame.f_trace = stop_at_next_line
            frame = frame.f_back
        raise WantsInput


buffers: "list[Stream]" = []


def run_statements(path: str, module: ModuleType) -> None:
    """Goes on after a statement of a leftover program fails, since a definition may follow it."""
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    flags = compile(tree, path, "exec", dont_inherit=True).co_flags & FUTURE_FLAGS
    has_skipped = False
    for statement in tree.body:
        try:
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            exec(code, vars(module))  # noqa: S102
        except (WantsInput, SystemExit):
            sys.settrace(None)
            has_skipped = True
        except Exception as error:
            if isinstance(error, MemoryError) or (isinstance(statement, DEFINITIONS) and not has_skipped):
                raise
            has_skipped = True


def run_quietly(loader: SourceFileLoader, module: ModuleType) -> None:
    if loader.path not in STUDENTS:
        run_module(loader, module)
        return
    real, earlier = (sys.stdin, sys.stdout), len(buffers)
    stand_ins = [Stream(stream) for stream in real]
    sys.stdin, sys.stdout = stand_ins
    try:
        run_statements(loader.path, module)
    finally:
        sys.stdin, sys.stdout = real
        for stream in stand_ins + buffers[earlier:]:
            stream.is_cut_off = False


def main() -> None:
    setattr(SourceFileLoader, "exec_module", run_quietly)  # noqa: B010
    sys.path[0], sys.argv[0] = os.path.dirname(ENTRY), ENTRY
    program = ModuleType("__main__")
    program.__file__ = ENTRY
    # This module's names must outlive its place in `sys.modules`.
    sys.modules["__teacher_main__"], sys.modules["__main__"] = sys.modules["__main__"], program
    run_module(SourceFileLoader("__main__", ENTRY), program)


main()
