from collections.abc import Iterable, Sequence

import numpy as np
import pytest

from ordersql.errors import InputError
from ordersql.support.arguments import checked


@checked
def echo(
    top: int = 1,
    *,
    cut: "float | None" = None,
    exact: bool = False,
    names: Sequence[str] = (),
    terms: Iterable[str] = (),
    other: "complex" = 0,
):
    return top, cut, exact, list(terms), other


def test_numpy_scalars_arrive_as_plain_ones():
    found = echo(np.int64(3), cut=np.float32(0.5), exact=np.True_)[:3]

    assert [(type(value), value) for value in found] == [(int, 3), (float, 0.5), (bool, True)]


def test_iterators_and_unknown_types_pass_untouched():
    assert echo(terms=iter("ab"), other="x")[3:] == (["a", "b"], "x")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"top": "2"}, r"`top` must be a whole number, not '2' \(str\)"),
        ({"top": True}, "a whole number"),
        ({"top": None}, "a whole number"),
        ({"cut": "x"}, "`cut` must be a number, not"),
        ({"exact": "no"}, "True or False"),
        ({"names": ["a", ["b"]]}, "a list, each item text"),
        ({"terms": b"ab"}, "a list"),
    ],
)
def test_a_wrong_type_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        echo(**arguments)
