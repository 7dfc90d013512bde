"""Looks for one small change that makes a Python solution pass.

Its arguments are the function's names, a digit for each of its parameters, a file of tests, and the number of the
first change to try. A test is a line with the number of squares, the answer and then the driver's line for a board.

It prints the number of each change before it tries that, so that a new search can go on after one that ends the
process. If a change passes every test, it prints that as JSON and stops.
"""

from __future__ import annotations

import ast
import itertools
import json
import os
import sys
import threading
import time
from typing import Any, NamedTuple

import sitecustomize
import snl_driver
from snl_edits import Source, blocks_of

# A step is a call, or a turn of a loop. These allow a search that sweeps the whole board for each move.
LEAST_STEPS: int = 1000
STEPS_PER_SQUARE: int = 40
STEPS_PER_SQUARE_AND_MOVE: int = 8
STEPS_TO_LOAD: int = 200_000
# A change that does no work for this many seconds is waiting for something, as on an empty `queue.Queue`.
LONGEST_WAIT: float = 0.05
STEP: ast.stmt = ast.parse("snl_step()").body[0]


class Test(NamedTuple):
    squares: int
    answer: int
    line: str


def count_steps(node: ast.AST) -> None:
    """Makes each loop and function below the node call `snl_step`, which fails when the steps are used up."""
    for block in blocks_of(node):
        for statement in block:
            count_steps(statement)
    for clause in getattr(node, "handlers", []) + getattr(node, "cases", []):
        count_steps(clause)
    if isinstance(node, (ast.For, ast.While, ast.FunctionDef)):
        node.body.insert(0, STEP)


def allow_steps(scope: dict[str, Any], count: int) -> None:
    scope["snl_step"] = iter(range(count)).__next__


class Search:
    def __init__(self, source: Source, depths: str, tests: list[Test]) -> None:
        self.depths = depths
        self.provided = snl_driver.provided_names(source.tree)
        self.tests = tests
        # The tests that a change has failed. They are tried first, and the smallest of them is the cheapest.
        self.telling = tests[:1]

    def passes(self, text: str) -> bool:
        verdicts: list[bool] = []
        thread = threading.Thread(target=lambda: verdicts.append(self.passes_here(text)), daemon=True)
        thread.start()
        while thread.is_alive():
            worked = time.process_time()
            thread.join(LONGEST_WAIT)
            if time.process_time() - worked < LONGEST_WAIT / 100:
                break
        return verdicts == [True]

    def passes_here(self, text: str) -> bool:
        scope = vars(snl_driver.new_module(os.environ["SNL_SOURCE"]))
        scope.update(self.provided, print=lambda *values, **options: None)
        allow_steps(scope, STEPS_TO_LOAD)
        try:
            tree = ast.parse(text)
            count_steps(tree)
            exec(compile(tree, snl_driver.COPY, "exec", dont_inherit=True), scope)
            solve = snl_driver.find(scope)
        except BaseException:
            return False
        for test in itertools.chain(self.telling, self.tests):
            if not self.answers(solve, scope, test):
                self.telling = sorted({*self.telling, test})
                return False
        return True

    def answers(self, solve: Any, scope: dict[str, Any], test: Test) -> bool:
        moves = test.squares if test.answer == -1 else test.answer
        per_square = STEPS_PER_SQUARE + STEPS_PER_SQUARE_AND_MOVE * moves
        allow_steps(scope, LEAST_STEPS + test.squares * per_square)
        try:
            return snl_driver.answer(solve, test.line, self.depths) == str(test.answer)
        except BaseException:
            return False


def main() -> None:
    depths, tests_file, first = sys.argv[2:]
    del sys.argv[1:]
    # Whatever the solution prints goes nowhere.
    output = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    with open(snl_driver.COPY, encoding="utf-8") as file:
        source = Source(file.read())
    with open(tests_file) as file:
        rows = [line.split(" ", 2) for line in file]
    search = Search(source, depths, [Test(int(squares), int(answer), line) for squares, answer, line in rows])
    sitecustomize.add_folders()

    tried = {hash(source.text)}
    for number, edit in enumerate(source.edits()):
        text = edit.applied_to(source.lines)
        if hash(text) not in tried and number >= int(first):
            print(number, file=output)
            if search.passes(text):
                print(json.dumps(edit._asdict()), file=output)
                return
        tried.add(hash(text))
    print("none", file=output)


snl_driver.allow_deep_recursion()
main()
