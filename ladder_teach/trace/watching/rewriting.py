"""Put hooks into a syntax tree, so that the code reports what it does as it does it.

`a == b` becomes `hook(a, b)`, and `f(x)` becomes `hook(f)(x)`. Each hook gives what the plain code
would, and everything is evaluated in Python's own order, on the line where it stood.
"""

import ast
import builtins
import copy
import operator
import re
from typing import Any, NamedTuple, TypeVar

from ladder_teach.trace.tape import Act

HOOKS = "\0hooks"  # A constant that stands for the hooks, until a run puts its own in its place.
Node = TypeVar("Node", bound=ast.AST)

_COMPARISONS: dict[type[ast.AST], tuple[Act, Any]] = {
    ast.Eq: (Act.EQUAL, operator.eq),
    ast.NotEq: (Act.EQUAL, operator.ne),
    ast.Is: (Act.EQUAL, operator.is_),
    ast.IsNot: (Act.EQUAL, operator.is_not),
    ast.Lt: (Act.ORDER, operator.lt),
    ast.LtE: (Act.ORDER, operator.le),
    ast.Gt: (Act.ORDER, operator.gt),
    ast.GtE: (Act.ORDER, operator.ge),
    ast.In: (Act.MEMBER, True),
    ast.NotIn: (Act.MEMBER, False),
}
# Some of these look at their caller's frame, and none but the three says anything of a search.
_PLAIN_CALLS = set(vars(builtins)) - {"min", "max", "sorted"}
# The recorder calls these itself, when it compares or writes out a state.
_PLAIN_METHODS = re.compile("__(eq|ne|lt|le|gt|ge|hash|repr|str|del)__")
_EFFECTS = (ast.Call, ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await)


class Point(NamedTuple):
    """Where a hook stands. See `Site`, which is a point in one run."""

    act: Act
    function: tuple[str, int]  # Its name and first line.
    line: int
    text: str
    subject: str
    detail: Any


class Rewriter(ast.NodeTransformer):
    """Given `only`, it hooks just the calls by name, and what mentions one of those variables."""

    def __init__(self, only: frozenset[str] | None = None) -> None:
        self.points: list[Point] = []
        self._only = only
        self._function = ("<module>", 1)
        self._unused: ast.AST | None = None  # The latest expression that is a statement.

    def _hook(
        self,
        act: Act,
        at: ast.AST,
        *operands: ast.expr,
        text: str = "",
        subject: str = "",
        detail: Any = None,
    ) -> ast.expr:
        self.points.append(Point(act, self._function, vars(at)["lineno"], text, subject, detail))
        hooks = ast.Attribute(ast.Constant(HOOKS), "at", ast.Load())
        hook = ast.Subscript(hooks, ast.Constant(len(self.points) - 1), ast.Load())
        return _placed(ast.Call(hook, list(operands), []), at)

    def _is_wanted(self, node: ast.AST) -> bool:
        only = self._only
        return only is None or any(getattr(n, "id", None) in only for n in ast.walk(node))

    def _visit_all(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        holder = ast.Module(statements, [])
        self.generic_visit(holder)
        return holder.body

    def leave_alone(self, node: Node) -> Node:
        return node

    visit_AsyncFunctionDef = visit_JoinedStr = visit_TypeAlias = leave_alone

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        kinds = (ast.FunctionDef, ast.ClassDef)
        node.body = [self.visit(part) if isinstance(part, kinds) else part for part in node.body]
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if _PLAIN_METHODS.fullmatch(node.name):
            return node
        outer = self._function
        first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        self._function = (node.name, first)
        heading = _placed(ast.Pass(), node)
        docstring = node.body[:1] if ast.get_docstring(node) is not None else []
        enter = _placed(ast.Expr(self._hook(Act.ENTER, heading, text=node.name)), node)
        body = self._visit_all(node.body)
        last = _placed(ast.Pass(), node.body[-1])
        body.append(_placed(ast.Expr(self._hook(Act.RETURN, last, ast.Constant(None))), last))
        nowhere = ast.Pass(lineno=-1, col_offset=-1)  # So a run is never stopped on this line.
        leave = _placed(ast.Expr(self._hook(Act.LEAVE, nowhere)), nowhere)
        node.body = [*docstring, enter, _placed(ast.Try(body, [], [], [leave]), node)]
        self._function = outer
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        value = self.visit(node.value) if node.value else ast.Constant(None)
        node.value = self._hook(Act.RETURN, node, value)
        return node

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        if node.value:
            node.value = self._hook(Act.YIELD, node, self.visit(node.value))
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self._unused = node.value
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name, text = getattr(node.func, "id", ""), ast.unparse(node.func)
        is_hooked = name not in _PLAIN_CALLS and (name or self._is_wanted(node.func))
        is_used, subject = node is not self._unused, "".join(map(ast.unparse, node.args[:1]))
        self.generic_visit(node)
        if is_hooked:
            node.func = self._hook(
                Act.CALL, node, node.func, text=text, subject=subject, detail=is_used
            )
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        text, (act, detail) = ast.unparse(node.comparators[0]), _COMPARISONS[type(node.ops[0])]
        is_hooked = len(node.ops) == 1 and text not in ("None", "True", "False")
        is_hooked = is_hooked and (not self._only or text == "goal")
        self.generic_visit(node)
        if not is_hooked:
            return node
        return self._hook(act, node, node.left, node.comparators[0], text=text, detail=detail)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """Report `x == a and y == b` as a comparison of (x, y) with (a, b)."""
        tests = [part for part in node.values if isinstance(part, ast.Compare)]
        are_equalities = [list(map(type, test.ops)) for test in tests] == [[ast.Eq]] * len(tests)
        if self._only or isinstance(node.op, ast.Or) or len(tests) < len(node.values):
            return self.generic_visit(node)
        indexes = [part.slice for part in ast.walk(node) if isinstance(part, ast.Subscript)]
        # The sides are evaluated again, and to look up a key may be to add it.
        looks_up = not all(ast.unparse(index).lstrip("-").isdigit() for index in indexes)
        if not are_equalities or looks_up or not _is_harmless(node):
            return self.generic_visit(node)
        sides = [[test.left for test in tests], [test.comparators[0] for test in tests]]
        both = ast.Tuple([ast.Tuple(side, ast.Load()) for side in sides], ast.Load())
        later = ast.Lambda(
            ast.arguments([], [], ast.arg(HOOKS), [], [], None, []), copy.deepcopy(both)
        )
        return self._hook(Act.EQUAL, node, later, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        table, row = node.value, []
        if isinstance(table, ast.Subscript) and _is_row(table.slice):
            row, table = [copy.deepcopy(table.slice)], table.value
        text, is_wanted = ast.unparse(table), self._is_wanted(node.value)
        self.generic_visit(node)
        if is_wanted and not isinstance(node.ctx, ast.Load):
            node.value = self._hook(Act.WRITE, node, node.value, *row, text=text)
        elif not self._only and _is_index(node.slice):
            return self._hook(Act.READ, node, node.value, node.slice, *row, text=text)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_building = self._function[0] == "__init__" and getattr(node.value, "id", "") == "self"
        whole = ast.unparse(node) if isinstance(node.ctx, ast.Store) else ""
        self.generic_visit(node)
        if whole and not is_building and not self._only:
            node.value = self._hook(Act.WRITE, node, node.value, text=f".{node.attr}", detail=whole)
        return node

    def visit_Assign(self, node: ast.Assign) -> Any:
        self.generic_visit(node)
        unpacks = isinstance(node.targets[0], ast.Tuple) and not isinstance(node.value, ast.Tuple)
        if unpacks and not self._only:  # An entry may be unpacked as it is chosen.
            node.value = self._hook(Act.ASSIGN, node, node.value)
        return [node, *self._assignments(node, node.targets)]

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        return [self.generic_visit(node), *self._assignments(node, [node.target])]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        if not node.value:
            return node
        node.value = self.visit(node.value)
        return [node, *self._assignments(node, [node.target])]

    def _assignments(self, node: ast.stmt, targets: list[ast.expr]) -> list[ast.stmt]:
        """Return statements that report each variable that `node` has set."""
        parts = [part for target in targets for part in ast.walk(target)]
        names = [p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)]
        is_in_place = isinstance(node, ast.AugAssign)
        hooks = [
            self._hook(Act.ASSIGN, node, ast.Name(name, ast.Load()), text=name, detail=is_in_place)
            for name in names
            if self._only is None or name in self._only
        ]
        return [_placed(ast.Expr(hook), node) for hook in hooks]

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        node.value = self._hook(Act.ASSIGN, node, self.visit(node.value), text=node.target.id)
        return node

    def _visit_loop(self, node: Node) -> Node:
        loops: list[Any] = [] if self._only else vars(node).get("generators", [node])
        names = [[n.id for n in ast.walk(loop.iter) if isinstance(n, ast.Name)] for loop in loops]
        self.generic_visit(node)
        for loop, used in zip(loops, names, strict=True):
            text = ".".join(name for name in used if name not in vars(builtins))
            is_counted = getattr(getattr(loop.iter, "func", None), "id", "") == "enumerate"
            if is_counted and loop.iter.args and not isinstance(loop.iter.args[0], ast.Starred):
                loop.iter.args[0] = self._hook(Act.SWEEP, loop.iter, loop.iter.args[0], text=text)
            else:
                loop.iter = self._hook(Act.SWEEP, loop.iter, loop.iter, text=text)
        return node

    visit_For = visit_ListComp = visit_SetComp = _visit_loop
    visit_DictComp = visit_GeneratorExp = _visit_loop


def _placed(node: Node, at: ast.AST) -> Node:
    """Put a new node on the first line of an old one, so that it adds no line to a trace."""
    line, column = vars(at)["lineno"], vars(at)["col_offset"]
    vars(node).update(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column)
    return node


def _is_index(node: ast.expr) -> bool:
    return not any(isinstance(part, ast.Slice | ast.Starred) for part in ast.walk(node))


def _is_row(node: ast.expr) -> bool:
    return _is_index(node) and _is_harmless(node) and not isinstance(node, ast.Constant)


def _is_harmless(node: ast.expr) -> bool:
    """Tell whether it may be evaluated twice."""
    effects = [part for part in ast.walk(node) if isinstance(part, _EFFECTS)]
    return all(getattr(getattr(part, "func", None), "id", "") == "len" for part in effects)
