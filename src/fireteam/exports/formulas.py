"""A node's export formula, written in a target's language.

A formula is a Python expression of numbers, True and False, comparisons, `and`, `or`, `not`, + - * / and:

- a name, which is a field of the runtime's belief, or `subject` for what the node is about, as text;
- an attribute of one, as in `target.health`;
- a call, with no arguments, of another node by its name, or else of a method of the runtime's belief.

The conformance vectors hold each formula to the node's kernel.
"""

import ast
from collections.abc import Callable

from fireteam.exports.targets import Target

_SYMBOLS: dict[type, str] = {
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not ",
    ast.USub: "-",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}


def translate(formula: str, subject: str, target: Target, call: Callable[[str, list[str]], str]) -> str:
    """`call` writes a call, given the name and the arguments' text."""

    def symbol(operator: ast.AST) -> str:
        return target.symbol(_SYMBOLS[type(operator)])

    def operand(part: ast.expr) -> str:
        return f"({text(part)})" if isinstance(part, ast.BinOp | ast.BoolOp | ast.Compare) else text(part)

    def text(part: ast.expr) -> str:
        match part:
            case ast.Name() | ast.Attribute() | ast.Constant():
                return _leaf(part, subject, target)
            case ast.Call(ast.Name(name), arguments):
                return call(name, list(map(text, arguments)))
            case ast.UnaryOp(operator, inner):
                return symbol(operator) + operand(inner)
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return f"{operand(left)} {symbol(operator)} {operand(right)}"
            case ast.BoolOp(operator, values):
                return f" {symbol(operator)} ".join(map(operand, values))
        raise ValueError(f"An export formula cannot have '{ast.unparse(part)}' in it.")

    return text(ast.parse(formula, mode="eval").body)


def _leaf(part: ast.expr, subject: str, target: Target) -> str:
    match part:
        case ast.Constant(bool(truth)):
            return target.symbol(str(truth).lower())
        case ast.Constant(int(number) | float(number)):
            return target.number(float(number))
        case ast.Name("subject"):
            return target.text(subject)
    return ".".join(["me", *map(target.word, ast.unparse(part).split("."))])
