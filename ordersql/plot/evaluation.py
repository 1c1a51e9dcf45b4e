"""An evaluation: the methods side by side, with their intervals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ordersql.errors import InputError
from ordersql.plot.picture import BLUE, ROW_INCHES, Picture, as_list, label

_PANELS_IN_A_ROW = 3


def plot_evaluation(rows: Sequence[Mapping[Any, Any]]) -> Picture:
    """A panel for each gold set and each column `x` that has `x_low` and `x_high` beside it."""
    metrics = [name for name in rows[0] if f"{name}_low" in rows[0]]
    panels: dict[tuple[Any, str], list[Mapping[Any, Any]]] = {}
    for record in rows:
        for metric in metrics:
            if not np.isnan(np.float64(record[metric])):
                panels.setdefault((record.get("gold"), metric), []).append(record)
    if not panels:
        raise InputError("There is nothing to plot: only a summary has intervals, not its details.")

    across = min(len(panels), _PANELS_IN_A_ROW)
    down = -(-len(panels) // across)
    picture = Picture(3.8 * across, down * (1.2 + ROW_INCHES * max(map(len, panels.values()))))
    for place, ((gold, metric), records) in enumerate(panels.items(), 1):
        axes = picture.add_subplot(down, across, place)
        value, low, high = (
            np.array([record[metric + end] for record in records], float)
            for end in ("", "_low", "_high")
        )
        axes.hlines(range(len(records)), low, high, color=BLUE, alpha=0.45, linewidth=4)
        axes.plot(value, range(len(records)), "o", color=BLUE)
        as_list(axes, [label(record.get("method") or record["measure"]) for record in records])
        axes.set_xlim(left=min(0, axes.get_xlim()[0]))
        axes.set_xlabel(metric.replace("_", " "))
        axes.set_title(label(gold or ""), fontsize=10)
    picture.suptitle("Estimates with 95% bootstrap intervals", fontweight="bold")
    return picture
