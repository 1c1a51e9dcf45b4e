"""Data frames whose `plot` draws the result that they hold.

Anything derived from one, such as a selection, is an ordinary DataFrame.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import pandas as pd

from ordersql.api.opening import open_database
from ordersql.store.database import PathLike
from ordersql.support.rows import Rows

if TYPE_CHECKING:
    from ordersql.plot.picture import Picture


class Expansion(pd.DataFrame):
    _metadata: ClassVar[list[str]] = ["_question"]
    _question: tuple[Path, list[str], str]  # the database, the seeds and the measure

    @classmethod
    def of(cls, rows: Rows, path: Path, seeds: list[str], measure: str) -> Expansion:
        frame = cls(rows.frame().astype({"score": float}))
        frame._question = path, seeds, measure
        return frame

    def plot(self, path: PathLike | None = None) -> Picture:  # type: ignore[override]
        """Draw each term's score in both directions, and save it if given a .png or .svg path."""
        from ordersql.plot.expansion import plot_expansion

        db, seeds, measure = self._question
        with open_database(db) as database:
            return plot_expansion(database, seeds, list(self["term"]), measure).saved(path)


class Evaluation(pd.DataFrame):
    def plot(self, path: PathLike | None = None) -> Picture:  # type: ignore[override]
        """Draw the methods with their intervals, and save it if given a .png or .svg path."""
        from ordersql.plot.evaluation import plot_evaluation

        return plot_evaluation(self.to_dict("records")).saved(path)
