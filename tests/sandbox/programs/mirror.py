"""Runs its input as Python. The imports below are made ahead of a warm start."""

import collections  # noqa: F401
import heapq  # noqa: F401
import os  # noqa: F401
import random  # noqa: F401
import sys
import typing  # noqa: F401

exec(sys.stdin.readline().replace("|", "\n"))  # noqa: S102
