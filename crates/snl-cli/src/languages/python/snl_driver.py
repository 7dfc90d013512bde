"""Runs a Python solution as the judge would.

Its arguments are the function's names, a digit for each of its parameters and two pipes.
"""

from __future__ import annotations

import ast
import builtins
import dis
import importlib
import inspect
import itertools
import os
import sys
import threading
import traceback
import types
from typing import Any, Callable, Iterator

import sitecustomize
import snl_values

COPY: str = os.path.join(os.path.dirname(__file__), "snl_solution.py")
NAMES: list[str] = sys.argv[1].split(",")
# Earlier modules win a name, so Counter is the real one and not typing's.
MODULES: list[str] = (
    "math bisect itertools functools heapq collections operator random copy re string typing"
    " sys json statistics datetime io"
).split()

Solver = Callable[..., Any]


class CallableModule(types.ModuleType):
    """Lets `bisect` be both the module and the function of that name."""

    def __init__(self, module: types.ModuleType) -> None:
        super().__init__(module.__name__)
        vars(self).update(vars(module))

    def __call__(self, *args: Any, **options: Any) -> Any:
        return getattr(self, self.__name__)(*args, **options)


def judge_names(wanted: set[str]) -> dict[str, Any]:
    """Those of `wanted` that the judge has imported. A module is loaded only if it may be needed."""
    names: dict[str, Any] = {}
    for name in wanted & set(MODULES):
        module = importlib.import_module(name)
        names[name] = CallableModule(module) if hasattr(module, name) else module
    missing = {name for name in wanted - set(names) if not hasattr(builtins, name) and name[0] != "_"}
    for module_name in MODULES:
        if missing:
            module = importlib.import_module(module_name)
            found = missing & set(getattr(module, "__all__", dir(module)))
            names.update((name, getattr(module, name)) for name in found)
            missing -= found
    return names


class Python2Division(ast.NodeTransformer):
    """Turns each `/` into a call of `snl_divide`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        call = ast.Call(ast.Name("snl_divide", ast.Load()), [node.left, node.right], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            node.op = ast.FloorDiv()
        return node


def python_2_names() -> dict[str, Any]:
    """Division of integers as Python 2 has it, its own types, and the builtins that give lists there."""

    def divide(left: Any, right: Any) -> Any:
        return left // right if isinstance(left, int) and isinstance(right, int) else left / right

    def listed(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *arguments: list(function(*arguments))

    lists = {name: listed(vars(builtins)[name]) for name in ("range", "map", "filter", "zip")}
    return {"snl_divide": divide, "long": int, "unicode": str, **lists}


def globals_read(code: types.CodeType) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    return names.union(*(globals_read(inner) for inner in code.co_consts if isinstance(inner, types.CodeType)))


def new_module(original: str) -> types.ModuleType:
    module = sys.modules["snl_solution"] = types.ModuleType("snl_solution")
    module.__file__ = original
    # For `from . import helper` and `from .. import helper`.
    folder = os.path.dirname(original)
    for name, path in (("snl_above", os.path.dirname(folder)), ("snl_above.snl_beside", folder)):
        sys.modules[name] = types.ModuleType(name)
        sys.modules[name].__path__ = [path]
    module.__package__ = "snl_above.snl_beside"
    return module


def provided_names(tree: ast.Module) -> dict[str, Any]:
    """The names that the code needs from the judge."""
    own = {node.name for node in tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    return judge_names(globals_read(compile(tree, COPY, "exec", dont_inherit=True)) - own)


def load(scope: dict[str, Any]) -> None:
    """Runs the file from top to bottom, with the names that the judge provides."""
    with open(COPY, encoding="utf-8") as file:
        tree = ast.parse(file.read(), COPY)
    scope.update(provided_names(tree))
    if "SNL_PYTHON_2" in os.environ:
        Python2Division().visit(tree)
        scope.update(python_2_names())
    sitecustomize.add_folders()
    exec(compile(tree, COPY, "exec", dont_inherit=True), scope)


class NeedsArguments(Exception):
    """The class that has the function cannot be constructed as the judge does it."""


def find(scope: dict[str, Any]) -> Solver | None:
    """A method of `Solution`, or else of a class that no other extends, or else a free function."""
    classes = [value for value in scope.values() if isinstance(value, type) and not is_abstract(value)]
    classes.sort(key=lambda owner: (owner is not scope.get("Solution"), bool(type.__subclasses__(owner))))
    methods = [(owner, name) for owner in classes for name in NAMES if hasattr(owner, name)]
    for owner, name in methods:
        if can_be_constructed(owner):
            return method_of(owner, name)
        if owner is scope.get("Solution"):
            raise NeedsArguments
    function: Solver | None = next((scope[name] for name in NAMES if callable(scope.get(name))), None)
    if function is None and methods:
        raise NeedsArguments
    return function


def can_be_constructed(owner: type) -> bool:
    try:
        inspect.signature(owner).bind()
    except TypeError:
        return False
    except ValueError:
        # A class that extends a built-in one may have no signature.
        pass
    return True


def is_abstract(owner: type) -> bool:
    return bool(getattr(owner, "__abstractmethods__", None) or getattr(owner, "_is_protocol", None))


def method_of(owner: type, name: str) -> Solver:
    return lambda *arguments: getattr(owner(), name)(*arguments)


def report(error: BaseException) -> None:
    """Prints the traceback without our own frames."""
    frames = traceback.extract_tb(error.__traceback__, -20)
    theirs = [frame for frame in frames if frame.filename != __file__ and frame.filename != ast.__file__]
    lines = traceback.format_list(theirs) + traceback.format_exception_only(type(error), error)
    os.write(2, "".join(["Traceback (most recent call last):\n", *lines]).encode(errors="replace"))
    snl_values.report(error)


def read(numbers: Iterator[int], depth: int) -> Any:
    """A number, or a list with its length before it."""
    first = next(numbers)
    if depth == 0:
        return first
    return list(itertools.islice(numbers, first)) if depth == 1 else [read(numbers, depth - 1) for _ in range(first)]


def answer(solve: Solver, line: str, depths: str) -> str:
    """What the function returns for the board on this line."""
    numbers = map(int, line.split())
    returned = solve(*[read(numbers, int(depth)) for depth in depths])
    return str(returned) if hasattr(returned, "__index__") else ascii(returned)


def allow_deep_recursion() -> None:
    """Holds for the threads that are started from now on."""
    sys.setrecursionlimit(100_000)
    threading.stack_size(255 << 20)


def serve() -> None:
    depths, boards_pipe, answers_pipe = sys.argv[2:]
    del sys.argv[1:]
    boards = open(boards_pipe, "rb")
    answers = open(answers_pipe, "wb", buffering=0)

    def say(line: str) -> None:
        answers.write(line.replace("\n", " ").encode(errors="replace") + b"\n")

    scope = vars(new_module(os.environ["SNL_SOURCE"]))
    state = "ready"
    try:
        load(scope)
    except BaseException as error:
        report(error)
        state = "failed"
    try:
        solve = find(scope)
        if solve is None and state == "failed":
            os._exit(1)
        code = getattr(solve, "__code__", None)
        if code and code.co_varnames[:1] == ("self",) and code.co_argcount > len(depths):
            say(f"classless {code.co_firstlineno}")
            return
        say("missing" if solve is None else state)
        while solve is not None and (line := boards.readline()):
            say(answer(solve, line.decode(), depths))
    except NeedsArguments:
        say("needs-arguments")
    except BaseException as error:
        report(error)
        os._exit(1)


if __name__ == "__main__":
    allow_deep_recursion()
    thread: threading.Thread = threading.Thread(target=serve)
    thread.start()
    thread.join()
