"""A scikit-learn transformer. Only `ordersql.OrdinalEncoder` imports this module."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, Self

import numpy as np
import numpy.typing as npt
import pandas as pd
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from ordersql.api.no_corpus import CorpusOnDemand
from ordersql.errors import InputError
from ordersql.order.scales import NON_ANSWER, UNKNOWN, Scale, fit_scales, given_scale
from ordersql.order.verdict import check_non_answers
from ordersql.store.database import PathLike
from ordersql.support.wording import listed

_CHOICES = {
    "unsure": ("error", "guess", "alphabetical"),
    "handle_unknown": ("error", "use_encoded_value"),
}


class OrdinalEncoder(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Encodes each column as 0, 1, 2, ... in the order of its labels, or of its numbers.

    Parameters
    ----------
    db : path, optional
        The corpus, which only `fit` reads. If none is named or found, the labels alone decide.
    orders : dict, optional
        Your own order for a column, by its name or position.
    unsure : "error", "guess" or "alphabetical"
        For a column whose order is not sure. "guess" is an error where there is no guess.
    non_answers : "error" or "missing"
        For labels such as "Don't know".
    handle_unknown : "error" or "use_encoded_value"
        For a value that the order lacks. It can be encoded as `unknown_value`.
    unknown_value, encoded_missing_value : number
        Neither may be the code of a category.

    Attributes
    ----------
    categories_ : list of arrays
        Each column's categories, in order.
    non_answers_ : list of lists
        Each column's non-answers.
    """

    def __init__(
        self,
        db: PathLike | None = None,
        *,
        orders: Mapping[Any, Sequence[Any]] | None = None,
        unsure: str = "error",
        non_answers: str = "error",
        handle_unknown: str = "error",
        unknown_value: float = np.nan,
        encoded_missing_value: float = np.nan,
    ) -> None:
        self.db = db
        self.orders = orders
        self.unsure = unsure
        self.non_answers = non_answers
        self.handle_unknown = handle_unknown
        self.unknown_value = unknown_value
        self.encoded_missing_value = encoded_missing_value

    def fit(self, X: Any, y: object = None) -> Self:
        """Find the order of each column."""
        self._check_options()
        frame = self._frame(X, reset=True)
        given = self._given(frame)
        with CorpusOnDemand(self.db) as corpus:
            scales = fit_scales(frame, given, self.unsure, corpus.order, corpus.non_answers)
        for (name, column), scale in zip(frame.items(), scales, strict=True):
            self._check_codes_are_free(name, scale)
            self._encoded(name, column, scale)  # raises now what `transform` would raise
        self._scales = scales
        self.categories_ = [pd.Index(scale.categories).to_numpy() for scale in scales]
        self.non_answers_ = [list(scale.non_answers) for scale in scales]
        return self

    def transform(self, X: Any) -> npt.NDArray[np.float64]:
        """The code of each value."""
        check_is_fitted(self, "categories_")
        columns = zip(self._frame(X, reset=False).items(), self._scales, strict=True)
        return np.column_stack([self._encoded(*column, scale) for column, scale in columns])

    def inverse_transform(self, X: Any) -> npt.NDArray[Any]:
        """The category of each code; None for a missing or unknown value."""
        check_is_fitted(self, "categories_")
        codes = check_array(X, dtype=float, ensure_all_finite="allow-nan")
        if codes.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {codes.shape[1]} columns, and {self.n_features_in_} were fitted."
            )
        absent = np.isnan(codes) | np.isin(codes, [self.unknown_value, self.encoded_missing_value])
        values = np.full(codes.shape, None, dtype=object)
        for position, name in enumerate(self.get_feature_names_out()):
            categories, rows = self.categories_[position], ~absent[:, position]
            known = codes[rows, position]
            if len(others := np.setdiff1d(known, range(len(categories)))):
                raise InputError(f"Column '{name}' has no category with the code {others[0]:g}.")
            values[rows, position] = categories[known.astype(int)]
        return values

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = tags.input_tags.allow_nan = True
        return tags

    def _frame(self, X: Any, *, reset: bool) -> pd.DataFrame:
        """One array would turn the numbers beside a text column into text, and lose dtypes."""
        frame: pd.DataFrame = X
        if not isinstance(X, pd.DataFrame) or X.empty:
            dtype = object if isinstance(X, list | tuple) else None
            frame = pd.DataFrame(check_array(X, dtype=dtype, ensure_all_finite=False))
        validate_data(self, X, reset=reset, skip_check_array=True)
        names = getattr(self, "feature_names_in_", None)
        return frame if names is None else frame.set_axis(names, axis=1)

    def _given(self, frame: pd.DataFrame) -> dict[int, Scale]:
        names, given = list(frame.columns), {}
        for column, order in (self.orders or {}).items():
            if column not in names and column not in range(len(names)):
                raise InputError(
                    f"`orders` names the column {column!r}, but X has {listed(names, most=30)}."
                )
            position = names.index(column) if column in names else int(column)
            given[position] = given_scale(column, order)
        return given

    def _encoded(self, name: object, column: pd.Series, scale: Scale) -> npt.NDArray[np.float64]:
        places = scale.places(column)

        def holding(kind: int) -> str:
            values = [str(value) for value in column[places == kind].unique()]
            return f"Column '{name}' holds {listed(values)}"

        if self.non_answers == "error" and NON_ANSWER in places:
            raise InputError(
                f"{holding(NON_ANSWER)}, and non-answers have no rank. To encode them as missing, "
                "pass non_answers='missing'."
            )
        if self.handle_unknown == "error" and UNKNOWN in places:
            raise InputError(
                f"{holding(UNKNOWN)}, which its order lacks. Give the whole order in `orders`, or "
                "pass handle_unknown='use_encoded_value'."
            )
        absent = np.where(places == UNKNOWN, self.unknown_value, self.encoded_missing_value)
        return np.where(places < 0, absent, places).astype(float)

    def _check_options(self) -> None:
        check_non_answers(self.non_answers)
        for name, choices in _CHOICES.items():
            if (choice := getattr(self, name)) not in choices:
                raise InputError(f"`{name}` must be {listed(choices, 'or')}, not {choice!r:.60}.")
        if not isinstance(self.orders, Mapping | None):
            raise InputError("`orders` must be a dict, such as {'size': ['S', 'M', 'L']}.")

    def _check_codes_are_free(self, column: object, scale: Scale) -> None:
        for name in ("unknown_value", "encoded_missing_value"):
            code = getattr(self, name)
            if not isinstance(code, Real) or code in range(len(scale.categories)):
                raise InputError(
                    f"`{name}` must be a number that no category of column '{column}' has, "
                    f"such as -1, not {code!r:.60}."
                )
