"""An order: the chain with the strength of each link, and the precedence heat map."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ordersql.errors import InputError
from ordersql.plot.picture import BLUE, ORANGE, ROW_INCHES, Picture, as_list, label, label_inches

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ordersql.order.result import OrderResult

_MOST_TERMS = 100
_MOST_TERMS_WITH_COUNTS = 10


def plot_order(result: OrderResult) -> Picture:
    if len(result.order) > _MOST_TERMS:
        raise InputError(f"A picture can show up to {_MOST_TERMS} terms, not {len(result.order)}.")
    names = [label(term) for term in result.order]
    side = max(3.2, ROW_INCHES * len(names), 0.5 * min(len(names), _MOST_TERMS_WITH_COUNTS))
    margin = label_inches(names)
    picture = Picture(side + margin + 4.6, side + 0.7 * margin + 1.3)
    chain, heat_map = picture.subplots(1, 2, width_ratios=[2.6, side], sharey=True)
    _draw_heat_map(heat_map, np.array(result.counts, float), names)
    _draw_chain(chain, result, names)
    picture.suptitle(result.summary(), fontweight="bold")
    return picture


def _draw_chain(axes: Axes, result: OrderResult, names: list[str]) -> None:
    """Each bar stands between the two terms that it links."""
    links = result.links
    bars = axes.barh(
        np.arange(len(links)) + 0.5,
        [0 if link.branch else link.strength for link in links],
        height=0.55,
        color=[ORANGE if link.weak else BLUE for link in links],
    )
    texts = [link.branch or ("tie" if link.tied else f"{link.strength:.2f}") for link in links]
    for group in result.alternatives:
        top = result.order.index(group[0])
        axes.axhspan(top - 0.3, top + len(group) - 0.7, color=BLUE, alpha=0.12, linewidth=0)
    axes.bar_label(bars, texts, padding=3, fontsize=8)
    as_list(axes, names)
    axes.set(xlim=(0, 1.17), xticks=[0, 0.5, 1])
    shaded = "; shaded: alternatives" if result.alternatives else ""
    axes.set_title(f"Strength of each link\n(orange: weak{shaded})", fontsize=10)


def _draw_heat_map(axes: Axes, counts: np.ndarray, names: list[str]) -> None:
    both_ways = counts + counts.T
    share = np.divide(counts, both_ways, out=np.full_like(counts, np.nan), where=both_ways > 0)
    np.fill_diagonal(share, np.nan)
    image = axes.imshow(share, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    axes.figure.colorbar(image, ax=axes, shrink=0.8, label="share with the row's term first")
    for row, column in np.argwhere(np.triu(counts < counts.T)):
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.44 + (column, row)
        axes.fill(*corners.T, fill=False, edgecolor="black", linewidth=1.4)
    if len(names) <= _MOST_TERMS_WITH_COUNTS:
        for row, column in np.argwhere(~np.isnan(share)):
            colour = "white" if abs(share[row, column] - 0.5) > 0.3 else "black"
            text = f"{counts[row, column]:.0f}"
            axes.text(column, row, text, ha="center", va="center", color=colour, fontsize=8)
    slant = 45 if max(map(len, names)) > 2 else 0
    axes.set_xticks(range(len(names)), names, rotation=slant, ha="right" if slant else "center")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_title("Documents with row before column\n(boxed: against the order)", fontsize=10)
