"""Makes the single small changes that may mend a Python solution, the likeliest and plainest first.

The syntax tree only says where things are. Each change is made to the text, so that the lines keep their own
spacing and comments. Nothing here checks that a change is valid Python.
"""

from __future__ import annotations

import ast
from typing import Iterator, NamedTuple

COMPARISONS: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
MEMBERSHIPS: dict[type, str] = {ast.In: "in", ast.NotIn: "not in"}
# Each operator's text, and what is tried in its place.
OPERATORS: dict[type, tuple[str, str]] = {
    ast.Add: ("+", "-"),
    ast.Sub: ("-", "+"),
    ast.Div: ("/", "//"),
    ast.FloorDiv: ("//", "/"),
    ast.BitXor: ("^", "**"),
}
POPS: tuple[str, ...] = (".pop()", ".popleft()", ".pop(0)")


class Edit(NamedTuple):
    # The line that is changed, moved or deleted, and the first line that the diff covers. Both count from 1.
    line: int
    first: int
    # Each line has "- ", "+ " or two spaces before it.
    diff: list[str]

    def applied_to(self, lines: list[str]) -> str:
        covered = sum(not line.startswith("+") for line in self.diff)
        new = [line[2:] for line in self.diff if not line.startswith("-")]
        return "\n".join(lines[: self.first - 1] + new + lines[self.first - 1 + covered :])


def marked(mark: str, lines: list[str]) -> list[str]:
    return [f"{mark} {line}" for line in lines]


def nodes_in(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes below this one, in the order of the text, without those that cannot change an answer."""
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        is_main = isinstance(child, ast.If) and "__name__" in ast.dump(child.test)
        is_print = isinstance(child, ast.Call) and getattr(child.func, "id", None) == "print"
        if not (is_main or is_print or child in annotations or isinstance(child, ast.JoinedStr)):
            yield child
            yield from nodes_in(child)


def blocks_of(node: ast.AST) -> list[list[ast.stmt]]:
    blocks = [getattr(node, name, None) for name in ("body", "orelse", "finalbody")]
    return [block for block in blocks if isinstance(block, list) and block]


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno


def number_in(node: ast.AST) -> int | None:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        number = number_in(node.operand)
        return None if number is None else -number
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def name_of(node: ast.AST) -> str:
    """The name of a variable or a parameter, or nothing for any other node."""
    return node.id if isinstance(node, ast.Name) else node.arg if isinstance(node, ast.arg) else ""


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.tree = ast.parse(text)
        self.nodes = list(nodes_in(self.tree))
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        bound = [node for node in self.nodes if not isinstance(getattr(node, "ctx", None), ast.Load)]
        self.variables = {name_of(node) for node in bound} - {"", "self"}

    def edits(self) -> Iterator[Edit]:
        """Deletions come first, since a comparison that is always true can do the same and is harder to read."""
        kinds = self.deletions, self.moves, self.swaps, self.constants, self.comparisons, self.offsets, self.other_names
        for kind in kinds:
            for node in self.nodes:
                yield from kind(node)

    # Places in the text

    def offset(self, line: int, byte: int) -> int:
        return sum(len(above) + 1 for above in self.lines[: line - 1]) + len(
            self.lines[line - 1].encode()[:byte].decode()
        )

    def start(self, node: ast.stmt | ast.expr) -> int:
        return self.offset(node.lineno, node.col_offset)

    def end(self, node: ast.stmt | ast.expr) -> int:
        return self.offset(last_line(node), node.end_col_offset or 0)

    def text_of(self, node: ast.stmt | ast.expr) -> str:
        return self.text[self.start(node) : self.end(node)]

    def lines_of(self, node: ast.stmt) -> list[str]:
        return self.lines[node.lineno - 1 : last_line(node)]

    def indent_of(self, node: ast.stmt) -> str:
        return self.lines[node.lineno - 1][: node.col_offset]

    def owns_its_lines(self, node: ast.stmt) -> bool:
        rest = self.text[self.end(node) :].split("\n", 1)[0].strip()
        return not self.indent_of(node).strip() and rest[:1] in ("", "#")

    # Changes to the text

    def replace_span(self, start: int, end: int, new: str) -> Edit:
        first, last = (self.text.count("\n", 0, offset) + 1 for offset in (start, end))
        before = self.text[:start].rsplit("\n", 1)[-1]
        after = self.text[end:].split("\n", 1)[0]
        changed = (before + new + after).split("\n")
        return Edit(first, first, marked("-", self.lines[first - 1 : last]) + marked("+", changed))

    def replace(self, node: ast.stmt | ast.expr, new: str) -> Edit:
        return self.replace_span(self.start(node), self.end(node), new)

    def replace_between(self, left: ast.expr, right: ast.expr, old: str, new: str) -> Iterator[Edit]:
        start = self.text.find(old, self.end(left), self.start(right))
        if start != -1:
            yield self.replace_span(start, start + len(old), new)

    def exchange(self, first: ast.expr, second: ast.expr) -> Edit:
        between = self.text[self.end(first) : self.start(second)]
        return self.replace_span(
            self.start(first), self.end(second), self.text_of(second) + between + self.text_of(first)
        )

    def move(self, node: ast.stmt, below_line: int, indent: str) -> Edit:
        old = self.lines_of(node)
        new = [line.replace(self.indent_of(node), indent, 1) if line.strip() else line for line in old]
        if below_line >= last_line(node):
            passed = self.lines[last_line(node) : below_line]
            return Edit(node.lineno, node.lineno, marked("-", old) + marked(" ", passed) + marked("+", new))
        passed = self.lines[below_line : node.lineno - 1]
        return Edit(node.lineno, below_line + 1, marked("+", new) + marked(" ", passed) + marked("-", old))

    # The kinds of change

    def deletions(self, node: ast.AST) -> Iterator[Edit]:
        if isinstance(node, ast.stmt) and self.owns_its_lines(node):
            yield Edit(node.lineno, node.lineno, marked("-", self.lines_of(node)))
        if isinstance(node, ast.BoolOp):
            word = " and " if isinstance(node.op, ast.And) else " or "
            for dropped in node.values:
                kept = [side for side in node.values if side is not dropped]
                texts = [
                    f"({self.text_of(side)})" if isinstance(side, ast.BoolOp) else self.text_of(side) for side in kept
                ]
                yield self.replace(node, word.join(texts))
        if isinstance(node, (ast.If, ast.IfExp)):
            yield self.replace(node.test, "True")

    def moves(self, node: ast.AST) -> Iterator[Edit]:
        if not isinstance(node, ast.stmt) or not self.owns_its_lines(node):
            return
        parent = self.parents[node]
        if isinstance(parent, (ast.If, ast.For, ast.While, ast.With, ast.Try)):
            yield self.move(node, last_line(parent), self.indent_of(parent))
            yield self.move(node, parent.lineno - 1, self.indent_of(parent))
        for block in blocks_of(parent):
            for above, below in zip(block, block[1:]):
                if below is node:
                    for inner in blocks_of(above)[-1:]:
                        yield self.move(node, last_line(node), self.indent_of(inner[0]))
                    # Of two neighbours that change places, the shorter is shown as the one that moves.
                    if len(self.lines_of(node)) <= len(self.lines_of(above)):
                        yield self.move(node, above.lineno - 1, self.indent_of(node))
                    else:
                        yield self.move(above, last_line(node), self.indent_of(node))

    def swaps(self, node: ast.AST) -> Iterator[Edit]:
        if isinstance(node, (ast.Break, ast.Continue)):
            yield self.replace(node, "continue" if isinstance(node, ast.Break) else "break")
        elif isinstance(node, ast.Call):
            for old in filter(self.text_of(node).endswith, POPS):
                for new in POPS:
                    yield self.replace_span(self.end(node) - len(old), self.end(node), new)
        elif isinstance(node, ast.AugAssign) and type(node.op) in OPERATORS:
            yield from self.replace_between(node.target, node.value, *OPERATORS[type(node.op)])
        elif isinstance(node, ast.BinOp):
            if type(node.op) in OPERATORS:
                yield from self.replace_between(node.left, node.right, *OPERATORS[type(node.op)])
            if isinstance(node.right, ast.BinOp):
                yield self.bracket(self.start(node), self.end(node.right.left))
            if isinstance(node.left, ast.BinOp):
                yield self.bracket(self.start(node.left.right), self.end(node))
        elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            yield self.exchange(node.value.slice, node.slice)
        elif isinstance(node, ast.Tuple) and len(node.elts) == 2:
            yield self.exchange(*node.elts)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            yield from self.replace_between(node.value.left, node.value.comparators[0], "==", "=")
        elif isinstance(node, ast.Return):
            yield self.replace(node, "return -1")
        elif isinstance(node, ast.FunctionDef) and not isinstance(node.body[-1], ast.Return):
            last = last_line(node)
            yield Edit(last, last, [f"  {self.lines[last - 1]}", f"+ {self.indent_of(node.body[0])}return -1"])

    def bracket(self, start: int, end: int) -> Edit:
        return self.replace_span(start, end, f"({self.text[start:end]})")

    def constants(self, node: ast.AST) -> Iterator[Edit]:
        number = number_in(node)
        if isinstance(node, ast.expr) and number is not None and number_in(self.parents[node]) is None:
            yield self.replace(node, str(number + 1))
            # `x + 0` is better shown as `x`, which comes later.
            if number != 1 or not isinstance(self.parents[node], ast.BinOp):
                yield self.replace(node, str(number - 1))
        elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
            yield self.replace(node, str(not node.value))

    def comparisons(self, node: ast.AST) -> Iterator[Edit]:
        if isinstance(node, ast.Compare):
            for left, operator, right in zip([node.left, *node.comparators], node.ops, node.comparators):
                for table in (COMPARISONS, MEMBERSHIPS):
                    for new in table.values() if type(operator) in table else ():
                        yield from self.replace_between(left, right, table[type(operator)], new)

    def offsets(self, node: ast.AST) -> Iterator[Edit]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)) and number_in(node.right) == 1:
            operator = max(self.text.rfind(sign, 0, self.start(node.right)) for sign in "+-")
            yield self.replace(node, self.text[self.start(node) : operator].rstrip())
        elif isinstance(node, (ast.Name, ast.Attribute, ast.BinOp, ast.Call, ast.Subscript)) and self.may_be_number(
            node
        ):
            parent = self.parents[node]
            is_factor = isinstance(parent, ast.BinOp) and not isinstance(parent.op, (ast.Add, ast.Sub))
            for sign in "+-":
                new = f"{self.text_of(node)} {sign} 1"
                yield self.replace(node, f"({new})" if is_factor else new)

    def may_be_number(self, node: ast.expr) -> bool:
        parent = self.parents[node]
        is_container = isinstance(parent, (ast.Attribute, ast.Subscript, ast.Expr)) and node is parent.value
        is_function = isinstance(parent, ast.Call) and node is parent.func
        return not (is_container or is_function or isinstance(getattr(node, "ctx", None), ast.Store))

    def other_names(self, node: ast.AST) -> Iterator[Edit]:
        """Only the names that a function already uses, so that it borrows no variable from the one round it."""
        function = node
        while function in self.parents and not isinstance(function, ast.FunctionDef):
            function = self.parents[function]
        if isinstance(node, ast.Name) and node.id in self.variables:
            for name in dict.fromkeys(name_of(inner) for inner in ast.walk(function)):
                if name in self.variables:
                    yield self.replace(node, name)
