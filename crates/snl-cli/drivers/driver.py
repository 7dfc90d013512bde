"""Runs solution.py as the judge would."""

import ast
import builtins
import importlib
import json
import os
import sys
import threading
import traceback
import types
from typing import Any, Callable, Dict, List, Set

FILE: str = "solution.py"
METHOD: str = "snakesAndLadders"
# Later modules win a name, so Counter is the real one and not typing's.
MODULES: str = "typing string re copy random operator collections heapq functools itertools bisect math"
DEFINITIONS: tuple = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class CallableModule(types.ModuleType):
    """Lets `bisect` be both the module and the function of that name."""

    def __init__(self, module: types.ModuleType) -> None:
        super().__init__(module.__name__)
        vars(self).update(vars(module))

    def __call__(self, *args: Any, **options: Any) -> Any:
        return getattr(self, self.__name__)(*args, **options)


def judge_names() -> Dict[str, Any]:
    modules = {name: importlib.import_module(name) for name in MODULES.split()}
    names: Dict[str, Any] = {"sys": sys}
    for module in modules.values():
        for name in getattr(module, "__all__", dir(module)):
            if not name.startswith("_") and not hasattr(builtins, name):
                names[name] = getattr(module, name)
    for name, module in modules.items():
        names[name] = CallableModule(module) if hasattr(module, name) else module
    return names


def calls(node: ast.AST, names: Set[str]) -> bool:
    callees = (inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call))
    return any(getattr(callee, "attr", getattr(callee, "id", "")) in names for callee in callees)


def without_tests(body: List[ast.stmt]) -> List[ast.stmt]:
    """Drops top-level statements that run the solution, and lets those that follow them fail."""
    runners: Set[str] = {METHOD}
    kept: List[ast.stmt] = []
    defined: bool = False
    for statement in body:
        if isinstance(statement, DEFINITIONS):
            defined |= any(getattr(node, "name", "") == METHOD for node in ast.walk(statement))
            if isinstance(statement, ast.FunctionDef) and calls(statement, runners):
                runners.add(statement.name)
        elif calls(statement, runners):
            continue
        elif defined:
            guard = ast.parse("try: pass\nexcept BaseException: pass").body[0]
            guard.body = [statement]
            statement = guard
        kept.append(statement)
    return kept


def load() -> Callable[[List[List[int]]], Any]:
    with open(FILE, encoding="utf-8") as file:
        tree = ast.parse(file.read(), FILE)
    tree.body = without_tests(tree.body)
    module = sys.modules["solution"] = types.ModuleType("solution")
    scope: Dict[str, Any] = vars(module)
    scope.update(judge_names(), __file__=FILE)
    exec(compile(tree, FILE, "exec"), scope)
    own = [value for value in scope.values() if isinstance(value, type)]
    for owner in [scope.get("Solution"), *own]:
        if hasattr(owner, METHOD):
            return lambda board: getattr(owner(), METHOD)(board)
    if METHOD not in scope:
        raise NameError(f"there is no Solution.{METHOD}")
    return scope[METHOD]


def serve() -> None:
    # Own copies of both pipes, so that the solution can neither eat a board nor garble an answer.
    boards, answers = os.fdopen(os.dup(0)), os.dup(1)
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    tag: str = sys.argv.pop()
    try:
        solve = load()
        sys.setrecursionlimit(100_000)
        os.write(answers, f"{tag} ready\n".encode())
        for line in boards:
            answer = solve(json.loads(line))
            text = str(answer) if hasattr(answer, "__index__") else ascii(answer)
            os.write(answers, f"{tag} {text}\n".encode())
    except BaseException as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__, -8) if frame.filename == FILE]
        sys.stderr.writelines(traceback.format_list(frames) + traceback.format_exception_only(type(error), error))
        sys.stderr.flush()
        os._exit(1)


threading.stack_size(255 << 20)
thread = threading.Thread(target=serve)
thread.start()
thread.join()
