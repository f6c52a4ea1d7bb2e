"""Runs tests with unittest. See records.py."""

from __future__ import annotations

import importlib
import os
import sys
import unittest
from collections.abc import Iterator
from typing import Any

import records


class Result(unittest.TestResult):
    def __init__(self, ids: dict[int, tuple[str, str]]) -> None:
        super().__init__()
        self.ids = ids
        self.running: unittest.TestCase | None = None
        self.outcome: tuple[str, dict[str, object]] = ("skipped", {})

    def startTest(self, test: unittest.TestCase) -> None:
        file, name = self.ids[id(test)]
        stated = records.stated_by(getattr(test, test._testMethodName, None))
        records.record("start", id=f"{file}::{name}", name=name, file=f"{file}::{type(test).__name__}", **stated)
        self.running = test

    def stopTest(self, test: unittest.TestCase) -> None:
        records.record(self.outcome[0], id="::".join(self.ids[id(test)]), **self.outcome[1])
        self.running, self.outcome = None, ("skipped", {})

    def note(self, event: str, error: Any) -> None:
        """Keeps a test's first failure. One outside any test comes from setting up its class or module."""
        if self.running is None:
            records.record("problem", **records.describe(error[1], error[2]))
        elif self.outcome[0] == "skipped":
            self.outcome = (event, records.describe(error[1], error[2]))

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.outcome = ("passed", {})

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        # It says nothing about a student's work, as a skipped test says nothing.
        pass

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.note("failed", err)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note("error", err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.note("failed" if issubclass(err[0], test.failureException) else "error", err)


def each(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from each(test) if isinstance(test, unittest.TestSuite) else [test]


def load(file: str) -> list[unittest.TestCase]:
    """A file in a package is imported as a part of that, as `python -m unittest` does."""
    folder, module = os.path.split(os.path.join(records.TOP, file[:-3]))
    while folder != records.TOP and os.path.exists(os.path.join(folder, "__init__.py")):
        folder, module = os.path.dirname(folder), f"{os.path.basename(folder)}.{module}"
    sys.path.insert(0, folder)
    return list(each(unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(module))))


def main() -> None:
    records.find_students_files()
    wanted = set(records.WANTED)
    for file in records.wanted_files():
        try:
            tests = load(file)
        except BaseException as error:  # noqa: BLE001
            records.record("problem", **records.describe(error, error.__traceback__))
            continue
        ids = {id(test): (file, ".".join(test.id().split(".")[-2:])) for test in tests}
        chosen = [test for test in tests if not wanted or "::".join(ids[id(test)]) in wanted]
        unittest.TestSuite(chosen).run(Result(ids))
    records.finish()


main()
