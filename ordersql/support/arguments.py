"""Checks the arguments of public calls against their annotations.

Annotations are read as text, since evaluating them would import pandas.
"""

import ast
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache, wraps
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar, cast

from ordersql.errors import InputError

Target = TypeVar("Target", bound=Callable[..., Any])


class _Kind(NamedTuple):
    wording: str
    accepts: Callable[[Any], bool]
    plain: Callable[[Any], Any] = lambda value: value  # NumPy's scalars become Python's


def _of(wanted: Any, but: Any = ()) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, wanted) and not isinstance(value, but)


def _of_library(module: str, name: str) -> Callable[[Any], bool]:
    """No value can have a library's type before the library is imported."""
    return lambda value: isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_flag(value: object) -> bool:
    return _of_library("numpy", "bool_")(value) or (isinstance(value, Integral) and value in (0, 1))


_KINDS = {
    "None": _Kind("None", lambda value: value is None),
    "str": _Kind("text", _of(str)),
    "bool": _Kind("True or False", _is_flag, bool),
    "int": _Kind("a whole number", _of(Integral, but=bool), int),
    "float": _Kind("a number", _of(Real, but=bool), float),
    "PathLike": _Kind("a path", _of(str | os.PathLike)),
    "Iterable": _Kind("a list", _of(Iterable, but=bytes)),
    "Sequence": _Kind("a list", _of(Sequence | Set, but=bytes)),
    "Mapping": _Kind("a dict", _of(Mapping)),
    "DataFrame": _Kind("a DataFrame", _of_library("pandas", "DataFrame")),
    "Client": _Kind("a Dask client", _of_library("distributed", "Client")),
}
_ALIASES = {
    "TableLike": "PathLike | DataFrame",
    "Pairs": "TableLike | Iterable",
    "Seeds": "PathLike | Iterable",
    "Parameters": "Sequence | Mapping",
}
_BY_PARAMETER = {"cluster": "str | Client | None"}  # annotated Any, as Dask is optional
_ANYTHING = _Kind("anything", lambda value: True)


def checked(target: Target) -> Target:
    """Makes a function, or a class's public methods, raise InputError for a wrong type.

    A type that is not named above accepts anything.
    """
    if isinstance(target, type):
        for name, member in inspect.getmembers_static(target, inspect.isfunction):
            if name == "__init__" or not name.startswith("_"):
                setattr(target, name, checked(member))
        return target

    @wraps(target)
    def call(*positional: Any, **named: Any) -> Any:
        bound = inspect.signature(target).bind(*positional, **named)
        for name, value in bound.arguments.items():
            parameter = bound.signature.parameters[name]
            if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                bound.arguments[name] = _checked_value(name, value, parameter.annotation)
        return target(*bound.args, **bound.kwargs)

    return cast(Target, call)


def _checked_value(name: str, value: object, annotation: object) -> object:
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    kinds = _kinds(_BY_PARAMETER.get(name, text))
    for kind in kinds:
        if kind.accepts(value):
            return kind.plain(value)
    wanted = " or ".join(kind.wording for kind in kinds if kind is not _KINDS["None"])
    raise InputError(f"`{name}` must be {wanted}, not {value!r:.60} ({type(value).__name__}).")


@cache
def _kinds(annotation: str) -> list[_Kind]:
    match ast.parse(annotation, mode="eval").body:
        case ast.BinOp(left=left, right=right):
            return _kinds(ast.unparse(left)) + _kinds(ast.unparse(right))
        case ast.Subscript(value=ast.Name("Sequence") | ast.Attribute(attr="Sequence"), slice=item):
            return [_list_of(_kinds(ast.unparse(item)))]
    # The items of other containers are left to the callee: looking would use up an iterator.
    name = annotation.partition("[")[0].rpartition(".")[2]
    return _kinds(_ALIASES[name]) if name in _ALIASES else [_KINDS.get(name, _ANYTHING)]


def _list_of(kinds: list[_Kind]) -> _Kind:
    return _Kind(
        f"a list, each item {' or '.join(kind.wording for kind in kinds)}",
        lambda value: (
            _KINDS["Sequence"].accepts(value)
            and all(any(kind.accepts(item) for kind in kinds) for item in value)
        ),
    )


def check_top(top: object) -> None:
    if isinstance(top, bool) or not hasattr(top, "__index__") or not 0 < top.__index__() < 2**31:
        raise InputError(f"--top must be a whole number from 1, not {top!r}.")
