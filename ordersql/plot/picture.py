"""What all pictures share: colours, safe labels, and saving."""

from __future__ import annotations

import io
import warnings
from pathlib import Path

from ordersql.errors import InputError, missing_extra
from ordersql.store.database import PathLike
from ordersql.support.files import written_whole
from ordersql.support.inert import for_terminal
from ordersql.support.paths import user_path
from ordersql.support.progress import notify

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError as error:
    raise missing_extra("Plotting", "plot") from error

# These stay apart for colour-blind readers.
BLUE, ORANGE, GREY = "#2b6cb0", "#dd7e1f", "#a9b1ba"
ROW_INCHES = 0.27

_LONGEST_LABEL = 32


class Picture(Figure):
    """A figure that a notebook shows, though pyplot does not know of it."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__(figsize=(width, height), dpi=120, layout="constrained")

    def _repr_png_(self) -> bytes:
        self.savefig(buffer := io.BytesIO(), format="png")
        return buffer.getvalue()

    def saved(self, path: PathLike | None) -> Picture:
        if path is None:
            return self
        target = check_path(path)
        try:
            with (
                # An SVG keeps its text as text, which the viewer draws in any script.
                matplotlib.rc_context({"svg.fonttype": "none"}),
                warnings.catch_warnings(record=True) as caught,
                written_whole(target) as draft,
            ):
                warnings.simplefilter("always")
                self.savefig(draft)
        except OSError as error:
            raise InputError(f"Could not write {target}: {error.strerror}.") from error
        if target.suffix.lower() == ".png" and any("Glyph" in str(w.message) for w in caught):
            notify("The font lacks some of these characters. Plot to a .svg file to see them.")
        return self


def check_path(path: PathLike) -> Path:
    """Not resolved: a link's own name gives the format."""
    user_path(path)
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"A picture's name must end in .png or .svg, and {path} does not.")
    return Path(path).expanduser()


def label(text: object, longest: int = _LONGEST_LABEL) -> str:
    """Short enough to leave room for the data, and never read as mathematics."""
    shown = for_terminal(str(text))
    shown = shown if len(shown) <= longest else shown[: longest - 1] + "…"
    return shown.replace("$", r"\$")


def label_inches(texts: list[str]) -> float:
    return 0.09 * max(map(len, texts), default=0)


def as_list(axes: Axes, names: list[str]) -> None:
    """Rows from the top down, with light guides along the values."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.grid(axis="x", color="#e6e9ed")
    axes.set_axisbelow(True)
