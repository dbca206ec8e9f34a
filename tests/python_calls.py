"""Every call in the product's Python, by its syntax tree, with the literal texts that each argument may be."""

import ast
from typing import NamedTuple

from server.languages.extraction import PACKAGES, ROOT


class Call(NamedTuple):
    file: str
    line: int
    function: str
    literals: list


def calls():
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        file = path.relative_to(ROOT).as_posix()
        for node in [] if file.startswith("server/cli/") else ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                yield Call(file, node.lineno, node.func.id, [_literals(each) for each in node.args])


def _literals(node):
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []
