"""Reports the values of the names on the line where a Python solution crashed. It runs none of the user's code."""

from __future__ import annotations

import ast
import collections
import os
import sys
import traceback
import types
from typing import Any

COPY: str = os.path.join(os.path.dirname(__file__), "snl_solution.py")
LONGEST_VALUE: int = 40
CONTAINERS: tuple[Any, ...] = (list, tuple, dict, set, frozenset, str, collections.deque)


def is_plain(value: Any) -> bool:
    kind = type(value)
    if kind is int:
        return bool(abs(value) < 10**LONGEST_VALUE)
    return value is None or kind is bool or kind is float or kind is str


def described(name: str, value: Any) -> str | None:
    is_small_tuple = type(value) is tuple and len(value) < LONGEST_VALUE and all(map(is_plain, value))
    if (is_plain(value) or is_small_tuple) and len(repr(value)) <= LONGEST_VALUE:
        return f"{name} = {value!r}"
    for container in CONTAINERS:
        if issubclass(type(value), container):
            return f"len({name}) = {container.__len__(value)}"
    return None


def names_read(line: int) -> list[str]:
    """In the order of the text. A comprehension's own variables are gone by now, so they are left out."""
    with open(COPY, encoding="utf-8") as file:
        nodes = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, (ast.stmt, ast.expr))]
    on_line = [node for node in nodes if node.lineno <= line <= (node.end_lineno or 0)]
    loops = [loop for node in on_line for loop in getattr(node, "generators", [])]
    gone = {name.id for loop in loops for name in ast.walk(loop.target) if isinstance(name, ast.Name)}
    updated = [node.target for node in on_line if isinstance(node, ast.AugAssign)]
    read = [
        node for node in on_line if isinstance(node, ast.Name) and (isinstance(node.ctx, ast.Load) or node in updated)
    ]
    read.sort(key=lambda name: name.col_offset)
    return list(dict.fromkeys(name.id for name in read if name.id not in gone))


def report(error: BaseException) -> None:
    frames = [
        (frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == COPY
    ]
    if not frames or "SNL_IN_DETAIL" not in os.environ:
        return
    frame, line = frames[-1]
    # A local variable that has no value yet hides a global one all the same.
    scope = {name: value for name, value in frame.f_globals.items() if name not in frame.f_code.co_varnames}
    scope.update(frame.f_locals)
    values = [described(name, scope[name]) for name in names_read(line) if name in scope]
    if any(values):
        os.write(2, f"snl_driver values: {', '.join(filter(None, values))}\n".encode(errors="replace"))


def report_with_traceback(kind: type[BaseException], error: BaseException, trace: types.TracebackType | None) -> None:
    """Takes the place of Python's own report, for a whole program."""
    sys.__excepthook__(kind, error, trace)
    sys.stderr.flush()
    report(error)
