"""Runs tests with pytest. See records.py."""

from __future__ import annotations

import contextlib
import gc
import os
import sys
from collections.abc import Generator
from typing import Any

import records

# Importing pytest makes much that lasts and no garbage, so collecting would only take time.
gc.disable()
import pytest

# These serve only a person at a terminal, or would change which tests run and in what order.
UNUSED_PLUGINS = "cacheprovider stepwise doctest junitxml pastebin faulthandler randomly xdist cov"
SETTINGS_FILES = ["pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"]


class Plugin:
    def __init__(self) -> None:
        self.outcome: tuple[str, dict[str, object]] = ("skipped", {})

    def pytest_collection(self) -> None:
        gc.freeze()
        gc.enable()

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        wanted = set(records.WANTED)
        items[:] = [item for item in items if not wanted or item.nodeid in wanted]

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not isinstance(node, pytest.Item):
            error = call.excinfo.value
            # pytest wraps a failed import in an error of its own.
            error = error.__cause__ if isinstance(error, pytest.Collector.CollectError) and error.__cause__ else error
            records.record("problem", **records.describe(error, error.__traceback__))

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """Also for a `sys.exit` while a module is imported."""
        records.record("problem", **records.describe(excinfo.value, excinfo.tb))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        file, _, name = item.nodeid.partition("::")
        records.record("start", id=item.nodeid, name=name, file=file, **records.stated_by(getattr(item, "obj", None)))
        self.outcome = ("skipped", {})
        yield
        records.record(self.outcome[0], id=item.nodeid, **self.outcome[1])

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        """Sees set-up, call and teardown, and each subtest. The first failure stands."""
        report = (yield).get_result()
        if self.outcome[1] or hasattr(report, "wasxfail"):
            return
        if report.failed and call.excinfo:
            error = call.excinfo.value
            event = "failed" if isinstance(error, (AssertionError, pytest.fail.Exception)) else "error"
            self.outcome = (event, {**records.describe(error, call.excinfo.tb), "output": report.capstdout[-4000:]})
        elif report.failed:
            self.outcome = ("failed", {"message": str(report.longrepr)})
        elif call.when == "call":
            self.outcome = ("passed" if report.passed else "skipped", {})

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        records.finish()


def is_any_plugin_installed() -> bool:
    """pytest's own search reads all about every package, which takes an eighth of a short run."""
    for folder in filter(os.path.isdir, sys.path):
        for name in os.listdir(folder):
            if name.lower().endswith("-info"):
                with contextlib.suppress(OSError), open(os.path.join(folder, name, "entry_points.txt"), "rb") as file:
                    if b"pytest11" in file.read():
                        return True
    return False


def main() -> None:
    if not is_any_plugin_installed():
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    records.find_students_files()
    paths = [os.path.join(records.TOP, name) for name in SETTINGS_FILES]
    # Without a file of the teacher's, pytest would look for one above the build.
    settings = next(filter(os.path.exists, paths), os.devnull)
    options = ["-c", settings, "--rootdir", records.TOP, "--confcutdir", records.TOP, "-o", "addopts="]
    options += ["-q", "--no-header", "--tb=no", "--continue-on-collection-errors", "--capture=sys"]
    options += [f"-pno:{name}" for name in UNUSED_PLUGINS.split()]
    files = [os.path.join(records.TOP, file) for file in records.wanted_files()]
    sys.exit(pytest.main(options + files, plugins=[Plugin()]))


main()
