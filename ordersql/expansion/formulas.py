"""Runs the formulas of `addends.sql` and `formulas.sql` on arrays, so that none is written twice.

Their arithmetic is spelled alike in SQL and in Python, whose parser therefore reads it.
"""

from __future__ import annotations

import ast
import operator
import re
from functools import cache
from typing import Any

import numpy as np

from ordersql.support.resources import sql_text

_OPERATORS: dict[type[ast.operator], Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def compute(name: str, **columns: Any) -> Any:
    """The SQL column `name`, from the `columns` that it reads. A table's alias takes a dict."""
    return columns[name] if name in columns else _value(_formula(name), columns)


@cache
def _formula(name: str) -> ast.expr:
    text = sql_text("similarity/addends") + sql_text("similarity/formulas")
    (formula,) = re.findall(rf"(?:,|select)\n +(.+) as {name},?$", text, re.M)
    return ast.parse(str(formula), mode="eval").body


def _value(formula: ast.expr, columns: dict[str, Any]) -> Any:
    match formula:
        case ast.Name(column):
            return compute(column, **columns)
        case ast.Attribute(ast.Name(table), column):
            return columns[table][column]
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left, columns), _value(right, columns))
        case ast.Constant(number):
            return number
        case ast.Call(ast.Name("sqrt"), [argument]):
            return np.sqrt(_value(argument, columns))
    raise NotImplementedError(f"`{ast.unparse(formula)}` cannot be run on arrays.")
