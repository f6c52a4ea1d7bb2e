"""Holds an interpreter just before it opens its program, and lets a copy of it go on for each case.

It is loaded as `sitecustomize`, so the interpreter itself runs and ends the program, as after any other start.
The other side of each step is in the sandbox's `warm.rs`.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

HANDSHAKE = 0x5741524D
LANDLOCK_RESTRICT_SELF = 446
PR_SET_PDEATHSIG = 1
SIGKILL = 9
MOST_FILES = 256
ARGUMENTS = 3
# Listing more objects than this would show in a program's peak memory.
MOST_OBJECTS = 100_000


def require(condition: object) -> None:
    """The sandbox takes an early end as the signal to start cold."""
    if not condition:
        os._exit(1)


def import_hidden(name: str) -> "ModuleType":
    """Imports a module, and leaves no trace of it in `sys.modules`."""
    known = set(sys.modules)
    module = __import__(name)
    for added in set(sys.modules) - known:
        del sys.modules[added]
    return module


class Library:
    """The C library, without the time that `ctypes` takes to load."""

    def __init__(self) -> None:
        self.ffi = import_hidden("_ctypes")
        handle = self.ffi.dlopen(None)
        self.addresses = {name: self.ffi.dlsym(handle, name) for name in ("exit", "fork", "prctl", "syscall")}

    def call(self, name: str, *arguments: int) -> int:
        return int(self.ffi.call_function(self.addresses[name], arguments))


class ShadowingCheck:
    """An import finder that gives up if one of the program's files would have been found first."""

    def __init__(self, folder: str) -> None:
        self.names = {name.partition(".")[0] for name in os.listdir(folder)}

    def find_spec(self, name: str, _path: object, _target: object = None) -> None:
        require(name not in self.names)


class QuickExit:
    """Skips the freeing of every object at exit, which takes longer than most cases, if nothing could show it.

    `atexit` holds the only reference to it, and drops that once threads have been joined and its handlers have run.
    """

    def __init__(self, library: Library) -> None:
        self.library = library
        self.gc, self.threads, self.weak = import_hidden("gc"), import_hidden("_thread"), import_hidden("_weakref")
        self.scope = vars(sys.modules["__main__"])
        self.streams = (sys.stdout, sys.stderr)
        self.most_blocks = sys.getallocatedblocks() + MOST_OBJECTS
        # From here on, the collector lists only what a case has made.
        self.gc.freeze()

    def ran_to_its_end(self) -> bool:
        """The interpreter removes two names after a program's last line, but not after `sys.exit`."""
        was_run = not isinstance(self.scope["__loader__"], type)
        return was_run and self.scope.keys().isdisjoint(("__file__", "__cached__")) and not hasattr(sys, "last_value")

    def may_run_more_code(self) -> bool:
        """Whether any code may yet run, as for an open file, a suspended generator or a `__del__`."""
        is_redirected = sys.stdout not in self.streams or sys.stderr not in self.streams
        if is_redirected or self.threads._count() or sys.getallocatedblocks() > self.most_blocks:
            return True
        objects = self.gc.get_objects()
        kinds = set(map(type, objects)) - {QuickExit}
        if any("__del__" in vars(base) for kind in kinds for base in kind.__mro__):
            return True
        callbacks = (item.__callback__ for item in objects if type(item) is self.weak.ref)
        return any(not isinstance(callback, (type(None), type(len))) for callback in callbacks)

    def __del__(self) -> None:
        try:
            if self.ran_to_its_end() and not self.may_run_more_code():
                for stream in self.streams:
                    stream.flush()
                self.library.call("exit", 0)
        except Exception:  # noqa: BLE001, S110
            # The usual way out will meet the same trouble, and report it.
            pass
        self.gc.unfreeze()


def load_real_sitecustomize() -> "ImportError | None":
    """Loads the installation's own `sitecustomize`, or gives the error by which `site` knows that there is none."""
    folder = os.path.dirname(__file__)
    sys.path.remove(folder)
    del os.environ["PYTHONPATH"], sys.path_importer_cache[folder], sys.modules[__name__]
    try:
        __import__(__name__)
    except ImportError as error:
        require(error.name == __name__)
        return error
    return None


def preload() -> None:
    folder, _, modules = os.environ.pop("ADJUDGE_PRELOAD").rpartition(":")
    sys.meta_path.insert(0, ShadowingCheck(folder))
    for module in modules.split():
        __import__(module)
    del sys.meta_path[0]


def is_open(descriptor: int) -> bool:
    try:
        os.fstat(descriptor)
    except OSError:
        return False
    return True


def add_arguments(length: int) -> None:
    words = [os.fsdecode(word) for word in os.pread(ARGUMENTS, length, 0).split(b"\0")[:-1]]
    os.close(ARGUMENTS)
    sys.argv.extend(words)
    getattr(sys, "orig_argv", []).extend(words)


def become_a_copy(library: Library) -> None:
    leads_group = os.getpgrp() == os.getpid()
    ruleset = library.call("prctl", HANDSHAKE)
    require(ruleset > 0)
    # The intermediate process needs none of the care that `os.fork` takes, such as seeding `random` afresh.
    while intermediate := library.call("fork"):
        require(intermediate > 0 and os.waitpid(intermediate, 0)[1] == 0)
    if os.fork():
        os._exit(0)
    if leads_group:
        os.setpgid(0, 0)
    require(library.call("syscall", LANDLOCK_RESTRICT_SELF, ruleset, 0) == 0)
    os.close(ruleset)
    argument_bytes = library.call("prctl", HANDSHAKE)
    require(argument_bytes >= 0)
    if argument_bytes:
        add_arguments(argument_bytes)
    library.call("prctl", PR_SET_PDEATHSIG, SIGKILL)


def main() -> None:
    try:
        require(sys.implementation.name == "cpython" and (3, 8) <= sys.version_info < (3, 14))
        not_found = load_real_sitecustomize()
        preload()
        library = Library()
        if sys.argv == ["-c"]:
            # A trial, with no program.
            os._exit(0)
        # Copies would share the position in any file that the installation has left open.
        require(not any(map(is_open, range(3, MOST_FILES))))
        # Before that version, a second import of `atexit` would lose what the first was given.
        if sys.version_info >= (3, 10):  # noqa: UP036
            import_hidden("atexit").register(id, QuickExit(library))
        become_a_copy(library)
    except BaseException:  # noqa: BLE001
        # The program must never run in the template, as it would if `site` caught this.
        os._exit(1)
    if not_found:
        raise not_found


main()
