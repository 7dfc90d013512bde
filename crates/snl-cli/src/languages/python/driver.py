"""Runs a Python solution as the judge would.

Its arguments are the function's names, a digit for each of its parameters, the user's file and two pipes.
"""

from __future__ import annotations

import __future__
import ast
import builtins
import dis
import importlib
import itertools
import os
import sys
import threading
import types
from typing import Any, Callable, Iterator

COPY: str = "snl_solution.py"
NAMES: list[str] = sys.argv[1].split(",")
# Earlier modules win a name, so Counter is the real one and not typing's.
MODULES: list[str] = (
    "math bisect itertools functools heapq collections operator random copy re string typing"
    " sys json statistics datetime io"
).split()
DEFINITIONS: tuple[type, ...] = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
UNCHANGING: tuple[type, ...] = (int, float, str, tuple, types.ModuleType, types.FunctionType, type)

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
    """Division of integers as Python 2 has it, and the builtins that give lists there."""

    def divide(left: Any, right: Any) -> Any:
        return left // right if isinstance(left, int) and isinstance(right, int) else left / right

    def listed(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *arguments: list(function(*arguments))

    return {"snl_divide": divide, **{name: listed(vars(builtins)[name]) for name in ("range", "map", "filter", "zip")}}


def nested(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from nested(constant)


class Statement:
    """A top-level statement, with the global names that it reads and binds."""

    def __init__(self, node: ast.stmt, flags: int) -> None:
        self.node = node
        self.code = compile(ast.Module([node], []), COPY, "exec", flags, dont_inherit=True)
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        for code in nested(self.code):
            for step in dis.get_instructions(code):
                if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    self.reads.add(step.argval)
                elif step.opname == "STORE_GLOBAL" or (step.opname == "STORE_NAME" and code is self.code):
                    self.binds.add(step.argval)
        inner = list(ast.walk(node))
        callees = [call.func for call in inner if isinstance(call, ast.Call)]
        self.calls: set[str] = {getattr(callee, "attr", getattr(callee, "id", "")) for callee in callees}
        self.defines_solution: bool = any(getattr(part, "name", "") in NAMES for part in inner)
        named = self.binds | {part.attr for part in inner if isinstance(part, ast.Attribute)}
        self.may_give_solution: bool = bool(named & {"Solution", *NAMES}) or any(
            isinstance(part, (ast.ImportFrom, ast.ClassDef)) for part in inner
        )


def reached(start: list[Statement], statements: list[Statement]) -> list[Statement]:
    """`start`, and the definitions that they use, directly or not."""
    found = list(start)
    for user in found:
        definitions = (other for other in statements if isinstance(other.node, DEFINITIONS))
        found += [other for other in definitions if other.binds & user.reads and other not in found]
    return found


def is_test(statement: Statement, statements: list[Statement]) -> bool:
    """Whether it runs the solution. A faulty one might then never finish loading."""
    if isinstance(statement.node, DEFINITIONS) or statement.defines_solution:
        return False
    used = reached([statement], statements)
    return any(part.calls & set(NAMES) for part in used if not isinstance(part.node, ast.ClassDef))


def spoils(failed: Statement, statements: list[Statement], scope: dict[str, Any]) -> bool:
    """Whether the solution uses something that the statement was to bind or fill."""
    solution = reached([part for part in statements if part.defines_solution], statements)
    needed = {name for part in solution for name in part.reads}
    if not solution:
        return find(scope) is None and isinstance(failed.node, ast.ImportFrom)
    if failed in solution:
        return True
    if isinstance(failed.node, ast.ImportFrom) and failed.node.names[0].name == "*":
        return any(name not in scope and not hasattr(builtins, name) for name in needed)
    if isinstance(failed.node, ast.Assert):
        return False
    parts = [part for part in reached([failed], statements) if part not in solution]
    filled = {name for part in parts for name in part.reads if not isinstance(scope.get(name, 0), UNCHANGING)}
    data = {name for name in filled if not callable(scope[name])}
    return bool(needed & data.union(*(part.binds for part in parts)))


def load(original: str, say: Callable[[str], None]) -> Solver | None:
    with open(COPY, encoding="utf-8") as file:
        tree = ast.parse(file.read(), COPY)
    is_python_2 = "SNL_PYTHON_2" in os.environ
    body = (Python2Division().visit(tree) if is_python_2 else tree).body
    futures = [node for node in body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    is_lazy = any(alias.name == "annotations" for node in futures for alias in node.names)
    statements = [Statement(node, __future__.annotations.compiler_flag * is_lazy) for node in body]

    module = sys.modules["snl_solution"] = types.ModuleType("snl_solution")
    # For `from . import helper` and `from .. import helper`.
    folder = os.path.dirname(original)
    for name, path in (("snl_above", os.path.dirname(folder)), ("snl_above.snl_beside", folder)):
        sys.modules[name] = types.ModuleType(name)
        sys.modules[name].__path__ = [path]
    module.__package__ = "snl_above.snl_beside"
    scope: dict[str, Any] = vars(module)
    own = {part.node.name for part in statements if isinstance(part.node, (ast.FunctionDef, ast.ClassDef))}
    scope.update(judge_names({name for part in statements for name in part.reads} - own), __file__=original)
    scope.update(python_2_names() if is_python_2 else {})

    failures: list[tuple[Statement, BaseException]] = []
    for index, statement in enumerate(statements):
        # A whole program must be refused at once, and not run.
        if not any(part.may_give_solution for part in statements[index:]) and find(scope) is None:
            break
        try:
            if not is_test(statement, statements):
                exec(statement.code, scope)
        except BaseException as error:
            failures.append((statement, error))
    for statement, failure in failures:
        if spoils(statement, statements, scope):
            raise failure
    for statement, failure in failures[:1]:
        say(f"skipped {statement.node.lineno} {failure!r}")
    return find(scope)


def find(scope: dict[str, Any]) -> Solver | None:
    classes = [value for value in scope.values() if isinstance(value, type)]
    for owner in [scope.get("Solution"), *classes]:
        for name in NAMES:
            if isinstance(owner, type) and hasattr(owner, name):
                return method_of(owner, name)
    return next((scope[name] for name in NAMES if callable(scope.get(name))), None)


def method_of(owner: type, name: str) -> Solver:
    return lambda *arguments: getattr(owner(), name)(*arguments)


def report(error: BaseException) -> None:
    """Prints the traceback without our own frames."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__, -20)
    theirs = [frame for frame in frames if frame.filename != __file__ and frame.filename != ast.__file__]
    lines = traceback.format_list(theirs) + traceback.format_exception_only(type(error), error)
    os.write(2, "".join(["Traceback (most recent call last):\n", *lines]).encode(errors="replace"))


def read(numbers: Iterator[int], depth: int) -> Any:
    """A number, or a list with its length before it."""
    first = next(numbers)
    if depth == 0:
        return first
    return list(itertools.islice(numbers, first)) if depth == 1 else [read(numbers, depth - 1) for _ in range(first)]


def serve() -> None:
    depths, original, boards_pipe, answers_pipe = sys.argv[2:]
    del sys.argv[1:]
    boards = open(boards_pipe, "rb")
    answers = open(answers_pipe, "wb", buffering=0)

    def say(line: str) -> None:
        answers.write(line.replace("\n", " ").encode(errors="replace") + b"\n")

    try:
        sys.setrecursionlimit(100_000)
        solve = load(original, say)
        say("missing" if solve is None else "ready")
        while solve is not None and (line := boards.readline()):
            numbers = map(int, line.split())
            answer = solve(*[read(numbers, int(depth)) for depth in depths])
            say(str(answer) if hasattr(answer, "__index__") else ascii(answer))
    except BaseException as error:
        report(error)
        os._exit(1)


threading.stack_size(255 << 20)
thread: threading.Thread = threading.Thread(target=serve)
thread.start()
thread.join()
